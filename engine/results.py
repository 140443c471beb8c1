"""What an analysis holds. Spans are [start, end) code-point offsets into the text as it was given."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Span = tuple[int, int]
Method = Literal["best", "paper"]
RhymeKind = Literal["end", "internal", "link", "bridge"]


class Word(NamedTuple):
    span: Span
    spelling: str  # lower case, as the lexicon looks it up
    phones: str  # ARPAbet; empty for a word left silent
    guessed: bool


class Bar(NamedTuple):
    span: Span
    words: tuple[Word, ...]
    syllables: int
    stanza: int
    heard: int  # how many of its words reach to its rhyming end; any after that are ad-libs or silent

    @property
    def heard_words(self) -> list[Word]:
        """The words that have a sound, less any closing ad-lib."""
        return [word for word in self.words[: self.heard] if word.phones]


class Rhyme(NamedTuple):
    a: Span
    b: Span
    syllables: int
    score: float  # summed log-odds
    kind: RhymeKind
    perfect: bool
    bar_a: int
    bar_b: int


class Ranking(NamedTuple):
    eligible: bool
    reason: str | None  # why the text is not ranked, as a sentence
    density: float  # rhyme density with repeated material left out


class Analysis(NamedTuple):
    text: str
    bars: tuple[Bar, ...]
    rhymes: tuple[Rhyme, ...]
    scheme: str
    features: Mapping[str, float]
    ranking: Ranking
    notes: tuple[str, ...]  # sentences about what was skipped


class Suggestion(NamedTuple):
    text: str
    syllables: int
    score: float
    perfect: bool


class Hearing(NamedTuple):
    spelling: str  # the key under which a taught pronunciation is stored
    phones: str
    respelling: str  # such as "OR-inj"
    guessed: bool
