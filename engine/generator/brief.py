"""What either writer works from, and what it must be able to do."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from engine.generator.ngram.counts import NgramCounts
from engine.generator.rhymes import RhymeIndex
from engine.generator.sheet import Sheet
from engine.generator.vectors import WordVectors
from engine.generator.vocabulary import Vocabulary
from engine.phonetics.lexicon import Lexicon
from engine.scorer import Scorer

PLAIN_NEARNESS = 0.12  # any word is about this near to any topic


class Language(NamedTuple):
    """What is known about words, loaded once."""

    lexicon: Lexicon
    scorer: Scorer
    vectors: WordVectors
    vocabulary: Vocabulary
    rhymes: RhymeIndex
    counts: NgramCounts


class Brief(NamedTuple):
    topic: str
    voice: str | None
    nearness: np.ndarray  # each word's cosine with the topic
    rng: np.random.Generator
    given: tuple[str, ...] = ()  # someone's own bars, to be followed


class Writer(Protocol):
    def write(self, brief: Brief, sheet: Sheet) -> Iterator[str]:
        """Fill the sheet, yielding each bar as it is finished."""
        ...
