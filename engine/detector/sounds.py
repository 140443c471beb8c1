"""One typed word as the detector hears it: its phones, and a row of numbers for each syllable."""

import re
import zlib
from array import array
from collections.abc import Hashable, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from engine.phonetics.lexicon import CACHED_WORDS, Entry, Lexicon, spell, weak_classes
from engine.phonetics.spelling import syllable_cuts
from engine.phonetics.syllables import VOWELS, Syllable, perfect_key, rhyming_part, syllabify, vowels_of
from engine.scorer import Scorer

_MANNERS = ("M N NG", "P T K CH", "B D G JH", "F TH S SH", "V DH Z ZH", "L", "R")
_MANNER = {consonant: number for number, group in enumerate(_MANNERS, 1) for consonant in group.split()}
_COLOURED: dict[tuple[str, ...], str] = {
    ("AO", "R"): "OW", ("UH", "R"): "OW", ("IH", "R"): "IY", ("IH", "NG"): "IY", ("AE", "NG"): "EY",
}  # fmt: skip
_ARCHAIC = re.compile(
    r"th(ou|ee|y|ine|us|ence)|[dh](oth|ath|ast|ost)|shalt|shall|wilt|art|ere|oft|nor|nay|unto|upon|o|o'er|e'er|ne'er"
    r"|'?t(is|was)|whence|whilst|whose|whom|which|\w{3,}(eth|'st)|\w{3,}(?<!they)(?<!you)'d"
)
_COLLOQUIAL = re.compile(r"\w+(n't|'m|'re|in')|gonna|gotta|wanna|got|get|yeah|ya|yo|just|cause")
_DROPPED_G = re.compile("in'?$")
_SILENT_ENDING = re.compile("(?<=[^aeiou])e?[sd]?$")
_LAST_LETTERS = re.compile("[aeiouy]*[^aeiouy]*$")
_VOWEL = re.compile(r"[A-Z]{2}\d")
_RESPELLED_ZIPF = 3.5  # for numbers and for words typed in an unusual way


class Column(IntEnum):
    """A syllable's row. The columns from VOWEL on are compared for equality between two syllables."""

    NUCLEUS = 0  # the scorer's two codes
    CODA = 1
    START = 2  # in the typed word
    END = 3
    WEAK_CLASS = 4
    ZIPF = 5  # in half steps
    REGISTER = 6  # 1 for a word of older poetry, 2 for one of speech
    SHAPE = 7  # stress and place in the word, from 0 to 17
    VOWEL = 8
    SPOKEN_VOWEL = 9  # the vowel as an r or ng colours it
    STRESS = 10
    BEFORE = 11  # syllables before it in its word
    AFTER = 12
    MANNER = 13  # of the coda's first consonant
    RIME = 14  # vowel and coda
    CODA_SOUNDS = 15
    CODA_START = 16
    CODA_STEM = 17  # without a final s, z, t or d
    ONSET = 18
    WORD = 19  # by sound
    TAIL = 20  # every sound from this vowel to the end of the word
    TAIL_VOWELS = 21
    LETTERS = 22  # the word's spelling from its last vowel letter
    LAST_LETTERS = 23


class Sound(NamedTuple):
    spelling: str
    phones: str
    guessed: bool
    syllables: int
    zipf: float
    rows: bytes  # int32, a row of Column for each syllable
    rhyme: str  # equal for words that rhyme perfectly; empty for a weak word
    vowels: tuple[str, ...]  # those of the rhyming part
    others: tuple["Sound", ...] = ()  # pronunciations that rhyme differently


@lru_cache(CACHED_WORDS)
def _number(value: Hashable) -> int:
    return zlib.crc32(str(value).encode()) >> 1


@lru_cache(CACHED_WORDS)
def _sound_columns(syllable: Syllable) -> tuple[int, ...]:
    """From MANNER to ONSET."""
    vowel, _, coda, onset = syllable
    stem = coda[:-1] if coda[-1:] in (("S",), ("Z",), ("T",), ("D",)) else coda
    return _MANNER[coda[0]] if coda else 0, *map(_number, ((vowel, coda), coda, coda[:1], stem, onset))


class Ear:
    def __init__(self, lexicon: Lexicon, scorer: Scorer) -> None:
        self.lexicon = lexicon
        self.scorer = scorer
        self.hear = lru_cache(CACHED_WORDS)(self._hear)

    def hear_taught(self, token: str, taught: Mapping[str, str]) -> Sound:
        phones = taught.get(spell(token))
        return self._sound(token, Entry((phones,)), phones) if phones else self.hear(token)

    def _hear(self, token: str) -> Sound:
        if token.isascii() and token[0].isupper() and not any(map(str.isupper, token[1:])):
            return self.hear(token.lower())
        entry = self.lexicon.pronounce(token)
        usual = self._sound(token, entry, entry.variants[0])
        if entry.guessed or not usual.rhyme:
            return usual
        variants = list(entry.variants[1:])
        if usual.spelling.endswith("ing") and usual.phones.endswith("IH0 NG"):
            variants.append(usual.phones.removesuffix("G"))
        others = {sound.rhyme: sound for sound in (self._sound(token, entry, phones) for phones in reversed(variants))}
        others.pop(usual.rhyme, None)
        return usual._replace(others=tuple(others.values())) if others else usual

    def _sound(self, token: str, entry: Entry, phones: str) -> Sound:
        spelling = spell(token)
        standard = _DROPPED_G.sub("ing", spelling) if phones.endswith("IH0 N") else spelling
        zipf = max(map(self.lexicon.zipf, {spelling, standard, standard.removesuffix("'s")}))
        if not zipf and not entry.guessed:
            zipf = _RESPELLED_ZIPF
        syllables = syllabify(phones)
        initials = len(token) > 1 and token.isupper() and len(entry.variants[0]) > len(phones)  # US, said as "us"
        weak_class = weak_classes().get(spelling, 0) if len(syllables) == 1 and not initials else 0
        if weak_class:
            syllables = (syllables[0]._replace(stress=0),)
        register = 1 if _ARCHAIC.fullmatch(spelling) else 2 if _COLLOQUIAL.fullmatch(spelling) else 0
        word = _number(phones.removesuffix("G") if phones.endswith("0 NG") else phones)
        letters = _LAST_LETTERS.findall(_SILENT_ENDING.sub("", standard.replace("'", "e")))[0]
        cuts, vowels = syllable_cuts(token, len(syllables)), tuple([syllable.vowel for syllable in syllables])
        tails = [perfect_key(phones[match.start() :]) for match in _VOWEL.finditer(phones)]
        rows = array("i")
        for at, syllable in enumerate(syllables):
            vowel, stress, coda, _ = syllable
            after = len(syllables) - 1 - at
            spoken = _COLOURED.get((vowel, *coda[:1]), "AA" if vowel == "AO" else vowel)
            rows.extend((*self.scorer.code(syllable), *cuts[at : at + 2], weak_class, round(2 * zipf), register))
            rows.extend((stress * 6 + min(after, 2) * 2 + (at > 0), VOWELS.index(vowel), VOWELS.index(spoken), stress))
            rows.extend((at, after, *_sound_columns(syllable), word))
            rows.extend(map(_number, (tails[at], vowels[at:], letters, standard[-2:])))
        ending = "" if weak_class else rhyming_part(phones)
        rhyme = perfect_key(ending), vowels_of(ending)
        return Sound(spelling, phones, entry.guessed, len(syllables), zipf, rows.tobytes(), *rhyme)
