"""From a method's runs of syllables to rhymes, families and a scheme."""

from collections.abc import Iterable
from itertools import accumulate
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from engine.detector.passage import Passage, Run
from engine.detector.sounds import Column
from engine.results import Bar, Rhyme, RhymeKind, Span, Word
from engine.scorer import Scorer

_END_SYLLABLES = 3


class Detection(NamedTuple):
    passage: Passage
    runs: list[Run]  # one for each rhyme, in the same order
    bars: tuple[Bar, ...]
    rhymes: tuple[Rhyme, ...]
    scheme: str


class Groups:
    """Union-find over the numbers below `size`."""

    def __init__(self, size: int) -> None:
        self._parent = list(range(size))

    def find(self, item: int) -> int:
        parent = self._parent
        while parent[item] != item:
            parent[item] = item = parent[parent[item]]
        return item

    def join(self, a: int, b: int) -> bool:
        """Whether the two were apart."""
        a, b = self.find(a), self.find(b)
        self._parent[b] = a
        return a != b


def _letters(groups: Iterable[int]) -> str:
    """A letter for each group in order of first use; after Z, the one that has been idle longest returns."""
    idle = dict.fromkeys(ascii_uppercase, -1)  # letter to its group, longest idle first
    letter_of: dict[int, str] = {}
    scheme = []
    for group in groups:
        letter = letter_of.get(group)
        if letter is None or idle[letter] != group:
            letter = letter_of[group] = next(iter(idle))
        del idle[letter]
        idle[letter] = group
        scheme.append(letter)
    return "".join(scheme)


def _bars(passage: Passage) -> tuple[Bar, ...]:
    new = tuple.__new__  # several times faster than calling Word
    pairs = zip(passage.spans, passage.sounds, strict=True)
    words = tuple([new(Word, (span, sound[0], sound[1], sound[2])) for span, sound in pairs])
    firsts = passage.first_words
    return tuple(
        Bar(line.span, words[firsts[bar] : firsts[bar + 1]], length, line.stanza)
        for bar, (line, length) in enumerate(zip(passage.lines, passage.bar_lengths.tolist(), strict=True))
    )


def _running_scores(passage: Passage, runs: list[Run], scorer: Scorer) -> list[float]:
    """Cumulative log-odds over every pair of syllables in the runs, in order."""
    earlier = [a + at for a, _, length in runs for at in range(length)]
    later = [b + at for _, b, length in runs for at in range(length)]
    nucleus, coda = passage.pair_scores(scorer, np.array(earlier, np.intp), np.array(later, np.intp))
    return [0.0, *accumulate((nucleus + coda).tolist())]


def assemble(passage: Passage, runs: list[Run], scorer: Scorer) -> Detection:
    runs = sorted(runs, key=lambda run: (run.later, run.earlier))
    word_of, bar_of, to_end = passage.word_of.tolist(), passage.bar_of.tolist(), passage.to_bar_end.tolist()
    sounds, spans, word_starts, last_words = passage.sounds, passage.spans, passage.word_starts, passage.last_words
    rimes, tails = passage.rows[:, Column.RIME].tolist(), passage.rows[:, Column.TAIL].tolist()
    onsets = passage.rows[:, Column.ONSET].tolist()
    totals = _running_scores(passage, runs, scorer)

    def span(first: int, last: int) -> Span:
        a, b = word_of[first], word_of[last]
        start = spans[a][0] + sounds[a].cuts[first - word_starts[a]]
        return start, max(spans[b][0] + sounds[b].cuts[last + 1 - word_starts[b]], start + 1)

    def perfect(a: int, b: int, length: int) -> bool:
        whole_tails = all(word_starts[word_of[at] + 1] == at + length for at in (a, b))
        if whole_tails:
            return tails[a] == tails[b]
        return (
            rimes[a : a + length] == rimes[b : b + length] and onsets[a + 1 : a + length] == onsets[b + 1 : b + length]
        )

    families, endings = Groups(len(sounds)), Groups(len(last_words))
    for a, b, length in runs:
        families.join(word_of[a], word_of[b])
        for at in range(length):
            if word_of[a + at] == last_words[bar_of[a]] and word_of[b + at] == last_words[bar_of[b]]:
                endings.join(bar_of[a], bar_of[b])

    numbers: dict[int, int] = {}
    for run in sorted(runs):
        numbers.setdefault(families.find(word_of[run.earlier]), len(numbers))
    rhymes = []
    done = 0
    for a, b, length in runs:
        kind: RhymeKind = "internal"
        if bar_of[a] != bar_of[b]:
            at_end = to_end[a] < max(_END_SYLLABLES, length)
            kind = "bridge" if not at_end else "end" if to_end[a] == to_end[b] else "link"
            if word_of[a + length - 1] == last_words[bar_of[a]] and word_of[b + length - 1] == last_words[bar_of[b]]:
                kind = "end"
        score = round(totals[done + length] - totals[done], 2)
        done += length
        sides = span(a, a + length - 1), span(b, b + length - 1)
        family = numbers[families.find(word_of[a])]
        rhymes.append(Rhyme(*sides, length, score, kind, perfect(a, b, length), family, bar_of[a], bar_of[b]))
    scheme = _letters(map(endings.find, range(len(last_words))))
    return Detection(passage, runs, _bars(passage), tuple(rhymes), scheme)
