"""Hirjee and Brown's detector: anchors, extension, jumps, filtering and consolidation."""

from collections import defaultdict

import numpy as np

from engine.detector.passage import Band, Passage, Run
from engine.detector.sounds import Column
from engine.scorer import Floats, Scorer

ANCHOR = 1.5
STRONG = 3.6
MEAN = 2.7
END_MEAN = 0.4 * MEAN  # within the last three syllables of an end rhyme
_END_SYLLABLES = 3
_JUMPS = (2, 3)
_NEAREST_ANCHORS = 8
_LONGEST = 16


class _Extender:
    def __init__(self, passage: Passage, scores: Floats) -> None:
        self.scores = scores.tolist()
        self.stressed = (passage.rows[:, Column.STRESS] > 0).tolist()
        self.to_end = passage.to_bar_end.tolist()

    def length(self, earlier: int, later: int) -> int:
        """How far the anchor extends; 0 if it stays one syllable and is too weak to keep."""
        column, scores, stressed, to_end = later - earlier - 1, self.scores, self.stressed, self.to_end
        aligned = to_end[earlier] == to_end[later]
        room = min(to_end[earlier], to_end[later], column, _LONGEST) + 1
        length, total = 1, scores[later][column]
        while length < room:
            following = scores[later + length][column]
            needed = END_MEAN if aligned and to_end[later] - length < _END_SYLLABLES else MEAN
            mean = (total + following) / (length + 1)
            step = 1 if following > STRONG or mean >= needed else self._jump(earlier, later, length, room)
            if not step:
                break
            total += sum(scores[later + at][column] for at in range(length, length + step))
            length += step
        strong = total > STRONG and stressed[earlier] and stressed[later]
        return length if length > 1 or strong or to_end[earlier] == to_end[later] == 0 else 0

    def _jump(self, earlier: int, later: int, length: int, room: int) -> int:
        """Skip one or two syllables between two strong pairs, of which one is stressed on both sides."""
        last = length - 1
        for step in _JUMPS:
            pairs = (last, last + step)
            if (
                last + step < room
                and all(self.scores[later + at][later - earlier - 1] >= STRONG for at in pairs)
                and any(self.stressed[earlier + at] and self.stressed[later + at] for at in pairs)
            ):
                return step
        return 0


def _consolidate(runs: set[Run], passage: Passage) -> list[Run]:
    """Join the runs that overlap or touch, at the same distance and within the same two bars."""
    bar_of = passage.bar_of.tolist()
    joined: list[Run] = []
    for run in sorted(runs, key=lambda run: (run.later - run.earlier, run.later)):
        last = joined[-1] if joined else run
        offset = run.later - last.later
        if (
            joined
            and run.earlier - last.earlier == offset <= last.length
            and offset + run.length <= run.later - run.earlier
            and (bar_of[run.earlier], bar_of[run.later]) == (bar_of[last.earlier], bar_of[last.later])
        ):
            joined[-1] = last._replace(length=max(last.length, offset + run.length))
        else:
            joined.append(run)
    return joined


def decide(passage: Passage, scorer: Scorer) -> list[Run]:
    """For each syllable, its closest preceding rhyme and its longest, in the same bar or the one before."""
    band = Band(passage, bars_back=1)
    numbers, word = np.arange(passage.size), passage.columns[Column.WORD]
    scores = np.add(*passage.scores(scorer, numbers[:, None], band.earlier(numbers).astype(np.intp)))
    np.minimum(scores, 0, out=scores, where=word[:, None] == band.earlier(word))  # a repeated word is no rhyme
    later, column = np.nonzero(band.audible & (scores > ANCHOR))
    earlier = later - column - 1
    stressed, final = passage.rows[:, Column.STRESS] > 0, passage.to_bar_end == 0
    kept = stressed[earlier] | stressed[later] | (final[earlier] & final[later])
    anchors: dict[int, list[int]] = defaultdict(list)
    for a, b in zip(earlier[kept].tolist(), later[kept].tolist(), strict=True):
        if len(anchors[b]) < _NEAREST_ANCHORS or final[a]:
            anchors[b].append(a)

    extender = _Extender(passage, scores)
    runs: set[Run] = set()
    for b, partners in anchors.items():
        if found := [Run(a, b, length) for a in partners if (length := extender.length(a, b))]:
            runs.update((found[0], max(found, key=lambda run: run.length)))
            runs.update(run for run in found if extender.to_end[run.earlier] == extender.to_end[b] < run.length)
    return _consolidate(runs, passage)
