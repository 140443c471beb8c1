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

    def where(self, kept: np.ndarray) -> "Rhymes":
        return Rhymes(self.words[kept], self.closeness[kept])


def tail_of(phones: str) -> str:
    return rhyming_part(phones).replace("2", "1")


def rhyme_class(phones: str) -> tuple[str, int]:
    tail = rhyming_part(phones)
    return tail[:2], count_syllables(tail)


def _echo_key(phones: str) -> str:
    """Equal for words that repeat a sound rather than rhyme: light and sunlight, game and games."""
    stressed = len(syllabify(phones)) - count_syllables(rhyming_part(phones))
    before = phones.removesuffix(rhyming_part(phones)).split()
    onset = [sound for sound in before[-1:] if not sound[-1].isdigit()] if stressed else before
    return " ".join([*onset, *tail_of(phones).removesuffix(" Z").removesuffix(" S").split()[:2]])


class RhymeIndex:
    def __init__(self, vocabulary: Vocabulary, scorer: Scorer) -> None:
        self._vocabulary = vocabulary
        self._scorer = scorer
        self._classes: dict[tuple[str, int], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for word in np.flatnonzero(vocabulary.can_end).tolist():
            tail = tail_of(vocabulary.phones[word])
            self._classes[rhyme_class(tail)][tail].append(word)
        self.of_tail = lru_cache(1024)(self._of_tail)
        self._describe_class = lru_cache(None)(self._describe)

    def following(self, endings: Sequence[str]) -> Rhymes:
        """The words that can join a group whose bars end on these sounds."""
        words, first = self.of_tail(tail_of(endings[0]))
        last = self.of_tail(tail_of(endings[-1])).closeness
        echo_keys = self._describe_class(rhyme_class(endings[0])).echo_keys
        return Rhymes(words, (first + last) / 2).where(~np.isin(echo_keys, [hash(_echo_key(e)) for e in endings]))

    def _describe(self, key: tuple[str, int]) -> "_Class":
        tails = self._classes.get(key, {})
        words = [word for alike in tails.values() for word in alike]
        syllables = [syllabify(tail) for tail in tails]
        return _Class(
            np.array(words, np.intp),
            np.array([hash(_echo_key(self._vocabulary.phones[word])) for word in words], np.int64),
            np.repeat(np.arange(len(tails)), [len(alike) for alike in tails.values()]),
            np.array([perfect_key(tail) for tail in tails], str),
            np.array([tail[3:5] == " R" for tail in tails], bool),
            [self._scorer.encode(column).coda for column in zip(*syllables, strict=True)],
            [np.array([_reduced(s.vowel) for s in column]) for column in zip(*syllables, strict=True)],
        )

    def _of_tail(self, tail: str) -> Rhymes:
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


class _Class(NamedTuple):
    words: np.ndarray
    echo_keys: np.ndarray
    tail_of_word: np.ndarray
    # For each distinct tail; the lists have an array for each of its syllables.
    perfect_keys: np.ndarray
    has_r: np.ndarray
    codas: list[np.ndarray]
    vowels: list[np.ndarray]
