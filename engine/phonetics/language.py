"""Tells a verse in another language from English, slang and gibberish."""

from collections.abc import Sequence
from functools import cache

from data import read_list
from engine.phonetics.lexicon import Lexicon

_FEWEST_WORDS = 14
_FEWEST_TELLING_WORDS = 5
_TELLING_SHARE = 0.2
_EVERYDAY_ZIPF = 5.3


@cache
def _telling_words() -> dict[str, frozenset[str]]:
    rows = (line.split("\t") for line in read_list("foreign_words.tsv"))
    return {language: frozenset(words.split()) for language, words in rows}


def other_language(spellings: Sequence[str], lexicon: Lexicon) -> str | None:
    """The language whose everyday words outnumber English ones here, if there is one."""
    distinct = set(spellings)
    if len(distinct) < _FEWEST_WORDS:
        return None
    language, telling = max(
        ((name, distinct & words) for name, words in _telling_words().items()), key=lambda f: len(f[1])
    )
    if len(telling) < max(_FEWEST_TELLING_WORDS, _TELLING_SHARE * min(len(distinct), 150)):
        return None
    english = sum(len(word) > 2 and lexicon.zipf(word) >= _EVERYDAY_ZIPF for word in distinct)
    return language if len(telling) > 2 * english else None
