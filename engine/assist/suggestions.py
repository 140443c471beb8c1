"""Ranks the rhymebook against a phrase, by log-odds scores and by how usable each entry is."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice

import numpy as np

from engine.assist.hearing import hear_phrase
from engine.assist.rhymebook import DEPTH, PRIORS, Endings, Rhymebook, describe
from engine.detector.sounds import Ear, Sound
from engine.phonetics.lexicon import spell
from engine.phonetics.syllables import VOWELS
from engine.results import Suggestion
from engine.scorer import Floats, Ints, Scorer

Closeness = Callable[[Sequence[str]], np.ndarray]  # words to their cosines with a topic

_PHRASE_SHARE = 0.25  # of a list for one word
_TOPIC_POOL = 4  # a topic re-ranks this many times the list's length
_TOPIC_WEIGHT = 9.0
_MULTI_BONUS = 1.0  # for each matched syllable before the last stress: writers ask for multis
_COMPLETIONS = 25
_PHRASE = PRIORS.index("phrase")


def matched_syllables(query: Endings, found: Endings) -> Ints:
    """How many syllables from the end share their vowels, back to one that is stressed on both sides."""
    unstressed = (query.stress == 0) & (found.stress != 1) & (query.vowel >= 0) & (found.vowel >= 0)
    reduced = np.isin(np.arange(len(VOWELS) + 1), [VOWELS.index(vowel) for vowel in ("AH", "IH", "ER", "EH")])
    inner = np.arange(DEPTH)[:, None] > 0
    alike = (query.vowel == found.vowel) | (unstressed & (inner | (reduced[query.vowel] & reduced[found.vowel])))
    starts = np.logical_and.accumulate(alike) & (query.stress > 0) & (found.stress > 0)
    return (starts * np.arange(1, DEPTH + 1)[:, None]).max(axis=0)  # type: ignore[no-any-return]


def sound_features(query: Endings, found: Endings, scorer: Scorer) -> Floats:
    """(features, entries), for one query."""
    present = (query.vowel >= 0) & (found.vowel >= 0)
    nuclei, codas = scorer.nuclei[query.nucleus[:, 0]], scorer.codas[query.coda[:, 0]]
    depth = np.arange(DEPTH)[:, None]
    nucleus, coda = nuclei[depth, found.nucleus] * present, codas[depth, found.coda] * present
    anchor, entries = int(query.anchor[0]), np.arange(len(found.anchor))
    anchor_vowel = found.vowel[found.anchor, entries] == query.vowel[anchor]
    anchor_coda = codas[anchor].take(found.coda[found.anchor, entries])
    in_step = found.anchor == anchor
    last_vowel, perfect = found.vowel[0] == query.vowel[0], found.rhyme == query.rhyme
    matched = matched_syllables(query, found)
    rows = [
        nuclei[anchor].take(found.nucleus[found.anchor, entries]),
        *(anchor_vowel, anchor_vowel & in_step, in_step, anchor_coda * in_step, np.maximum(anchor_coda, 0)),
        *(nucleus[0], coda[0], np.maximum(coda[0], 0), last_vowel, last_vowel & ~in_step),
        *(np.maximum(nucleus[1] + coda[1], 0), np.maximum(nucleus[2] + coda[2], 0), coda[0] * (anchor > 0)),
        *(perfect, perfect & (found.onset == query.onset), matched > 1, matched > 2, matched > query.opening),
        *(found.syllables == query.syllables, (matched > 1) & (found.opening == query.opening)),
    ]
    return np.array(rows, np.float32)


def _is_repeat(text: str, word: str) -> bool:
    """The query's own last word, inflected or inside a compound."""
    last, stem = text.rpartition(" ")[2].lower(), re.sub(r"(in[g']?|e?s|e?d|'s)$", "", word) or word
    inflected = re.fullmatch(rf"{re.escape(stem)}.?(e|in[g']|e?s|e?d|'s)?", last) and last.startswith(word[:-3] or word)
    return bool(len(stem) > 2 and inflected and last[len(stem) :][:1] in ("", *"eisd'", stem[-1])) or (
        len(word) > 3 and len(last) > len(word) + 2 and last.endswith(word)
    )


