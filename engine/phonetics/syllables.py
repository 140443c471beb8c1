"""ARPAbet strings, such as "R AY1 M", as syllables."""

import re
from functools import lru_cache
from typing import NamedTuple

VOWELS = ("AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW")
# Those that can close a syllable: HH, W and Y cannot.
CONSONANTS = tuple("B CH D DH F G JH K L M N NG P R S SH T TH V Z ZH".split())
_CACHED = 30_000


class Syllable(NamedTuple):
    vowel: str
    stress: int  # 0 none, 1 primary, 2 secondary
    coda: tuple[str, ...]
    onset: tuple[str, ...] = ()


@lru_cache(maxsize=_CACHED)
def syllabify(phones: str) -> tuple[Syllable, ...]:
    """A syllable's coda is the first half, rounded up, of the consonants before the next vowel."""
    sounds = phones.split()
    nuclei = [at for at, sound in enumerate(sounds) if sound[-1].isdigit()]
    syllables = []
    start = 0
    for at, following in zip(nuclei, [*nuclei[1:], None], strict=False):
        end = len(sounds) if following is None else at + 1 + (following - at) // 2
        coda = tuple(sound for sound in sounds[at + 1 : end] if sound in CONSONANTS)
        syllables.append(Syllable(sounds[at][:-1], int(sounds[at][-1]), coda, tuple(sounds[start:at])))
        start = end
    return tuple(syllables)


def count_syllables(phones: str) -> int:
    return sum(map(phones.count, "012"))


def rhyming_part(phones: str) -> str:
    """The sounds from the last stressed vowel on; all of them if none is stressed."""
    stressed = max(phones.rfind("1"), phones.rfind("2"))
    return phones[stressed - 2 :] if stressed >= 0 else phones


@lru_cache(maxsize=_CACHED)
def perfect_key(phones: str) -> str:
    """Equal for two runs of sounds that match from their first vowel on, whatever their stress marks."""
    from_vowel = re.sub(r"^\D*?(?=[A-Z]{2}\d)", "", phones)
    return re.sub(r"\d", "", re.sub(r"(?<= )IH0", "AH0", from_vowel))


@lru_cache(maxsize=_CACHED)
def vowels_of(phones: str) -> tuple[str, ...]:
    return tuple(syllable.vowel for syllable in syllabify(phones))
