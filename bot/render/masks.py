"""Hides words that a server does not want shown."""

import re
from functools import lru_cache

from engine.phonetics.lexicon import CACHED_WORDS, spell
from engine.phonetics.respellings import unstretched, without_stand_ins
from engine.text.offensive import is_slur
from engine.text.reader import TOKEN


@lru_cache(CACHED_WORDS)
def _hidden(typed: str, slurs: bool, blocked: frozenset[str]) -> bool:
    word = re.sub(r"[*_|~.-]", "", spell(typed)).strip("'")
    forms = {word, typed.lower(), *unstretched(word), *without_stand_ins(word), *re.findall("[a-z]{3,}", spell(typed))}
    stems = {re.sub(ending, "", form) for form in forms for ending in ("$", "'?[sz]$", "es$")}
    return not blocked.isdisjoint(stems | {word + "g"}) or (slurs and any(map(is_slur, forms)))


def mask_words(text: str, slurs: bool, blocked: frozenset[str]) -> str:
    """The text, as long as before, with stars after the first letter of each hidden word, however it is typed."""
    if not slurs and not blocked:
        return text
    hidden = {typed for typed in set(TOKEN.findall(text)) if _hidden(typed, slurs, blocked)}
    if not hidden:
        return text
    return TOKEN.sub(lambda word: word[0][0].ljust(len(word[0]), "*") if word[0] in hidden else word[0], text)
