"""The standard spellings that a typed word may stand for."""

import re
from collections.abc import Iterator
from itertools import islice, product

from engine.text.offensive import censorable_words

_STAND_INS = {
    "0": ["o"], "1": ["i", "l", "one"], "2": ["to", "too"], "3": ["e"], "4": ["for", "fore", "a"], "5": ["s"],
    "7": ["t"], "8": ["ate", "eat", "ait", "eight", "at"], "$": ["s"], "@": ["a"], "!": ["i"], "*": list("aeiou"),
}  # fmt: skip
_MOST_CANDIDATES = 64


def _combinations(choices: list[list[str]]) -> Iterator[str]:
    return map("".join, islice(product(*choices), _MOST_CANDIDATES))


def uncensored(spelling: str) -> str | None:
    """f**k: each sign hides one letter of a swear word."""
    if not re.search(r"[*#%!@$]|--|__", spelling):
        return None
    pattern = re.compile(re.sub(r"[^a-z]", ".", spelling.rstrip("'")))
    forms = (form for word in censorable_words() for form in (word, word.removesuffix("g")))
    return next(filter(pattern.fullmatch, forms), None)


def without_stand_ins(spelling: str) -> Iterator[str]:
    """m0ney, ca$h, 2nite."""
    if (
        re.search("[a-z]", spelling)
        and not re.fullmatch(r"\d+[vx]\d+", spelling)
        and (len(spelling) > 2 or spelling[1:] == "8")
    ):
        yield from _combinations([_STAND_INS.get(char, [char]) for char in spelling])


def unstretched(spelling: str) -> Iterator[str]:
    """coooool, moneyy: each run of a letter may have been one or two."""
    runs = [match[0] for match in re.finditer(r"(.)\1*", spelling)]
    if any(len(run) > 2 for run in runs) or re.search(r"([ahuwy])\1|[a-z]{3}([eio])\2$", spelling):
        yield from _combinations([[run[0], run[:2]] if len(run) > 1 else [run] for run in runs])


def with_apostrophe(spelling: str) -> Iterator[str]:
    """dont, theyre."""
    if match := re.fullmatch(r"([a-z]+n)(t)|([a-z]+)(re|ve|ll|d|s)", spelling):
        yield "'".join(filter(None, match.groups()))
