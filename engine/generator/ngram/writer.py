"""The thesis's second step: each bar is filled backwards from its end word, by trigrams and bigrams."""

from collections.abc import Iterator

import numpy as np

from engine.generator.brief import PLAIN_NEARNESS, Brief, Language
from engine.generator.ngram.counts import EDGE, Table, pack
from engine.generator.ngram.endings import EndWords
from engine.generator.sheet import Sheet
from engine.generator.vocabulary import Line

WIDTH = 12  # drafts kept
TRIGRAM_DRAWS = 3
BIGRAM_DRAWS = 8
TOPIC_TILT = 7.0  # on the draws
TOPIC_WEIGHT = 9.0  # on the scores
SYLLABLE_CREDIT = 2.2  # so that drafts of different lengths compare fairly
REPEAT_COST = 4.0
QUOTE_COST = 6.0  # for each trigram seen in the lyrics past the second in a row
NOISE = 1.0


class NgramWriter:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._seen = np.flatnonzero(language.counts.ending * language.counts.uses >= 0.4)
        self._seen_vectors = language.vectors.matrix[self._seen]

    def write(self, brief: Brief, sheet: Sheet) -> Iterator[str]:
        end_words, filler = EndWords(self._language, brief, sheet), Filler(self._language, brief, sheet)
        for _ in sheet.form.scheme:
            lines = (filler.fill(word, self._stand_in(word)) for word in end_words.best_first())
            yield sheet.add(next(filter(None, lines), None))

    def _stand_in(self, word: int) -> int:
        """A word that the lyrics lack borrows the contexts of the nearest one that is inflected alike."""
        if self._language.counts.uses[word]:
            return word
        spellings = self._language.vocabulary.words
        likeness = self._seen_vectors @ self._language.vectors.matrix[word]
        nearest: list[int] = self._seen[np.argsort(-likeness)[:30]].tolist()
        return next((w for w in nearest if _inflection(spellings[w]) == _inflection(spellings[word])), nearest[0])


def _inflection(word: str) -> list[bool]:
    return [word.endswith(ending) and not word.endswith("ss") for ending in ("s", "ed", "ing", "ly")]


class Filler:
    """A small beam search from a bar's last word to its first. A draft is a row of words, last word first."""

    def __init__(self, language: Language, brief: Brief, sheet: Sheet) -> None:
        self._counts = counts = language.counts
        self._vocabulary = language.vocabulary
        self._sheet = sheet
        self._rng = brief.rng
        topical = np.maximum(brief.nearness - PLAIN_NEARNESS, 0) * self._vocabulary.is_content
        self._bonus = TOPIC_WEIGHT * topical
        tilt = np.concatenate([np.exp(TOPIC_TILT * topical), [0.01]])[
            np.minimum(counts.bigrams.keys & EDGE, len(topical))
        ]
        self._topical_bigrams = Table.of(counts.bigrams.keys, np.diff(counts.bigrams.running) * tilt)
        self._common = np.argpartition(-counts.uses, 50)[:50]

    def fill(self, end_word: int, stand_in: int) -> Line | None:
        vocabulary, form = self._vocabulary, self._sheet.form
        drafts = np.array([[EDGE, stand_in]])
        scores, lengths, quoted = np.zeros(1), vocabulary.syllables[[end_word]], np.zeros(1, int)
        finished: list[tuple[float, list[int]]] = []
        while len(drafts):
            words = self._propose(drafts)
            fluency, seen = self._counts.log_probability(drafts[:, -2], drafts[:, -1], words)
            for row in np.flatnonzero(lengths >= form.low):
                finished.append((scores[row] + 2 * fluency[row, -1], [*drafts[row, :1:-1].tolist(), end_word]))

            usable = (words != EDGE) & (np.diff(words, prepend=-1) != 0)
            words = np.where(usable, words, end_word)
            following = drafts[:, -1:] if drafts.shape[1] > 2 else end_word
            repeats = (words[:, :, None] == drafts[:, None, :]).any(axis=2) | (words == end_word)
            longer, runs = lengths[:, None] + vocabulary.syllables[words], (quoted[:, None] + 1) * seen
            usable &= (longer <= form.high) & ~vocabulary.wrong_article(words, following) & (words != following)
            usable &= ~(repeats & vocabulary.is_content[words])
            gain = fluency + self._bonus[words] + SYLLABLE_CREDIT * vocabulary.syllables[words]
            gain -= REPEAT_COST * (self._sheet.uses[words] * vocabulary.is_content[words] + repeats / 2)
            gain += NOISE * self._rng.gumbel(size=words.shape) - QUOTE_COST * (runs > 2)
            totals = np.where(usable, scores[:, None] + gain, -np.inf)

            best = np.argsort(-totals, axis=None)[: min(WIDTH, int(usable.sum()))].tolist()
            allowed = [at for at in best if self._sheet.rules.allows_word(vocabulary.words[words.flat[at]])]
            kept = np.divmod(np.array(allowed, np.intp), words.shape[1])
            drafts = np.column_stack([drafts[kept[0]], words[kept]])
            scores, lengths, quoted = totals[kept], longer[kept], runs[kept]
        return next((Line(tuple(bar)) for _, bar in sorted(finished, reverse=True) if self._sheet.accepts(bar)), None)

    def _propose(self, drafts: np.ndarray) -> np.ndarray:
        """For each draft, words that might come before it, sorted, and so ending in EDGE."""
        second, first = drafts[:, -2], drafts[:, -1]
        columns = (
            self._counts.trigrams.draw(pack(second, first), TRIGRAM_DRAWS, self._rng),
            self._topical_bigrams.draw(first, BIGRAM_DRAWS * (WIDTH // len(drafts)), self._rng),
            self._common[self._rng.integers(len(self._common), size=len(drafts))],
            np.full(len(drafts), EDGE),
        )
        return np.sort(np.column_stack(columns))
