"""A text as arrays of syllables, and the score of each syllable against those before it."""

from collections.abc import Mapping
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.detector.sounds import Column, Ear, Sound
from engine.limits import Refusal
from engine.results import Span
from engine.scorer import Floats, Ints, Scorer
from engine.text.reader import Reading

NEARBY_BARS = 2  # how many bars back a rhyme inside a bar is heard
MAX_REACH = 56  # syllables: keeps an endless line as cheap as ordinary ones
BAND_MARGIN = 3  # rows of padding around a band, so that a pair's neighbours can always be read
_VARIANT_REACH = 14  # words
_END_REACH = 3  # bars
_PAUSES = frozenset(",.;:!?…—–")


class Run(NamedTuple):
    """A rhyme as syllable numbers: `length` syllables from `earlier` match those from `later`."""

    earlier: int
    later: int
    length: int


def _choose_variants(sounds: list[Sound], last_words: list[int]) -> None:
    """Give each word with several pronunciations the one that its neighbours rhyme with."""
    bar_ended = {word: bar for bar, word in enumerate(last_words)}
    for at in [at for at, sound in enumerate(sounds) if sound.others]:
        usual = sounds[at]
        bar = bar_ended.get(at)
        near = sounds[max(at - _VARIANT_REACH, 0) : at + _VARIANT_REACH]
        if bar is None:
            heard = {sound.rhyme for sound in near if sound.spelling != usual.spelling}
            if usual.rhyme not in heard:
                sounds[at] = next((other for other in usual.others if other.rhyme in heard), usual)
            continue
        bars = range(max(bar - _END_REACH, 0), min(bar + _END_REACH + 1, len(last_words)))
        partners = [(sounds[last_words[other]], 10 - abs(other - bar)) for other in bars]
        partners += [(sound, 1) for sound in near]

        def support(variant: Sound, partners: list[tuple[Sound, int]] = partners) -> float:
            return max(
                weight * (1 if variant.rhyme in (sound.rhyme, *(other.rhyme for other in sound.others)) else 0.5)
                if sound.spelling != variant.spelling
                and (variant.vowels == sound.vowels or any(variant.rhyme == other.rhyme for other in sound.others))
                else 0
                for sound, weight in partners
            )

        sounds[at] = max((usual, *usual.others), key=support)._replace(others=())


class Passage:
    """Words and syllables are numbered through the whole text. A bar with no sound in it is left out."""

    def __init__(self, reading: Reading, ear: Ear, taught: Mapping[str, str] | None = None) -> None:
        self.reading = reading
        self.lines = []
        self.sounds: list[Sound] = []
        for line in reading.lines:
            sounds = [ear.hear_taught(t, taught) for t in line.tokens] if taught else list(map(ear.hear, line.tokens))
            if sounds[-1].syllables or any(sound.syllables for sound in sounds):
                self.lines.append(line)
                self.sounds += sounds
        if not self.lines:
            raise Refusal("I could not sound out any word there: send a few lines of English, one bar a line.")
        self.spans: list[Span] = list(chain.from_iterable(line.spans for line in self.lines))
        self.first_words = [0, *accumulate(len(line.spans) for line in self.lines)]
        self.last_words = [end - 1 for end in self.first_words[1:]]
        for bar in range(len(self.lines)):
            while not self.sounds[self.last_words[bar]].syllables:
                self.last_words[bar] -= 1
        _choose_variants(self.sounds, self.last_words)

        rows = np.frombuffer(b"".join([sound.rows for sound in self.sounds]), np.int32)
        self.rows: NDArray[np.int32] = rows.reshape(-1, len(Column))
        self.size = len(self.rows)
        counts = [sound.syllables for sound in self.sounds]
        self.word_starts = [0, *accumulate(counts)]
        self.bar_starts: Ints = np.array([self.word_starts[word] for word in self.first_words])
        self.bar_lengths: Ints = self.bar_starts[1:] - self.bar_starts[:-1]
        self.word_of: Ints = np.arange(len(counts)).repeat(counts)
        self.bar_of: Ints = np.arange(len(self.lines)).repeat(self.bar_lengths)
        self.to_bar_end: Ints = self.bar_starts[1:].take(self.bar_of) - np.arange(1, self.size + 1)

    def pauses(self) -> list[int]:
        """The syllables that a punctuation mark follows."""
        text, starts = self.reading.rapped, self.word_starts
        return [starts[word] - 1 for word, (_, end) in enumerate(self.spans, 1) if text[end : end + 1] in _PAUSES]

    def pair_scores(self, scorer: Scorer, a: Ints, b: Ints) -> tuple[Floats, Floats]:
        """The nucleus and coda scores of the syllables numbered in `a` against those in `b`."""
        nucleus, coda = self.rows[:, Column.NUCLEUS], self.rows[:, Column.CODA]
        return scorer.nuclei[nucleus[a], nucleus[b]], scorer.codas[coda[a], coda[b]]


class Band:
    """Cell `[BAND_MARGIN + i, d]` pairs syllable `i` with `i - d - 1`, so a longer rhyme runs down a column."""

    def __init__(self, passage: Passage, scorer: Scorer, bars_back: int) -> None:
        numbers = np.arange(passage.size)
        reach = numbers - passage.bar_starts.take(np.maximum(passage.bar_of - bars_back, 0))
        self.width = width = min(int(reach.max()) + 1, MAX_REACH)
        padded = np.zeros((4, width + passage.size + 2 * BAND_MARGIN), np.intp)
        padded[:, width + BAND_MARGIN : -BAND_MARGIN] = passage.rows.T[
            [Column.NUCLEUS, Column.CODA, Column.WORD, Column.SPOKEN_VOWEL]
        ]
        step = padded.itemsize
        shape, strides = (4, padded.shape[1] - width, width), (padded.strides[0], step, -step)
        earlier: Ints = np.ndarray(shape, np.intp, padded, (width - 1) * step, strides)
        later = padded[:, width:, None]
        self.nucleus: Floats = scorer.nuclei.take(later[0] * len(scorer.nuclei) + earlier[0])
        self.score: Floats = self.nucleus + scorer.codas.take(later[1] * len(scorer.codas) + earlier[1])
        self.same_word: NDArray[np.bool_] = later[2] == earlier[2]
        self.same_vowel: NDArray[np.bool_] = later[3] == earlier[3]
        distance = np.arange(width)
        in_word = passage.rows[:, Column.BEFORE, None]
        # Without the margin: the pairs that lie in two different words, near enough to be heard.
        self.audible: NDArray[np.bool_] = (distance < reach[:, None]) & (distance >= in_word)
        for scores in (self.nucleus, self.score):
            scores[-BAND_MARGIN:] = 0
            top = scores[: width + BAND_MARGIN]
            top[np.arange(-BAND_MARGIN, len(top) - BAND_MARGIN)[:, None] <= distance] = 0
