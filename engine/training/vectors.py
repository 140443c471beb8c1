"""Continues word2vec on lyrics, from vectors that already know English."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from engine.generator.vectors import unit
from engine.training.lyrics import Lyrics

WINDOW = 15  # the thesis's
EPOCHS = 3
START_LENGTH = 3.0  # long starting vectors move slowly, so a small corpus cannot wash out what they know
LONGEST_PASSAGE = 1000  # words


def continue_word2vec(
    lyrics: Lyrics, words: Sequence[str], counts: Counter[str], start: Mapping[str, np.ndarray], workers: int
) -> np.ndarray:
    """Unit vectors for `words`. With one worker, the same lyrics give the same vectors."""
    from gensim.models import Word2Vec

    width = len(next(iter(start.values())))
    model = Word2Vec(vector_size=width, window=WINDOW, min_count=1, sample=1e-4, workers=workers, seed=0)
    model.build_vocab_from_freq({word: counts[word] + 1 for word in words})
    for word in words:
        if word in start:
            model.wv[word] = START_LENGTH * start[word]
    rates = np.linspace(model.alpha, model.min_alpha, EPOCHS + 1)
    for epoch in range(EPOCHS):
        passages = Passages(lyrics, f"Learning word vectors, pass {epoch + 1} of {EPOCHS}")
        model.train(
            passages, total_words=counts.total(), epochs=1, start_alpha=rates[epoch], end_alpha=rates[epoch + 1]
        )
    vectors = unit(model.wv[words])
    # Training drifts every word that it sees the same way, which would make all common words look alike.
    seen = np.array([counts[word] for word in words]) > 0
    drift = unit(vectors[seen].mean(axis=0))
    return unit(vectors - np.outer(vectors @ drift, drift))


class Passages:
    """Whole verses, so that the window reaches across bars."""

    def __init__(self, lyrics: Lyrics, stage: str) -> None:
        self._lyrics = lyrics
        self._stage = stage

    def __iter__(self) -> Iterator[list[str]]:
        passage: list[str] = []
        for bar in self._lyrics.bars(self._stage):
            passage += map(self._lyrics.spell, bar)
            if passage and (not bar or len(passage) >= LONGEST_PASSAGE):
                yield passage
                passage = []
