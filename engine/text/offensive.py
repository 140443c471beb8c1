"""Which words are slurs, profanity or sexual. Every function takes one lower-case word."""

import re
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from data import read_list

LOOK_ALIKES = str.maketrans("0134579$@!", "oieastgsai")
ENDINGS = (("'s", ""), ("s", ""), ("z", ""), ("es", ""), ("ies", "y"), ("in", "ing"))
# Everyday words that an ending or a stem would otherwise turn into a listed one.
INNOCENT = frozenset(
    {
        "snigger",
        "sniggers",
        "sniggered",
        "sniggering",
        "spices",
        "shiitake",
        "shitake",
        "mishit",
        "assess",
        "cummings",
        "same-sex",
        "tit-for-tat",
    }
)


class WordList(NamedTuple):
    rows: tuple[tuple[str, ...], ...]
    forms: frozenset[str]
    stems: tuple[str, ...]  # match inside any word

    def holds(self, word: str) -> bool:
        return word not in INNOCENT and any(
            form in self.forms or any(stem in form for stem in self.stems) for form in _plain_forms(word)
        )


@cache
def _load(name: str) -> WordList:
    entries = [line.split() for line in read_list(name)]
    rows = tuple(tuple(entry.lstrip("*") for entry in row) for row in entries)
    stems = tuple(entry[1:] for row in entries for entry in row if entry.startswith("*"))
    return WordList(rows, frozenset(form for row in rows for form in row), stems)


def _plain_forms(word: str) -> set[str]:
    """The word without look-alike digits, stretched letters or an inflection."""
    word = word.strip("'")
    spellings = {word}
    if not word.isalpha():
        spellings = {word.translate(LOOK_ALIKES)} if re.search("[a-z]", word) else set()
        spellings |= {part for spelling in spellings for part in spelling.split("-")}
    spellings |= {re.sub(r"(.)\1{2,}", kept, spelling) for spelling in spellings for kept in (r"\1", r"\1\1")}
    return spellings | {
        spelling.removesuffix(ending) + restored
        for spelling in spellings
        for ending, restored in ENDINGS
        if spelling.endswith(ending)
    }


def is_slur(word: str) -> bool:
    return _load("slurs.txt").holds(word)


def is_profane(word: str) -> bool:
    return _load("profanity.txt").holds(word)


def is_sexual(word: str) -> bool:
    return _load("sexual.txt").holds(word)


@cache
def censorable_words() -> tuple[str, ...]:
    """The words that people hide behind asterisks, commonest first."""
    lists = (_load(name).rows for name in ("profanity.txt", "slurs.txt", "sexual.txt"))
    rows = [row for same_rank in zip_longest(*lists, fillvalue=()) for row in same_rank if row]
    listed = [row[0] for row in rows] + [form for row in rows for form in row[1:]]
    plurals = [form + ("es" if form.endswith(("s", "h")) else "s") for form, *_ in rows if not form.endswith("y")]
    return tuple(dict.fromkeys(listed + plurals))
