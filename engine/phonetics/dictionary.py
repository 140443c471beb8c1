"""CMUdict with word frequencies, searched in place so that start-up costs nothing."""

import mmap
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from data import DATA


class Listing(NamedTuple):
    word: str
    zipf: float  # log10 of uses in a billion words of English; 0 if rarer than 1
    ordinary: bool  # not only a name or an abbreviation
    variants: tuple[str, ...]


def _parse(line: bytes) -> Listing:
    word, zipf, ordinary, variants = line.decode().rstrip().split("\t")
    return Listing(word, float(zipf), ordinary == "1", tuple(variants.split("|")))


class Dictionary:
    """Reads data/lexicon.tsv, whose lines are sorted by word."""

    def __init__(self) -> None:
        with (DATA / "lexicon.tsv").open("rb") as file:
            self._table = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def _line_at(self, offset: int) -> bytes:
        table = self._table
        return table[table.rfind(b"\n", 0, offset) + 1 : table.find(b"\n", offset)]

    def find(self, word: str) -> Listing | None:
        key = word.encode("ascii", "replace") + b"\t"
        line = self._line_at(bisect_left(range(len(self._table) - 1), key, key=self._line_at))
        return _parse(line) if line.startswith(key) else None

    def __iter__(self) -> Iterator[Listing]:
        return map(_parse, self._table[:].splitlines())