class Suggester:
    def __init__(self, ear: Ear, book: Rhymebook | None = None) -> None:
        self._ear = ear
        self.book = book = book or Rhymebook.load()
        endings = book.endings
        self._usability = book.weights[-len(PRIORS) :] @ book.priors
        self._is_phrase = book.priors[_PHRASE] > 0
        anchor_vowel = endings.vowel[endings.anchor, np.arange(len(book.texts))]
        numbers = range(len(VOWELS))
        self._words_by_vowel = [
            ~self._is_phrase & ((anchor_vowel == vowel) | ((endings.vowel[0] == vowel) & (endings.anchor != 1)))
            for vowel in numbers
        ]
        self._phrase_opening = np.where(self._is_phrase, endings.opening, -1)

    def words_near(self, query: Endings) -> Ints:
        """The words that share the query's last stressed vowel, or its last vowel if that carries a beat."""
        anchor = query.anchor[0]
        near = self._words_by_vowel[query.vowel[anchor, 0]]
        if anchor > 1 or VOWELS[query.vowel[0, 0]] in ("IY", "OW"):
            near = near | self._words_by_vowel[query.vowel[0, 0]]
        return np.flatnonzero(near)

    def _phrases_near(self, query: Endings) -> Ints:
        """The phrases that match from their first stress to their end."""
        endings = self.book.endings
        opens = np.zeros(len(self.book.texts), bool)
        for depth in np.flatnonzero(query.stress[1:, 0]) + 1:
            opens |= (self._phrase_opening == depth) & (endings.vowel[depth] == query.vowel[depth])
        numbers = np.flatnonzero(opens)
        found = endings.pick(numbers)
        return numbers[matched_syllables(query, found) > found.opening]

    def _ranked(self, sounds: Sequence[Sound], closeness: Closeness | None, limit: int) -> list[tuple[int, float]]:
        query = describe([sounds])
        numbers = np.concatenate([self.words_near(query), self._phrases_near(query)])
        numbers = numbers[self.book.endings.last_word[numbers] != query.last_word]
        found = self.book.endings.pick(numbers)
        scores = self.book.weights[: -len(PRIORS)] @ sound_features(query, found, self._ear.scorer)
        scores += self._usability[numbers]
        if query.opening > query.anchor or len(sounds) > 1:
            scores += _MULTI_BONUS * np.maximum(matched_syllables(query, found) - query.anchor - 1, 0)
        is_phrase = self._is_phrase[numbers]
        pool = limit * (_TOPIC_POOL if closeness else 1) + 20
        best = np.concatenate(
            [part[np.argsort(-scores[part])[:pool]] for part in map(np.flatnonzero, (~is_phrase, is_phrase))]
        )
        numbers, scores = numbers[best], scores[best]
        if closeness:
            words = [self.book.texts[number].lower().split() for number in numbers]
            cosines = closeness([entry[end] for entry in words for end in (0, -1)]).reshape(-1, 2)
            scores = scores + _TOPIC_WEIGHT * cosines.max(axis=1)
        order = np.argsort(-scores, kind="stable")
        return list(zip(numbers[order].tolist(), scores[order].tolist(), strict=True))

    def suggest(
        self, phrase: str, closeness: Closeness | None, taught: Mapping[str, str], limit: int
    ) -> tuple[Suggestion, ...]:
        sounds = hear_phrase(phrase, self._ear, taught)[-DEPTH:]
        rhyme, endings = describe([sounds]).rhyme[0], self.book.endings
        phrases_left = limit * (_PHRASE_SHARE if len(sounds) == 1 else 1 - _PHRASE_SHARE)
        word = sounds[-1].spelling
        used: dict[str, int] = {}  # how many phrases each word is in
        suggestions: list[Suggestion] = []
        for number, score in self._ranked(sounds, closeness, limit):
            text = self.book.texts[number]
            if word[:3] in text.lower() and _is_repeat(text, word):
                continue
            if " " in text:
                first, last = text.split()[0], text.split()[-1]
                if phrases_left < 1 or used.get(first, 0) >= 2 or used.get(last, 0) >= 3:
                    continue
                phrases_left -= 1
                used |= {part: used.get(part, 0) + 1 for part in (first, last)}
            perfect = bool(endings.rhyme[number] == rhyme)
            suggestions.append(Suggestion(text, int(endings.syllables[number]), round(score, 2), perfect))
            if len(suggestions) >= limit:
                break
        return tuple(suggestions)

    def multis(self, phrase: str, closeness: Closeness | None) -> list[str]:
        """What rhymes with more of the phrase than its last stress, best first."""
        sounds = hear_phrase(phrase, self._ear, {})[-DEPTH:]
        query = describe([sounds])
        numbers = np.array([number for number, _ in self._ranked(sounds, closeness, 25)], np.intp)
        longer = matched_syllables(query, self.book.endings.pick(numbers)) > query.anchor + 1
        texts = (self.book.texts[number] for number in numbers[longer])
        return [text for text in texts if not {sound.spelling for sound in sounds} & set(text.lower().split())]

    def complete(self, prefix: str) -> tuple[str, ...]:
        head, space, last = prefix.rpartition(" ")
        start = spell(last)
        words = (text for text in self.book.texts if text.startswith(start) and " " not in text)
        return tuple(head + space + word for word in islice(words, _COMPLETIONS)) if start else ()
