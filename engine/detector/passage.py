"""One or more texts as arrays of syllables, so that a batch costs the same few numpy calls as a single text."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.detector.script import Script
from engine.detector.sounds import Column, Sound
from engine.scorer import Floats, Ints, Scorer

NEARBY_BARS = 2  # how many bars back a rhyme inside a bar is heard
MAX_REACH = 48  # syllables: keeps an endless line as cheap as ordinary ones
GAP_SYLLABLES = 3
# A bar of one blank word stands before, between and after the texts, so that looking around never reaches another.
_GAP = Sound("", "", False, GAP_SYLLABLES, 0, bytes(4 * len(Column) * GAP_SYLLABLES), "", ())


class Run(NamedTuple):
    """A rhyme as syllable numbers: `length` syllables from `earlier` match those from `later`."""

    earlier: int
    later: int
    length: int


class Passage:
    """Bars, words and syllables are numbered through all the texts and gaps."""

    def __init__(self, scripts: Sequence[Script]) -> None:
        self.scripts = scripts
        self.sounds = [_GAP]
        self.last_words = [0]
        self.text_bars: list[int] = []  # each text's first bar
        self.text_words: list[int] = []
        spans, first_words, opening_bars = [(0, 0)], [0], [0]
        pauses: list[int] = []
        for script in scripts:
            word, bar = len(self.sounds), len(first_words)
            self.text_words.append(word)
            self.text_bars.append(bar)
            self.sounds += [*script.sounds, _GAP]
            spans += [*script.spans, (0, 0)]
            first_words += map(word.__add__, script.first_words)
            self.last_words += [*map(word.__add__, script.last_words), len(self.sounds) - 1]
            pauses += map(word.__add__, script.pauses)
            opening_bars += [*[bar] * len(script.last_words), len(first_words) - 1]

        self.rows: NDArray[np.int32] = np.frombuffer(b"".join([sound.rows for sound in self.sounds]), np.int32)
        self.rows = self.rows.reshape(-1, len(Column))
        self.columns: Ints = self.rows.T.astype(np.intp, order="C")
        self.size = len(self.rows)
        counts = np.array([0, *[sound.syllables for sound in self.sounds]])
        self.word_starts: Ints = counts.cumsum()
        self.word_offsets: Ints = np.fromiter(chain.from_iterable(spans), np.intp)[::2]  # in their own text
        self.bar_starts: Ints = self.word_starts.take([*first_words, len(self.sounds)])
        self.bar_lengths: Ints = self.bar_starts[1:] - self.bar_starts[:-1]
        self.last_syllables: Ints = self.bar_starts[1:] - 1  # of each bar
        self.opening_bar: Ints = np.array(opening_bars)  # of each bar's text; a gap's is itself
        self.word_of: Ints = np.arange(len(self.sounds)).repeat(counts[1:])
        self.bar_of: Ints = np.arange(len(first_words)).repeat(self.bar_lengths)
        self.to_bar_end: Ints = self.bar_starts[1:].take(self.bar_of) - np.arange(1, self.size + 1)
        self.pauses: Ints = self.word_starts[1:].take(np.array(pauses, np.intp)) - 1  # syllables before punctuation

    @cached_property
    def in_last_word(self) -> NDArray[np.bool_]:
        """For each syllable, whether its word ends its bar."""
        return np.asarray(self.to_bar_end == self.columns[Column.AFTER])

    @cached_property
    def ending_anchors(self) -> Ints:
        """Each bar's last stressed syllable, if that is one of its last four."""
        last = self.last_syllables
        stressed = np.maximum.accumulate(np.arange(self.size) * (self.columns[Column.STRESS] > 0))
        return np.maximum(stressed.take(last), np.maximum(last - 3, self.bar_starts[:-1]))

    @cached_property
    def last_word_anchors(self) -> Ints:
        """Like `ending_anchors`, but never before the bar's last word."""
        return np.maximum(self.ending_anchors, self.word_starts.take(self.last_words))

    def scores(self, scorer: Scorer, a: Ints, b: Ints) -> tuple[Floats, Floats]:
        """The nucleus and coda scores of the syllables numbered in `a` against those in `b`."""
        nucleus, coda = self.columns[Column.NUCLEUS], self.columns[Column.CODA]
        return (
            scorer.nuclei.take((nucleus * len(scorer.nuclei)).take(a) + nucleus.take(b)),
            scorer.codas.take((coda * len(scorer.codas)).take(a) + coda.take(b)),
        )


class Band:
    """Cell `[i, d]` pairs syllable `i` with `i - d - 1`, so a longer rhyme runs down a column."""

    def __init__(self, passage: Passage, bars_back: int) -> None:
        bars = np.arange(len(passage.bar_lengths))
        earliest = passage.bar_starts.take(np.maximum(bars - bars_back, passage.opening_bar))
        reach = np.minimum(np.arange(passage.size) - earliest.take(passage.bar_of), MAX_REACH)
        reach *= passage.columns[Column.WORD] > 0
        self.width = max(int(reach.max()), 1)
        distance = np.arange(self.width, dtype=np.int8)
        in_word = np.minimum(passage.columns[Column.BEFORE], MAX_REACH)
        # The pairs that lie in two different words of one text, near enough to be heard.
        self.audible = (distance < reach.astype(np.int8)[:, None]) & (distance >= in_word.astype(np.int8)[:, None])

    def earlier(self, values: NDArray[np.integer]) -> NDArray[np.integer]:
        """Given a value for each syllable, that of each cell's earlier syllable."""
        backwards = np.concatenate([values[::-1], np.zeros(self.width, values.dtype)])
        step = backwards.itemsize
        return np.ndarray((len(values), self.width), values.dtype, backwards, len(values) * step, (-step, step))
