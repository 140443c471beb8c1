"""How much each voice favours each common word, by the corpus. Unaided, the model tells every verse as a story."""

from collections.abc import Sequence

import numpy as np

from engine.generator.corpus import CorpusVerse
from engine.generator.verse import VOICES
from engine.generator.vocabulary import Vocabulary
from engine.text.reader import tokens_of

SMOOTHING = 12  # uses, which keep rare words near zero


def voice_leanings(verses: Sequence[CorpusVerse], vocabulary: Vocabulary) -> dict[str, np.ndarray]:
    """For each voice, the log of how much more it uses each word than the whole corpus does."""
    uses = np.zeros((len(VOICES), len(vocabulary.words)), np.float32)
    for verse in verses:
        words = map(vocabulary.index.get, tokens_of(" ".join(verse.bars).lower()))
        np.add.at(uses[VOICES.index(verse.voice)], [word for word in words if word is not None], 1)
    expected = np.outer(uses.sum(axis=1), uses.sum(axis=0)) / uses.sum()
    return dict(zip(VOICES, np.log((uses + SMOOTHING) / (expected + SMOOTHING)), strict=True))
