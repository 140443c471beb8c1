"""What the search values beyond the model's own probabilities. Every figure is in nats."""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.generator.brief import PLAIN_NEARNESS, Brief, Language
from engine.generator.neural.echoes import Ear, Sound
from engine.generator.rhymes import AUDIBLE, rhyme_class
from engine.generator.sheet import Sheet, triples_of

# For a word
RARITY_SHARE = 0.33  # of its rarity is paid back, or the likeliest bar would be short and made of filler
RAREST = 12.0
OPENING_DISCOUNT = 0.5  # a rare first word seldom leads anywhere
WHIM = 0.3  # each seed likes some words a little more than others
VOICE_WEIGHT = 1.8
TOPIC_WEIGHT = 6.0
FULL_NEARNESS = 0.45  # a synonym of the topic adds no more than a word from its world
ECHO_WEIGHT = 0.6  # for an internal or multisyllabic rhyme; much more buys rhymes with sense
NUMBER_COST = 2.2  # the model loves a figure, and seldom picks a sensible one
NUMBERS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve", "twenty", "hundred", "thousand")
PAUSE_BONUS = 2.0  # a bar in two halves sounds like rap; a run-on one, like a diary

# For saying a word again
REPEAT_COST = 3.5
HABIT_COST = 0.25  # if it is a common word
STUTTER_COST = 1.0  # a common word, in the same bar
SAME_START_COST = 1.5

# For a bar's last word
CLOSENESS_WEIGHT = 2.0
INAUDIBLE_COST = 8.0
WEAK_END_COST = 2.5  # `catch me` does not rhyme with `sea`
PROMISE_WEIGHT = 2.0
AMPLE_SUPPLY = 0.015  # the share of likely end words that rhyme with an easy sound, such as `night`
RHYMES_A_BAR = 12  # the fewest that a group's sound must offer
USED_SOUND_COST = 2.5
FREE_ENDINGS = 5000  # words tried where there is no rhyme to meet
COMMONEST_ENDING = 1e-4


class Phrase(NamedTuple):
    """The start of a bar, in whole words."""

    words: tuple[int, ...]
    commas: tuple[int, ...]
    syllables: int
    sounds: tuple[Sound, ...]
    bonus: float


class Taste:
    """For one verse."""

    def __init__(
        self, language: Language, ear: Ear, brief: Brief, sheet: Sheet, spelled: np.ndarray, leanings: np.ndarray
    ) -> None:
        self._language = language
        self._ear = ear
        self._sheet = sheet
        self._vocabulary = vocabulary = language.vocabulary
        self._sayable = vocabulary.sayable.copy()
        named = [vocabulary.index[word] for word in brief.topic.split() if word in vocabulary.index]
        self._sayable[named] = vocabulary.syllables[named] > 0
        self._can_end = vocabulary.can_end & spelled
        self._topical = TOPIC_WEIGHT * (brief.nearness.clip(PLAIN_NEARNESS, FULL_NEARNESS) - PLAIN_NEARNESS)
        self._topical *= vocabulary.is_content
        counts = language.counts
        whims = WHIM * brief.rng.standard_normal(len(vocabulary.words), np.float32)
        self.ending_odds = counts.ending
        self._credit = RARITY_SHARE * np.minimum(-np.log(counts.frequency), RAREST) + whims + VOICE_WEIGHT * leanings
        self._credit[[vocabulary.index[word] for word in NUMBERS]] -= NUMBER_COST
        # How readily each word would end a bar of this verse.
        self._readiness = (
            np.minimum(counts.ending * counts.frequency, COMMONEST_ENDING) * np.exp(1.5 * self._topical) * self._can_end
        )
        self._articles = (vocabulary.index["a"], vocabulary.index["an"])

    def start_bar(self) -> Phrase:
        sheet, vocabulary = self._sheet, self._vocabulary
        repeats = np.where(vocabulary.is_content, REPEAT_COST, HABIT_COST) * sheet.uses
        self.word_values = self._credit + self._topical / (1 + sheet.uses) - repeats
        self.promise = cache(self._promise)
        self._first_words = [line.words[0] for line in sheet.lines]
        sounds: tuple[Sound, ...] = ()
        for word in sheet.before:
            sounds = self._ear.hear(sounds, word)[0]
        return Phrase((), (), 0, sounds, 0.0)

    def extend(self, phrase: Phrase, word: int) -> Phrase | None:
        """None if the word may not come next."""
        vocabulary, sheet = self._vocabulary, self._sheet
        words = (*phrase.words, word)
        if (
            not self._sayable[word]
            or words[-3:] in sheet.triples
            or words in sheet.openings
            or phrase.words[-1:] == (word,)
            or (len(words) > 1 and words[-2] in self._articles and vocabulary.wrong_article(words[-2], word))
            or not sheet.rules.allows_word(vocabulary.words[word])
        ):
            return None
        syllables = int(vocabulary.syllables[word])
        sounds, echo = self._ear.hear(phrase.sounds, word)
        bonus = float(self.word_values[word]) + ECHO_WEIGHT * echo
        if word in phrase.words:
            if words[-3:] in triples_of(phrase.words):
                return None
            bonus -= REPEAT_COST + float(self._topical[word]) if vocabulary.is_content[word] else STUTTER_COST
        if not phrase.words:
            bonus -= SAME_START_COST * self._first_words.count(word) + OPENING_DISCOUNT * float(self._credit[word])
        return Phrase(words, phrase.commas, phrase.syllables + syllables, sounds, phrase.bonus + bonus)

    def pause(self, phrase: Phrase) -> Phrase:
        """The phrase with a comma after it."""
        bonus = PAUSE_BONUS if phrase.syllables >= 3 and not phrase.commas else 0.0
        return phrase._replace(commas=(*phrase.commas, len(phrase.words) - 1), bonus=phrase.bonus + bonus)

    def end_values(self) -> np.ndarray:
        """For every word, what ending the next bar on it adds; minus infinity if it may not."""
        values = np.full(len(self._can_end), -np.inf, np.float32)
        if endings := self._sheet.endings[self._sheet.letter]:
            words, closeness = self._language.rhymes.following(endings)
            values[words] = CLOSENESS_WEIGHT * closeness - INAUDIBLE_COST * (closeness < AUDIBLE)
        else:
            values[np.argpartition(-self._readiness, FREE_ENDINGS)[:FREE_ENDINGS]] = 0
        values[[self._vocabulary.index[word] for word in ("me", "you")]] -= WEAK_END_COST
        values -= REPEAT_COST * (self._sheet.uses > 0) * self._vocabulary.is_content
        values[~self._can_end] = values[list(self._sheet.end_words)] = -np.inf
        return values

    def _promise(self, word: int) -> float:
        """For the first bar of a group, how well its other bars could rhyme with this ending."""
        sheet = self._sheet
        partners = sheet.form.scheme.count(sheet.letter) - 1
        if sheet.endings[sheet.letter] or not partners:
            return 0.0
        phones = self._vocabulary.phones[word]
        words, closeness = self._language.rhymes.following([phones])
        if np.count_nonzero(closeness >= AUDIBLE) < RHYMES_A_BAR * partners:
            return -INAUDIBLE_COST * partners
        taken = sum(rhyme_class(sounds[0]) == rhyme_class(phones) for sounds in sheet.endings.values() if sounds)
        supply = self._readiness[words] @ np.exp(closeness) / self._readiness.sum()
        return float(PROMISE_WEIGHT * np.log(min(supply / AMPLE_SUPPLY, 1)) * partners**0.5 - USED_SOUND_COST * taken)
