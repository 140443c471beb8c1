"""Which syllables of an analysed text share a sound, and so a colour."""

from bisect import bisect_left
from collections import defaultdict

from engine.detector.groups import Groups
from engine.phonetics.spelling import syllable_cuts
from engine.phonetics.syllables import count_syllables
from engine.results import Analysis, Span


def _syllable_spans(analysis: Analysis) -> list[Span]:
    spans = []
    for word in (word for bar in analysis.bars for word in bar.words if word.phones):
        start, end = word.span
        cuts = syllable_cuts(analysis.text[start:end], count_syllables(word.phones))
        spans += [(start + a, start + b) for a, b in zip(cuts, cuts[1:], strict=False)]
    return spans


def families(analysis: Analysis) -> list[list[Span]]:
    """The syllables of each family, in order of first use.

    A long rhyme is one family, except from a syllable that also opens a rhyme of its own: "paper route" and
    "take it out" are one family until "doubt" joins in, which makes "route", "out" and "doubt" another.
    """
    spans = _syllable_spans(analysis)
    starts = [start for start, _ in spans]
    runs = sorted(
        ((r.syllables, bisect_left(starts, r.a[0]), bisect_left(starts, r.b[0])) for r in analysis.rhymes),
        key=lambda run: -run[0],
    )
    sounds = Groups()
    for length, a, b in runs:
        for at in range(length):
            sounds.join(a + at, b + at)
    opening = {sounds.find(a) for _, a, _ in runs}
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
    return list(members.values())
