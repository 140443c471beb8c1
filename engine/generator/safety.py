"""What a topic may ask for and a bar may say."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from data import read_list
from engine.limits import MAX_TOPIC_CHARACTERS, Refusal
from engine.phonetics.lexicon import spell
from engine.text.offensive import is_profane, is_sexual, is_slur
from engine.text.reader import tokens_of


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    entries: dict[str, list[str]] = defaultdict(list)
    for line in read_list("hate.txt"):
        kind, _, listed = line.partition(": ")
        entries[kind] += listed.split(", ")
    either = {kind: rf"\b(?:{'|'.join(listed)})s?\b" for kind, listed in entries.items()}
    either["group"] += f"|{either['trait']} {either['people']}"
    return {kind: re.compile(pattern) for kind, pattern in either.items()}


def _has(kind: str, text: str) -> bool:
    return bool(_patterns()[kind].search(text))


def _is_hateful(text: str, about_a_group: bool = False) -> bool:
    return _has("creed", text) or ((about_a_group or _has("group", text)) and _has("hostile", text))


def read_topic(typed: str) -> str:
    """The topic as one line of plain words, which is all that a writer ever sees of it. Raises Refusal."""
    if len(typed) > MAX_TOPIC_CHARACTERS:
        raise Refusal(f"That topic is {len(typed):,} characters and the limit is {MAX_TOPIC_CHARACTERS}: shorten it.")
    tokens = tokens_of(" ".join(typed.split()))
    spelled = [re.sub(r"[^a-z0-9'$@!*&.:-]", "", spell(token)).strip("*") for token in tokens]
    if not any(spelled):
        raise Refusal("Give me a topic in English words, such as: sunset.")
    text = " ".join(filter(None, spelled))
    words = _patterns()["harmless"].sub("", text).split()
    # Letters split by dots or hyphens are also read joined up.
    words += [re.sub(r"[.-]", "", word) for word in words]
    plain = _patterns()["against"].sub("", re.sub(r"[.-]", " ", text))
    if any(map(is_slur, words)) or _is_hateful(plain):
        raise Refusal("I do not write hate about anyone: pick another topic.")
    if any(map(is_sexual, words)) or _has("indecent", plain):
        raise Refusal("I do not write sexual or abusive verses: pick another topic.")
    return text


class Filter:
    """One verse's rules. Slurs, sexual words and hate are always out; profanity is out unless it is turned on."""

    def __init__(self, topic: str, profanity: bool, blocked: frozenset[str]) -> None:
        self._about_a_group = _has("group", topic)
        self._profanity = profanity
        entries = {" ".join(map(spell, tokens_of(entry))) for entry in blocked} - {""}
        self._blocked = entries | {entry + ending for entry in entries for ending in ("s", "es", "'s")}
        self._blocked_phrases = [entry for entry in self._blocked if " " in entry]

    def allows_word(self, word: str) -> bool:
        never, profane = _judge(word)
        return not (never or (profane and not self._profanity) or word in self._blocked)

    def allows_bar(self, words: Sequence[str]) -> bool:
        text = " ".join(words)
        return (
            all(map(self.allows_word, words))
            and not (_is_hateful(text, self._about_a_group) or _has("indecent", text))
            and not any(f" {phrase} " in f" {text} " for phrase in self._blocked_phrases)
        )


@cache  # bounded by the vocabulary
def _judge(word: str) -> tuple[bool, bool]:
    return is_slur(word) or is_sexual(word) or _has("creed", word), is_profane(word)
