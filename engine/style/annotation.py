"""Hernandez's annotation: how each bar's last word answers an earlier bar's, and alliteration."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine.phonetics.lexicon import CACHED_WORDS, weak_classes
from engine.phonetics.syllables import perfect_key, rhyming_part, syllabify
from engine.results import Analysis, Bar, Word

Likeness = Literal["perfect", "slant", "assonance", "consonance"]
_RANK: tuple[Likeness, ...] = ("perfect", "slant", "assonance", "consonance")
_BARS_BACK = 4
_WORDS_APART = 2


class Ending(NamedTuple):
    rhymes_with: int  # an earlier bar, counted from 0
    how: Likeness
    cadence: Literal["masculine", "feminine"]


class _Tail(NamedTuple):
    """A word from its last stressed vowel, so that a shared -ing or -le alone matches nothing."""

    key: str
    vowel: str
    consonants: tuple[str, ...]  # those straight after that vowel
    syllables: int


@lru_cache(CACHED_WORDS)
def _tail(phones: str) -> _Tail:
    part = rhyming_part(phones)
    syllables = syllabify(part)
    return _Tail(perfect_key(part), syllables[0].vowel, syllables[0].coda, len(syllables))


def _likeness(a: _Tail, b: _Tail, heard: bool) -> Likeness | None:
    if a.key == b.key:
        return "perfect"
    same_consonants = bool(a.consonants) and a.consonants == b.consonants and a.syllables == b.syllables
    if heard and (a.vowel == b.vowel or same_consonants or a.syllables + b.syllables == 2):
        return "slant"
    if a.vowel == b.vowel:
        return "assonance"
    return "consonance" if same_consonants else None


def endings(analysis: Analysis) -> list[Ending | None]:
    """For each bar, the likest of the four before it. `slant` is a near match that the detector heard as a rhyme."""
    tails = [_tail(bar.heard_words[-1].phones) for bar in analysis.bars]
    found: list[Ending | None] = []
    for bar, tail in enumerate(tails):
        matches = [
            (_RANK.index(how), bar - other)
            for other in range(max(bar - _BARS_BACK, 0), bar)
            if (how := _likeness(tails[other], tail, analysis.scheme[other] == analysis.scheme[bar]))
        ]
        rank, back = min(matches, default=(0, 0))
        found.append(
            Ending(bar - back, _RANK[rank], "masculine" if tail.syllables == 1 else "feminine") if back else None
        )
    return found


def alliterations(bar: Bar) -> list[list[Word]]:
    """Runs of different words that open on one consonant sound, with at most one strong word between two."""
    runs: list[list[Word]] = []
    latest: dict[str, tuple[int, list[Word]]] = {}
    weak = weak_classes()
    for at, word in enumerate(word for word in bar.words if word.phones and word.spelling not in weak):
        opening = word.phones.partition(" ")[0]
        if opening[-1].isdigit():
            continue
        before, run = latest.get(opening, (0, []))
        if not run or at - before > _WORDS_APART:
            runs.append(run := [])
        if not run or run[-1].phones != word.phones:
            run.append(word)
        latest[opening] = at, run
    return [run for run in runs if len(run) > 1]
