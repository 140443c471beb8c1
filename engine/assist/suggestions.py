"""Suggests rhymes: a small network picks the likeliest, and the log-odds score puts the closest of them first."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.assist.hearing import hear_phrase
from engine.assist.matching import REDUCED, match, matched_syllables
from engine.assist.rhymebook import DEPTH, PRIORS, Endings, Rhymebook, describe
from engine.detector.sounds import Ear, Sound
from engine.phonetics.lexicon import spell
from engine.phonetics.numbers import number_readings
from engine.phonetics.syllables import VOWELS
from engine.results import Suggestion
from engine.scorer import Ints

Closeness = Callable[[Sequence[str]], np.ndarray]  # words to their cosines with a topic

_PHRASE_SHARES = (0.12, 0.5)  # of the list for one word, and for several
_POOL = 100  # a shorter list is the head of one this long
_TOPIC_POOL = 4  # a topic re-ranks this many times as many
_TOPIC_WEIGHT = 9.0
_LOG_ODDS_WEIGHT = 0.3
_IN_STEP_BONUS = 2.5
_MULTI_BONUS = 1.5  # for each matched syllable before the last stress
_WEAK_PENALTY = 2.0
_MOST_USES = 2  # of one word among the phrases
_REPEATS = 40  # spare words, to replace those that only repeat the query
_COMPLETIONS = 25
_ENDINGS = ("", "s", "es", "'s", "d", "ed", "ing", "in'")


class _Found(NamedTuple):
    score: float
    entry: int


def _is_repeat(text: str, word: str) -> bool:
    """The query's own last word, inflected or as the end of a compound."""
    last = text.rpartition(" ")[2].lower()
    short, long = sorted((last, word), key=len)
    stems = (short, short.removesuffix("e"), short + short[-1], re.sub("y$", "i", short))
    inflected = last == word or (len(short) > 2 and any(long == stem + ending for stem in stems for ending in _ENDINGS))
    return inflected or (len(word) > 3 and len(last) > len(word) + 2 and last.endswith(word))


