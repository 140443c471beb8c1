"""The words that a verse may use, by number."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.generator.vectors import WordVectors
from engine.phonetics.syllables import count_syllables

CONTENT_ZIPF = 5.75  # commoner words may be repeated freely


class Line(NamedTuple):
    """A bar, as word numbers."""

    words: tuple[int, ...]
    commas: tuple[int, ...] = ()  # the positions of the words that a comma follows


class Vocabulary:
    def __init__(self, vectors: WordVectors) -> None:
        self.index = vectors.index
        self.words, self.written, self.phones, zipfs, uses = map(list, zip(*vectors.rows, strict=True))
        self.zipfs = np.array(zipfs, np.float32)
        self.syllables = np.array([count_syllables(phones) for phones in self.phones])
        self.sayable = np.array(uses) != "topic"
        self.can_end = np.array(uses) == "end"
        self.is_content = self.zipfs < CONTENT_ZIPF
        self.starts_with_vowel = np.array([phones[2:3].isdigit() for phones in self.phones])

    def spell(self, words: Sequence[int]) -> list[str]:
        return [self.words[word] for word in words]

    def show(self, line: Line) -> str:
        text = " ".join(self.written[word] + "," * (at in line.commas) for at, word in enumerate(line.words))
        return text[0].upper() + text[1:]

    def wrong_article(self, first: np.ndarray | int, second: np.ndarray | int) -> np.ndarray:
        """Where `first` is a or an, and the other one belongs before `second`."""
        return np.asarray(first == np.where(self.starts_with_vowel[second], self.index["a"], self.index["an"]))
