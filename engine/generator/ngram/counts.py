"""Bigram and trigram counts, keyed from the last word backwards and searched in place."""

from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from engine.generator.vectors import unreadable

NGRAMS_FILE = "ngrams.npz"
BITS = 21  # of a key, for each word
EDGE = (1 << BITS) - 1  # stands before a bar's first word and after its last
DISCOUNT = 0.8
EDGE_SHARE = 0.05


def pack(later: np.ndarray, earlier: np.ndarray | int) -> np.ndarray:
    """Extend words, or keys, by the word before them."""
    return np.asarray(later.astype(np.int64) << BITS | earlier)


class Estimate(NamedTuple):
    value: np.ndarray
    seen: np.ndarray  # whether the lyrics hold that very n-gram


class Table(NamedTuple):
    keys: np.ndarray  # sorted
    running: np.ndarray  # the counts of all the keys before each, then of them all

    @classmethod
    def of(cls, keys: np.ndarray, counts: np.ndarray) -> "Table":
        return cls(keys, np.concatenate([[0], np.cumsum(counts, dtype=np.float64)]))

    def span(self, contexts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where the words seen before each context lie."""
        return self.keys.searchsorted(pack(contexts, 0)), self.keys.searchsorted(pack(contexts, EDGE), "right")

    def draw(self, contexts: np.ndarray, draws: int, rng: np.random.Generator) -> np.ndarray:
        """For each context, words seen before it, drawn by count; EDGE if there are none."""
        start, end = self.span(contexts)
        spread = (np.arange(draws) + rng.random((len(contexts), 1))) / draws
        points = self.running[start, None] + spread * (self.running[end] - self.running[start])[:, None]
        found = self.running[1:-1].searchsorted(points, "right")
        return np.where((end > start)[:, None], self.keys[found] & EDGE, EDGE)

    def probability(self, contexts: np.ndarray, words: np.ndarray, fallback: np.ndarray) -> Estimate:
        """Of each row of `words` before its context, by absolute discounting."""
        start, end = self.span(contexts)
        total = (self.running[end] - self.running[start])[:, None]
        keys = pack(contexts[:, None], words)
        found = self.keys[:-1].searchsorted(keys)
        seen = self.keys[found] == keys
        kept = (self.running[found + 1] - self.running[found] - DISCOUNT) * seen
        smoothed = (kept + DISCOUNT * (end - start)[:, None] * fallback) / np.maximum(total, 1)
        return Estimate(np.where(total > 0, smoothed, fallback), seen)


class NgramCounts:
    def __init__(self, folder: Path, zipfs: np.ndarray) -> None:
        try:
            with np.load(folder / NGRAMS_FILE) as stored:
                self.bigrams = Table.of(stored["bigrams"], stored["bigram_counts"])
                self.trigrams = Table.of(stored["trigrams"], stored["trigram_counts"])
        except (OSError, ValueError, EOFError, KeyError, BadZipFile) as error:
            raise unreadable(folder) from error
        later, earlier = self.bigrams.keys >> BITS, self.bigrams.keys & EDGE
        counts = np.diff(self.bigrams.running)

        def tally(chosen: np.ndarray) -> np.ndarray:
            return np.bincount(earlier[chosen], counts[chosen], len(zipfs))

        self.uses = tally(earlier != EDGE)
        # The chance that a word ends its bar, drawn towards one in four for a rare word.
        self.ending = (tally((earlier != EDGE) & (later == EDGE)) + 0.5) / (self.uses + 2)
        # Half its share of the lyrics, and half its share of English.
        self.frequency = (self.uses / self.uses.sum() + 10 ** (np.maximum(zipfs, 2) - 9)) / 2
        self._shares = np.append(self.frequency, EDGE_SHARE)

    def log_probability(self, second: np.ndarray, first: np.ndarray, words: np.ndarray) -> Estimate:
        """Of each row of `words` coming just before the words `first`, `second`."""
        alone = self._shares[np.minimum(words, len(self.uses))]
        paired = self.bigrams.probability(first, words, alone).value
        probability, seen = self.trigrams.probability(pack(second, first), words, paired)
        return Estimate(np.log(probability), seen)