class Suggester:
    def __init__(self, ear: Ear, book: Rhymebook | None = None) -> None:
        self._ear = ear
        self.book = book = book or Rhymebook.load()
        self._prior = dict(zip(PRIORS, book.priors, strict=True))
        endings, is_phrase = book.endings, self._prior["phrase"] > 0
        self._word_count = words = int((~is_phrase).sum())
        self._anchor_vowel = endings.vowel[endings.anchor[:words], np.arange(words)]
        self._everyday = (self._prior["zipf"][:words] > -0.4) | (self._prior["rap_form"][:words] > 0)
        self._opening = endings.opening[words:] * len(VOWELS)
        self._opening += endings.vowel[endings.opening[words:], np.arange(words, len(book.texts))]

    def words_near(self, query: Endings) -> Ints:
        """The words that share the query's last stressed vowel, or its last vowel where that can carry a beat."""
        endings, words = self.book.endings, self._word_count
        anchor, last_vowel = query.anchor[0], query.vowel[0, 0]
        vowel = query.vowel[anchor, 0]
        same_place = endings.anchor[:words] == anchor
        near = (self._anchor_vowel == vowel) & (same_place | self._everyday)
        close_vowels = self._ear.scorer.matrices["vowels"][vowel] > 0
        near |= close_vowels.take(self._anchor_vowel) & same_place & self._everyday
        if anchor != 1 or not REDUCED[last_vowel]:
            near |= (endings.vowel[0, :words] == last_vowel) & (self._everyday | (endings.anchor[:words] == 2))
        return np.flatnonzero(near & (endings.last_word[:words] != query.last_word))

    def _phrases_near(self, query: Endings) -> Ints:
        """The phrases that match from their first stress to their end."""
        opens = np.zeros(len(self._opening), bool)
        for depth in np.flatnonzero(query.stress[1:, 0]) + 1:
            opens |= self._opening == depth * len(VOWELS) + query.vowel[depth, 0]
        numbers = np.flatnonzero(opens) + self._word_count
        found = self.book.endings.pick(numbers)
        # The same last sound is a repeat, unless it is a weak word, as in "get it" and "said it".
        repeats = (found.rhyme == query.rhyme) & (found.onset == query.onset) & (query.anchor == 0)
        return numbers.compress((matched_syllables(query, found) > found.opening) & ~repeats)

    def _best(self, query: Endings, numbers: Ints, count: int, closeness: Closeness | None) -> list[_Found]:
        """The likeliest `count` of these entries, in that order, each with the score that orders the final list."""
        if not len(numbers):
            return []
        matched = match(query, self.book.endings.pick(numbers), self._ear.scorer)
        from_sounds, from_priors, bias, output = self.book.weights
        hidden = from_sounds @ matched.features + from_priors @ self.book.priors.take(numbers, axis=1)
        likelihood = output @ np.maximum(hidden + bias, 0)
        likelihood += _MULTI_BONUS * np.maximum(matched.syllables - query.anchor - 1, 0)
        kept = np.argsort(-likelihood)[: count * (_TOPIC_POOL if closeness else 1)]
        if closeness:
            words = [self.book.texts[number].lower().split() for number in numbers[kept]]
            cosines = closeness([entry[end] for entry in words for end in (0, -1)]).reshape(-1, 2)
            likelihood[kept] += _TOPIC_WEIGHT * cosines.max(axis=1)
            kept = kept[np.argsort(-likelihood[kept])[:count]]
        scores = likelihood[kept] + _LOG_ODDS_WEIGHT * matched.log_odds[kept] + _IN_STEP_BONUS * matched.in_step[kept]
        scores -= _WEAK_PENALTY * self._prior["weak"][numbers[kept]]
        return list(map(_Found, scores.tolist(), numbers[kept].tolist()))

    def _find(self, sounds: Sequence[Sound], query: Endings, closeness: Closeness | None, count: int) -> list[_Found]:
        said = [word for sound in sounds for word in (number_readings(sound.spelling) or [sound.spelling])[0].split()]
        texts, word = self.book.texts, said[-1]
        phrases: list[_Found] = []
        uses = Counter(dict.fromkeys(said, _MOST_USES))
        for found in sorted(self._best(query, self._phrases_near(query), count, closeness), reverse=True):
            strong = [part for part in texts[found.entry].split() if not self._ear.lexicon.is_weak(part)]
            if (
                all(uses[part] < _MOST_USES for part in strong)
                and len(phrases) < count * _PHRASE_SHARES[len(sounds) > 1]
            ):
                uses.update(strong)
                phrases.append(found)
        words = self._best(query, self.words_near(query), count + _REPEATS, closeness)
        fresh = (f for f in words if word[:3] not in texts[f.entry].lower() or not _is_repeat(texts[f.entry], word))
        return sorted([*phrases, *islice(fresh, count - len(phrases))], reverse=True)

    def suggest(
        self, phrase: str, closeness: Closeness | None, taught: Mapping[str, str], limit: int
    ) -> tuple[Suggestion, ...]:
        sounds = hear_phrase(phrase, self._ear, taught)[-DEPTH:]
        query, endings = describe([sounds]), self.book.endings
        found = self._find(sounds, query, closeness, max(limit, _POOL))[:limit]
        entries = [entry for _, entry in found]
        lengths, perfect = endings.syllables[entries].tolist(), (endings.rhyme[entries] == query.rhyme).tolist()
        return tuple(
            Suggestion(self.book.texts[entry], length, round(score, 2), exact)
            for (score, entry), length, exact in zip(found, lengths, perfect, strict=True)
        )

    def complete(self, prefix: str) -> tuple[str, ...]:
        head, space, last = prefix.rpartition(" ")
        start = spell(last)
        words = (text for text in self.book.texts[: self._word_count] if text.startswith(start))
        return tuple(head + space + word for word in islice(words, _COMPLETIONS)) if start else ()
