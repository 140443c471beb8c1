"""Tells a verse in another language from English, slang and gibberish."""

from collections.abc import Mapping
from functools import cache

from data import read_list

_FEWEST_WORDS = 14
_FEWEST_TELLING_WORDS = 5
_TELLING_SHARE = 0.2
_EVERYDAY_ZIPF = 5.3
_PLAINLY_ENGLISH = 0.3


@cache
def _telling_words() -> dict[str, frozenset[str]]:
    rows = (line.split("\t") for line in read_list("foreign_words.tsv"))
    return {language: frozenset(words.split()) for language, words in rows}


def other_language(zipfs: Mapping[str, float]) -> str | None:
    """The language whose everyday words outnumber English ones, given each distinct word's frequency in English."""
    english = len([word for word, zipf in zipfs.items() if zipf >= _EVERYDAY_ZIPF and len(word) > 2])
    if len(zipfs) < _FEWEST_WORDS or english > _PLAINLY_ENGLISH * len(zipfs):
        return None
    counts = {language: len(words.intersection(zipfs)) for language, words in _telling_words().items()}
    language = max(counts, key=counts.__getitem__)
    needed = max(_FEWEST_TELLING_WORDS, _TELLING_SHARE * min(len(zipfs), 150), 2 * english + 1)
    return language if counts[language] >= needed else None
