"""Counts bigrams and trigrams a chunk at a time, so that memory follows the distinct ones, not the text."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from engine.generator.ngram.counts import EDGE, NGRAMS_FILE, pack

UNKNOWN = -1  # a word that cannot be written; no n-gram crosses it
CHUNK_WORDS = 2_000_000


class Tally:
    def __init__(self) -> None:
        self.keys = np.zeros(0, np.int64)
        self.counts = np.zeros(0, np.uint32)

    def add(self, keys: np.ndarray) -> None:
        fresh, counts = np.unique(keys, return_counts=True)
        at = self.keys.searchsorted(fresh)
        seen = np.append(self.keys, -1)[at] == fresh
        self.counts[at[seen]] += counts[seen].astype(np.uint32)
        self.keys = np.insert(self.keys, at[~seen], fresh[~seen])
        self.counts = np.insert(self.counts, at[~seen], counts[~seen])


def count_ngrams(bars: Iterable[Sequence[int]], out: Path) -> int:
    """Write the counts of bars of word numbers into the folder `out`. Returns how many trigrams differ."""
    bigrams, trigrams = Tally(), Tally()

    def count(chunk: list[int]) -> None:
        words = np.array(chunk, np.int64)
        pairs = pack(words[1:], words[:-1])
        whole = (words[1:] != UNKNOWN) & (words[:-1] != UNKNOWN)
        bigrams.add(pairs[whole])
        trigrams.add(pack(pairs[1:], words[:-2])[whole[1:] & whole[:-1] & (words[1:-1] != EDGE)])

    chunk = [EDGE]
    for bar in bars:
        chunk += [*bar, EDGE]
        if len(chunk) >= CHUNK_WORDS:
            count(chunk)
            chunk = [EDGE]
    count(chunk)
    np.savez_compressed(
        out / NGRAMS_FILE,
        bigrams=bigrams.keys,
        bigram_counts=bigrams.counts,
        trigrams=trigrams.keys,
        trigram_counts=trigrams.counts,
    )
    return len(trigrams.keys)
