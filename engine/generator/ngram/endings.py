"""The thesis's first step: end words from the topic's neighbours, grouped by rhyme and drawn by frequency."""

import numpy as np

from engine.generator.brief import Brief, Language
from engine.generator.rhymes import AUDIBLE, Rhymes, rhyme_class
from engine.generator.sheet import Sheet

NEIGHBOURS = 1000
TOPIC_WEIGHT = 11.0
CLOSENESS_WEIGHT = 1.2
FAR_FROM_TOPIC = -3.0  # a word outside the neighbours serves only when their rhymes run out
OPENERS_TRIED = 6


class EndWords:
    def __init__(self, language: Language, brief: Brief, sheet: Sheet) -> None:
        self._language = language
        self._sheet = sheet
        vocabulary, counts = language.vocabulary, language.counts
        nearness = np.where(vocabulary.can_end & (vocabulary.syllables < sheet.form.high), brief.nearness, -np.inf)
        self._neighbours = np.argpartition(-nearness, NEIGHBOURS)[:NEIGHBOURS]
        # Log weights plus Gumbel noise: the largest is a draw by weight.
        self._weights = 0.6 * np.log(counts.ending * counts.frequency) + TOPIC_WEIGHT * nearness + FAR_FROM_TOPIC
        self._weights[self._neighbours] -= FAR_FROM_TOPIC
        self._weights += 0.7 * brief.rng.gumbel(size=len(nearness)).astype(np.float32)

    def best_first(self) -> list[int]:
        """Words that could end the next bar."""
        endings = self._sheet.endings[self._sheet.letter]
        if endings:
            rhymes = self._language.rhymes.following(endings)
            return self._usable(rhymes.words[np.argsort(-self._rate(rhymes))[:200]], 12)
        ranked = self._neighbours[np.argsort(-self._weights[self._neighbours])]
        size = self._sheet.form.scheme.count(self._sheet.letter)
        return sorted(self._usable(ranked, OPENERS_TRIED + size), key=lambda word: -self._rate_group(word, size))

    def _usable(self, ranked: np.ndarray, wanted: int) -> list[int]:
        found = []
        for word in ranked[np.isfinite(self._weights[ranked])].tolist():
            if word not in self._sheet.end_words and self._sheet.rules.allows_word(self._sheet.vocabulary.words[word]):
                found.append(word)
                if len(found) == wanted:
                    break
        return found

    def _rate(self, rhymes: Rhymes) -> np.ndarray:
        closeness = CLOSENESS_WEIGHT * rhymes.closeness + FAR_FROM_TOPIC * (rhymes.closeness < AUDIBLE)
        return np.asarray(self._weights[rhymes.words] + closeness - 4 * self._sheet.uses[rhymes.words])

    def _rate_group(self, opener: int, size: int) -> float:
        """How good a group of `size` bars this word would open."""
        phones = self._sheet.vocabulary.phones[opener]
        rhymes = self._language.rhymes.following([phones])
        if len(rhymes.words) < 4 * (size - 1):
            return -np.inf
        taken = any(rhyme_class(sounds[0]) == rhyme_class(phones) for sounds in self._sheet.endings.values() if sounds)
        partners = np.sort(self._rate(rhymes))[::-1][: size - 1]
        return float(self._weights[opener] + partners.sum() + FAR_FROM_TOPIC * size * taken)
