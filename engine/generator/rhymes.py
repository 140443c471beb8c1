"""Which words may end bars that rhyme: they share the stressed vowel and the length from there."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.generator.vocabulary import Vocabulary
from engine.phonetics.syllables import count_syllables, perfect_key, rhyming_part, syllabify
from engine.scorer import Scorer

# Closeness is 0 for a perfect rhyme. A slant rhyme's falls from NEAREST_SLANT with its consonants' log-odds.
NEAREST_SLANT = -0.5
FULL_MARKS = 1.0
OTHER_VOWEL = -2.5  # in a syllable after the stressed one
ONE_SIDED_R = -3.0  # car and god share a vowel only on paper
AUDIBLE = -2.5  # a looser rhyme is a last resort


class Rhymes(NamedTuple):
    words: np.ndarray
    closeness: np.ndarray


class _Class(NamedTuple):
    words: np.ndarray
    onset_keys: np.ndarray
    tail_of_word: np.ndarray
    # For each distinct tail; the lists have an array for each of its syllables.
    perfect_keys: np.ndarray
    has_r: np.ndarray
    codas: list[np.ndarray]
    vowels: list[np.ndarray]


def tail_of(phones: str) -> str:
    return rhyming_part(phones).replace("2", "1")


def rhyme_class(phones: str) -> tuple[str, int]:
    tail = rhyming_part(phones)
    return tail[:2], count_syllables(tail)


def _onset_key(phones: str) -> int:
    """The sounds before the stressed vowel. Words that share them repeat rather than rhyme: light, sunlight."""
    tail = rhyming_part(phones)
    before = phones.removesuffix(tail)
    onset = before.split()[-1:] if count_syllables(before) else before.split()
    return hash(tuple(onset))


class RhymeIndex:
    def __init__(self, vocabulary: Vocabulary, scorer: Scorer) -> None:
        self._vocabulary = vocabulary
        self._scorer = scorer
        self._classes: dict[tuple[str, int], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for word in np.flatnonzero(vocabulary.can_end).tolist():
            tail = tail_of(vocabulary.phones[word])
            self._classes[rhyme_class(tail)][tail].append(word)
        self._of_tail = lru_cache(1024)(self._compare)
        self._describe_class = lru_cache(None)(self._describe)

    def following(self, endings: Sequence[str]) -> Rhymes:
        """The words that can join a group whose bars end on these sounds, and how close each is to the first."""
        words, closeness = self._of_tail(tail_of(endings[0]))
        onset_keys = self._describe_class(rhyme_class(endings[0])).onset_keys
        fresh = (onset_keys != np.array([[_onset_key(ending)] for ending in endings])).all(axis=0)
        return Rhymes(words[fresh], closeness[fresh])

    def _describe(self, key: tuple[str, int]) -> _Class:
        tails = self._classes.get(key, {})
        words = [word for alike in tails.values() for word in alike]
        syllables = [syllabify(tail) for tail in tails]
        return _Class(
            np.array(words, np.intp),
            np.array([_onset_key(self._vocabulary.phones[word]) for word in words], np.int64),
            np.repeat(np.arange(len(tails)), [len(alike) for alike in tails.values()]),
            np.array([perfect_key(tail) for tail in tails], str),
            np.array([tail[3:5] == " R" for tail in tails], bool),
            [self._scorer.encode(column).coda for column in zip(*syllables, strict=True)],
            [np.array([_reduced(s.vowel) for s in column]) for column in zip(*syllables, strict=True)],
        )

    def _compare(self, tail: str) -> Rhymes:
        """Every word of the tail's class, always in the same order."""
        alike = self._describe_class(rhyme_class(tail))
        closeness = np.where(alike.has_r == (tail[3:5] == " R"), 0, ONE_SIDED_R) + NEAREST_SLANT
        for own, codas, vowels in zip(syllabify(tail), alike.codas, alike.vowels, strict=False):
            consonants = np.minimum(self._scorer.codas[self._scorer.code(own)[1], codas] - FULL_MARKS, 0)
            closeness += consonants / len(alike.codas) + OTHER_VOWEL * (vowels != _reduced(own.vowel))
        closeness[alike.perfect_keys == perfect_key(tail)] = 0
        return Rhymes(alike.words, closeness[alike.tail_of_word].astype(np.float32))


def _reduced(vowel: str) -> str:
    return "AH" if vowel == "IH" else vowel
