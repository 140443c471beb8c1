"""Word vectors: how close each word is to a topic."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from data import DATA
from engine.limits import Refusal
from engine.phonetics.lexicon import spell
from engine.phonetics.numbers import number_readings
from engine.text.reader import tokens_of

SHIPPED_WORDS = DATA / "words"
WORDS_FILE = "words.tsv"  # a word a line: as looked up, as written, its sounds, its Zipf frequency, its use
VECTORS_FILE = "vectors.npy"
HALF_WEIGHT_ZIPF = 5.6  # in a topic, a word this common counts half as much as a rare one


def unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))


def unreadable(folder: Path) -> Refusal:
    return Refusal(f"Cannot read the words in {folder}: make that folder with `barsmith train words`.")


class WordVectors:
    def __init__(self, folder: Path, rows: list[list[str]], vectors: np.ndarray) -> None:
        self.folder = folder
        self.rows = rows
        self.index = {row[0]: number for number, row in enumerate(rows)}
        self._stored = vectors

    @classmethod
    def load(cls, folder: Path | None = None) -> "WordVectors":
        folder = folder or SHIPPED_WORDS
        try:
            lines = (folder / WORDS_FILE).read_text(encoding="utf-8").splitlines()
            vectors = np.load(folder / VECTORS_FILE, mmap_mode="r")
        except (OSError, ValueError, EOFError) as error:
            raise unreadable(folder) from error
        if len(lines) != len(vectors):
            raise unreadable(folder)
        return cls(folder, [line.split("\t") for line in lines], vectors)

    @cached_property
    def matrix(self) -> np.ndarray:
        """Every word's unit vector, in single precision."""
        return np.asarray(self._stored, np.float32)

    def topic_vector(self, topic: str) -> np.ndarray:
        """The mean of the topic's known words, the rarer ones counting more."""
        known = [number for token in tokens_of(topic) for number in self._find(spell(token))]
        if not known:
            raise Refusal("I do not know any word of that topic: describe it in everyday English words.")
        zipfs = np.array([float(self.rows[number][3]) for number in known], np.float32)
        return unit(1 / (1 + 10 ** (zipfs - HALF_WEIGHT_ZIPF)) @ self._stored[known].astype(np.float32))

    def similarity(self, topic: str, words: Sequence[str]) -> np.ndarray:
        """Each word's cosine with the topic; 0 for an unknown word."""
        numbers = np.array([self.index.get(word, -1) for word in words], np.intp)
        return np.where(numbers >= 0, self._stored[numbers].astype(np.float32) @ self.topic_vector(topic), 0)

    def _find(self, word: str) -> Iterator[int]:
        forms = (word, word.removesuffix("'s"), word.removesuffix("s"), word.removesuffix("'") + "g", word + "s")
        parts = [form for form in forms if form in self.index][:1]
        parts = parts or next(iter(number_readings(word)), word.replace("-", " ")).split()
        return (self.index[part] for part in parts if part in self.index)
