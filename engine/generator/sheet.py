"""The verse so far, and the final check that every bar of either writer must pass."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from engine.generator.form import Form
from engine.generator.rhymes import rhyme_class
from engine.generator.safety import Filter
from engine.generator.vocabulary import Line, Vocabulary
from engine.limits import Refusal

WORDS_KEPT = 20
STUCK = "I could not finish a verse in that form: try another seed, longer bars or fewer bars on one rhyme."


class Sheet:
    def __init__(self, vocabulary: Vocabulary, form: Form, rules: Filter, rhyme_with: str | None = None) -> None:
        """With `rhyme_with`, the bars are alternatives to follow a bar that ends on those sounds."""
        self.vocabulary = vocabulary
        self.form = form
        self.rules = rules
        self.lines: list[Line] = []
        self.endings: dict[str, list[str]] = defaultdict(list)  # the sounds that each letter's bars end on
        self.alternatives = rhyme_with is not None
        if rhyme_with:
            self.endings[self.letter].append(rhyme_with)
        self.uses = np.zeros(len(vocabulary.words), np.float32)
        self.triples: set[tuple[int, ...]] = set()
        self.openings: set[tuple[int, ...]] = set()
        self.end_words: set[int] = set()
        self.before: Sequence[int] = ()  # the latest words

    @property
    def letter(self) -> str:
        """Of the bar to be written next."""
        return self.form.scheme[len(self.lines)]

    def remember(self, words: Sequence[int]) -> None:
        """Count these words as said, so that they are not said again."""
        np.add.at(self.uses, list(words), 1)
        self.triples.update(triples_of(words))
        self.openings.add(tuple(words[:2]))
        self.end_words.update(words[-1:])
        if not (self.alternatives and self.lines):
            self.before = (*self.before, *words)[-WORDS_KEPT:]

    def accepts(self, words: Sequence[int]) -> bool:
        vocabulary, last, triples = self.vocabulary, words[-1], triples_of(words)
        sound = rhyme_class(vocabulary.phones[last])
        numbers = np.array(words)
        return (
            self.form.low <= vocabulary.syllables[numbers].sum() <= self.form.high
            and bool(vocabulary.can_end[last])
            and last not in self.end_words
            and last not in words[:-1]
            and all(rhyme_class(ending) == sound for ending in self.endings[self.letter])
            and tuple(words[:2]) not in self.openings
            and self.triples.isdisjoint(triples)
            and len(set(triples)) == len(triples)
            and not vocabulary.wrong_article(numbers[:-1], numbers[1:]).any()
            and self.rules.allows_bar(vocabulary.spell(words))
        )

    def add(self, line: Line | None) -> str:
        """Returns the bar as it is shown. Raises Refusal rather than break the form."""
        if line is None or not self.accepts(line.words):
            raise Refusal(STUCK)
        self.endings[self.letter].append(self.vocabulary.phones[line.words[-1]])
        self.lines.append(line)
        self.remember(line.words)
        return self.vocabulary.show(line)


def triples_of(words: Sequence[int]) -> list[tuple[int, ...]]:
    return list(zip(words, words[1:], words[2:], strict=False))
