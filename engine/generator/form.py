"""A verse's form: its rhyme scheme and the length of its bars."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from engine.generator.verse import VerseRequest, WriterName
from engine.limits import MAX_BAR_SYLLABLES, MAX_VERSE_BARS, MIN_BAR_SYLLABLES, Refusal


class Form(NamedTuple):
    scheme: str  # a letter a bar, in order of first use
    low: int
    high: int


DEFAULT_FORMS: dict[WriterName, Form] = {"neural": Form("AABBCCDD", 10, 14), "ngram": Form("AAAABBBBCDD", 13, 13)}


def read_form(request: VerseRequest) -> Form:
    """Raises Refusal if the options make no form."""
    default = DEFAULT_FORMS[request.writer]
    pattern = default.scheme if request.scheme is None else _read_scheme(request.scheme)
    bars = len(pattern) if request.bars is None else request.bars
    if not 1 <= bars <= MAX_VERSE_BARS:
        raise Refusal(f"A verse has 1 to {MAX_VERSE_BARS} bars: ask for a length in that range.")
    if request.scheme is not None and bars < len(pattern):
        raise Refusal(f"That scheme has {len(pattern)} bars, not {bars}: shorten it or leave out the number of bars.")
    low, high = default[1:] if request.syllables is None else _read_syllables(request.syllables)
    return Form(_repeat(pattern, bars), low, high)


def _read_scheme(typed: str) -> str:
    if not re.fullmatch(r"[\s,-]*[a-zA-Z][a-zA-Z\s,-]*", typed):
        raise Refusal("A scheme is a letter for each bar, the same for bars that rhyme: try AABB or ABAB.")
    return re.sub("[^A-Z]", "", typed.upper())


def _read_syllables(typed: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?", typed.strip())
    if not match:
        raise Refusal("Give the syllables as a number or a range: try 13 or 10-14.")
    low, high = sorted((int(match[1]), int(match[2] or match[1])))
    if low < MIN_BAR_SYLLABLES or high > MAX_BAR_SYLLABLES:
        raise Refusal(f"A bar has {MIN_BAR_SYLLABLES} to {MAX_BAR_SYLLABLES} syllables: ask for a count in that range.")
    return low, high


def _repeat(pattern: str, bars: int) -> str:
    """Each repeat takes new rhymes, unless the pattern, like AB, can only rhyme with its repeats."""
    rhymes_within = len(set(pattern)) < len(pattern)
    groups = [(bar // len(pattern) * rhymes_within, pattern[bar % len(pattern)]) for bar in range(bars)]
    letters = dict(zip(dict.fromkeys(groups), ascii_uppercase, strict=False))
    if len(letters) < len(set(groups)):
        raise Refusal("That needs more rhymes than the alphabet has letters: ask for fewer bars or a tighter scheme.")
    return "".join(letters[group] for group in groups)
