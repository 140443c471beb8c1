"""One typed word as the detector hears it: its phones, and a row of numbers for each syllable."""

import re
import zlib
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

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


class Column(IntEnum):
    """A syllable's row. Columns from VOWEL on are only ever compared, or used as small categories."""

    NUCLEUS = 0  # the scorer's two codes
    CODA = 1
    WEAK_CLASS = 2
    ZIPF = 3
    REGISTER = 4  # 1 for a word of older poetry, 2 for one of speech
    ANCHOR = 5  # the word's last stressed syllable, or its first if it has none
    VOWEL = 6
    STRESS = 7
    BEFORE = 8  # syllables before it in its word
    AFTER = 9
    MANNER = 10  # of the coda's first consonant
    RIME = 11  # vowel and coda
    CODA_SOUNDS = 12
    CODA_START = 13
    CODA_STEM = 14  # without a final s, z, t or d
    ONSET = 15
    WORD = 16
    TAIL = 17  # every sound from this vowel to the end of the word
    TAIL_VOWELS = 18
    LETTERS = 19  # the word's spelling from its last vowel letter
    LAST_LETTERS = 20
    SPOKEN_VOWEL = 21  # the vowel as an r or ng colours it


class Sound(NamedTuple):
    spelling: str
    phones: str
    guessed: bool
    syllables: int
    rows: bytes  # int32, a row of Column for each syllable
    cuts: tuple[int, ...]  # where the syllables start and end in the typed word
    rhyme: str  # equal for words that rhyme perfectly; empty for a weak word
    vowels: tuple[str, ...]  # those of the rhyming part
    others: tuple["Sound", ...] = ()  # pronunciations that rhyme differently


def _number(value: object) -> int:
    return zlib.crc32(str(value).encode()) >> 1


class Ear:
    def __init__(self, lexicon: Lexicon, scorer: Scorer) -> None:
        self.lexicon = lexicon
        self.scorer = scorer
        self.hear = lru_cache(CACHED_WORDS)(self._hear)

    def hear_taught(self, token: str, taught: Mapping[str, str]) -> Sound:
        phones = taught.get(spell(token))
        return self._sound(token, Entry((phones,)), phones) if phones else self.hear(token)

    def _hear(self, token: str) -> Sound:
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
        syllables = syllabify(phones)
        weak_class = weak_classes().get(spelling, 0) if len(syllables) == 1 else 0
        if weak_class:
            syllables = (syllables[0]._replace(stress=0),)
        rows = np.array(self._rows(spelling, phones, syllables, weak_class), np.int32).tobytes()
        ending = "" if weak_class else rhyming_part(phones)
        cuts = syllable_cuts(token, len(syllables))
        return Sound(
            spelling, phones, entry.guessed, len(syllables), rows, cuts, perfect_key(ending), vowels_of(ending)
        )

    def _rows(self, spelling: str, phones: str, syllables: tuple[Syllable, ...], weak_class: int) -> list[list[int]]:
        anchor = max((at for at, syllable in enumerate(syllables) if syllable.stress), default=0)
        standard = re.sub(r"in'?$", "ing", spelling) if phones.endswith("0 N") and "in" in spelling[-3:] else spelling
        zipf = round(2 * max(self.lexicon.zipf(spelling), self.lexicon.zipf(standard)))
        register = 1 if _ARCHAIC.fullmatch(spelling) else 2 if _COLLOQUIAL.fullmatch(spelling) else 0
        letters = re.search(r"[aeiouy]*[^aeiouy]*$", re.sub(r"(?<=[^aeiou])e?[sd]?$", "", standard.replace("'", "e")))
        word = _number(re.sub(r"(?<=0 N)G$", "", phones))
        tails = [perfect_key(phones[match.start() :]) for match in re.finditer(r"[A-Z]{2}\d", phones)]
        rows = []
        for at, (vowel, stress, coda, onset) in enumerate(syllables):
            stem = coda[:-1] if coda[-1:] in (("S",), ("Z",), ("T",), ("D",)) else coda
            sounds = (vowel, coda), coda, coda[:1], stem, onset
            rows.append(
                [
                    *self.scorer.code(syllables[at]),
                    *(weak_class, zipf, register, at == anchor, VOWELS.index(vowel), stress),
                    *(at, len(syllables) - 1 - at, _MANNER[coda[0]] if coda else 0, *map(_number, sounds), word),
                    *map(_number, (tails[at], vowels_of(phones)[at:], letters and letters[0], standard[-2:])),
                    VOWELS.index(_COLOURED.get((vowel, *coda[:1]), "AA" if vowel == "AO" else vowel)),
                ]
            )
        return rows
