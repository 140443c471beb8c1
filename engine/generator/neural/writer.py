"""Writes a verse bar by bar with the language model."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from engine.generator.brief import Brief, Language
from engine.generator.corpus import read_corpus
from engine.generator.neural.echoes import Ear
from engine.generator.neural.family import Model, prompt
from engine.generator.neural.network import Network, TokenTree
from engine.generator.neural.search import TOKENS_TRIED, WIDTH, Bar, BarSearch
from engine.generator.neural.spelling import BREAK, TOKENIZER_FILE, Spellings, load_tokenizer
from engine.generator.neural.taste import Taste
from engine.generator.neural.voices import voice_leanings
from engine.generator.sheet import STUCK, Sheet
from engine.limits import Refusal

EXAMPLES = 2
EXAMPLE_BARS = 4
HEADING = ("rap", "lyrics", "about")  # a model may try to start the next verse
LONGEST_PROMPT = 300  # tokens
ATTEMPTS = 5
FORCED = 8.5  # about one rhyme in ten has this much strain
# With no voice asked for: boom-bap's whole sentences, in trap's first person and present tense.
DEFAULT_VOICE, DEFAULT_LEANING = "boom-bap", "trap"


class NeuralWriter:
    def __init__(self, language: Language, folder: Path, model: Model, threads: int | None) -> None:
        """Raises Refusal if the prepared files are damaged."""
        self._language = language
        self._ear = Ear(language)
        corpus = read_corpus()
        self._examples = [] if model.adapter else corpus
        self._leanings = voice_leanings(corpus, language.vocabulary)
        try:
            self._spellings = Spellings(folder, language.vocabulary)
            self._tokenizer = load_tokenizer(folder / TOKENIZER_FILE)
            self._network = Network(folder, threads)
        except Exception as error:  # onnxruntime and tokenizers raise plain Exceptions
            raise Refusal(f"The language model in {folder} is damaged.") from error

    def write(self, brief: Brief, sheet: Sheet) -> Iterator[str]:
        leanings = self._leanings[brief.voice or DEFAULT_LEANING]
        brief = brief._replace(voice=brief.voice or DEFAULT_VOICE)
        tree = TokenTree(self._network)
        first, *rest = self._tokenizer.encode(self._prompt(brief)).ids
        tree.read([first])  # alone, because a text's first token has values so large that they would blur the others'
        opening = tree.read(rest[-LONGEST_PROMPT:])
        taste = Taste(self._language, self._ear, brief, sheet, self._spellings.spelled, leanings)
        sheet.triples.add(tuple(self._language.vocabulary.index[word] for word in HEADING))
        for remaining in reversed(range(len(sheet.form.scheme))):
            search = BarSearch(tree, self._spellings, taste, sheet, brief.rng)
            bar = _best_bar(search, tree, self._spellings, opening)
            yield sheet.add(bar.line)
            if remaining and not sheet.alternatives:
                tree.settle(bar.slot)
                opening = tree.read([self._spellings.tokens[BREAK]])

    def _prompt(self, brief: Brief) -> str:
        vocabulary = self._language.vocabulary
        words = [vocabulary.written[vocabulary.index[w]] if w in vocabulary.index else w for w in brief.topic.split()]
        return self._show_examples(brief) + prompt(" ".join(words), brief.voice, brief.given)

    def _show_examples(self, brief: Brief) -> str:
        """For a model with no adapter: the openings of the corpus verses whose topics are nearest."""
        index = self._language.vocabulary.index
        verses = [verse for verse in self._examples if verse.voice == brief.voice]
        verses.sort(key=lambda verse: brief.nearness[index.get(verse.topic.split()[-1], index["a"])])
        return "".join(prompt(v.topic, brief.voice, v.bars[:EXAMPLE_BARS]) + "\n" for v in verses[-EXAMPLES:])


def _best_bar(search: BarSearch, tree: TokenTree, spellings: Spellings, opening: np.ndarray) -> Bar:
    """A search that finds no bar, or only a forced rhyme, is run again from another start."""
    opening = opening.copy()
    for attempt in range(ATTEMPTS):
        tree.prune()
        if bar := search.run(opening, TOKENS_TRIED * 2**attempt):
            if bar.strain < FORCED:
                return bar
            opening[spellings.opening[bar.line.words[0]]] = -np.inf
            return max(bar, search.run(opening) or bar)
        opening[np.argsort(-opening)[:WIDTH]] = -np.inf
    raise Refusal(STUCK)
