"""Hears internal and multisyllabic rhymes as each word is written, so that the search can reward them."""

from functools import lru_cache
from typing import NamedTuple

from engine.generator.brief import Language
from engine.phonetics.syllables import Syllable, syllabify

EARSHOT = 22  # syllables: about two bars
LONGEST = 4
CONSONANT_SHARE = 0.3
CLOSE_CONSONANTS = 1.5
WEAK_WEIGHT = 0.3  # of a syllable such as `the` or `and`


class Sound(NamedTuple):
    vowel: str
    strong: bool
    weight: float
    word: int
    ends_word: bool
    syllable: Syllable


class Ear:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.sounds = lru_cache(20_000)(self._sounds)
        self._consonants = lru_cache(50_000)(self._score_consonants)

    def hear(self, heard: tuple[Sound, ...], word: int) -> tuple[tuple[Sound, ...], float]:
        """The sounds in earshot after this word, and the worth of the best rhyme that it completes.

        A rhyme is a run of the same vowels in different words, stressed at its start. It is worth its length, more
        if the scorer likes its consonants. A single syllable counts only when they are close.
        """
        own = self.sounds(word)
        sounds = heard[-EARSHOT:] + own
        last, vowel, best = len(sounds) - 1, own[-1].vowel, 0.0
        for end in range(len(sounds) - len(own)):
            if sounds[end].vowel != vowel or not sounds[end].ends_word:
                continue
            worth = 0.0
            for back in range(min(end + 1, last - end, LONGEST)):
                a, b = sounds[end - back], sounds[last - back]
                if a.vowel != b.vowel or a.word == b.word:
                    break
                consonants = self._consonants(a.syllable, b.syllable)
                worth += min(a.weight, b.weight) * (1 + CONSONANT_SHARE * consonants)
                if a.strong and b.strong and (back or consonants >= CLOSE_CONSONANTS):
                    best = max(best, worth)
        return sounds, best

    def _sounds(self, word: int) -> tuple[Sound, ...]:
        vocabulary = self._language.vocabulary
        syllables = syllabify(vocabulary.phones[word])
        weak = self._language.lexicon.is_weak(vocabulary.words[word])
        weight = WEAK_WEIGHT if weak else 1.0
        return tuple(
            Sound(syllable.vowel, syllable.stress == 1 and not weak, weight, word, at == len(syllables), syllable)
            for at, syllable in enumerate(syllables, 1)
        )

    def _score_consonants(self, a: Syllable, b: Syllable) -> float:
        scorer = self._language.scorer
        return float(scorer.codas[scorer.code(a)[1], scorer.code(b)[1]])
