"""Which syllables of an analysed text share a sound, and so a colour."""

import itertools
from bisect import bisect_left
from collections import defaultdict

from engine.detector.groups import Groups
from engine.phonetics.lexicon import weak_classes
from engine.phonetics.spelling import syllable_cuts
from engine.phonetics.syllables import syllabify
from engine.results import Analysis, Span


def _syllables(analysis: Analysis) -> tuple[list[Span], list[bool]]:
    """Each syllable's span, and whether it is stressed."""
    spans, stressed = [], []
    for word in (word for bar in analysis.bars for word in bar.words if word.phones):
        start, end = word.span
        syllables = syllabify(word.phones)
        cuts = syllable_cuts(analysis.text[start:end], len(syllables))
        spans += [(start + a, start + b) for a, b in itertools.pairwise(cuts)]
        stressed += [syllable.stress > 0 and word.spelling not in weak_classes() for syllable in syllables]
    return spans, stressed


def families(analysis: Analysis) -> list[list[Span]]:
    """The syllables of each family, in order of first use.

    A long rhyme is one family, except from a stressed syllable that also opens a rhyme of its own: "paper route" and
    "take it out" are one family until "doubt" joins in, which makes "route", "out" and "doubt" another.
    """
    spans, stressed = _syllables(analysis)
    starts = [start for start, _ in spans]
    runs = sorted(
        ((r.syllables, bisect_left(starts, r.a[0]), bisect_left(starts, r.b[0])) for r in analysis.rhymes),
        key=lambda run: -run[0],
    )
    sounds = Groups()
    for length, a, b in runs:
        for at in range(length):
            sounds.join(a + at, b + at)
    opening = {sounds.find(a) for _, a, b in runs if stressed[a] or stressed[b]}
    family_of: dict[int, int] = {}
    for length, a, b in runs:
        family = sounds.find(a)
        for at in range(length):
            if (sound := sounds.find(a + at)) in opening:
                family = sound
            family_of.setdefault(a + at, family)
            family_of.setdefault(b + at, family)
    members = defaultdict(list)
    for syllable in sorted(family_of):
        start, end = spans[syllable]
        if start < end:
            members[family_of[syllable]].append((start, end))
    return [family for family in members.values() if len(family) > 1]
