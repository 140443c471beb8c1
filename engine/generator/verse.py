"""What a writer is asked for, and what it answers."""

from typing import Literal, NamedTuple

WriterName = Literal["neural", "ngram"]
VOICES = ("boom-bap", "trap", "storytelling", "battle", "comic", "reflective")


class VerseRequest(NamedTuple):
    """Options as the user typed them; None takes the writer's default."""

    topic: str
    scheme: str | None = None
    bars: int | None = None
    syllables: str | None = None  # "13" or "10-14"
    voice: str | None = None
    seed: int | None = None
    writer: WriterName = "neural"
    profanity: bool = False
    blocked: frozenset[str] = frozenset()  # further words to leave out


class Verse(NamedTuple):
    topic: str
    writer: WriterName  # the one that really wrote it
    seed: int
    scheme: str
    syllables: tuple[int, int]
    bars: tuple[str, ...]
    seconds: float
    note: str | None = None  # a few words on why the n-gram writer stood in
