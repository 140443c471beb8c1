"""The one way in to both writers."""

import secrets
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from engine.generator.brief import Brief, Language, Writer
from engine.generator.form import Form, read_form
from engine.generator.given import read_given, topic_of
from engine.generator.neural.shelf import ModelShelf
from engine.generator.ngram.counts import NgramCounts
from engine.generator.ngram.writer import NgramWriter
from engine.generator.rhymes import RhymeIndex
from engine.generator.safety import Filter, read_topic
from engine.generator.sheet import Sheet
from engine.generator.vectors import WordVectors
from engine.generator.verse import VOICES, Verse, VerseRequest, WriterName
from engine.generator.vocabulary import Vocabulary
from engine.limits import Refusal
from engine.phonetics.lexicon import Lexicon
from engine.scorer import Scorer

MAX_SEED = 2**53 - 1  # the largest that JSON readers and Discord keep exactly
DRAWN_SEEDS = 1_000_000
ALTERNATIVES = 3


class Choice(NamedTuple):
    name: WriterName
    writer: Writer
    note: str | None = None


class Writers:
    """Nothing is loaded until it is needed. `words`, `models` and `model` are the BARSMITH_ settings of those names."""

    def __init__(
        self,
        lexicon: Lexicon,
        scorer: Scorer,
        vectors: WordVectors,
        *,
        words: Path | None = None,
        models: Path | None = None,
        model: str | None = None,
    ) -> None:
        self._lexicon = lexicon
        self._scorer = scorer
        self._vectors = vectors if words in (None, vectors.folder) else WordVectors.load(words)
        self._shelf = ModelShelf(models, model)
        self._neural: Writer | None = None
        self.threads: int | None = None  # for the language model, read when it loads; None takes every core

    @property
    def neural_ready(self) -> bool:
        return self._shelf.ready

    @property
    def neural_enabled(self) -> bool:
        return self._shelf.model is not None

    def prepare_neural(self, show_progress: bool = False) -> None:
        """Download and convert the model, unless it is ready or turned off. Raises Refusal if it cannot be had."""
        self._shelf.prepare(show_progress)

    def preload(self, neural: bool) -> None:
        self._choose("ngram")
        if neural:
            self._choose("neural")

    def check(self, request: VerseRequest) -> None:
        """Raise the Refusal that `write` would, without loading either writer."""
        _check_options(request.writer, request.seed)
        if request.voice is not None and request.voice.lower() not in VOICES:
            raise Refusal(f"I do not have that voice: pick one of {', '.join(VOICES)}.")
        read_form(request)
        self._vectors.topic_vector(read_topic(request.topic))

    def write(self, request: VerseRequest, on_bar: Callable[[str], None] | None = None) -> Verse:
        """Never downloads: the n-gram writer stands in for a model that is not ready."""
        self.check(request)
        choice = self._choose(request.writer)
        started = time.perf_counter()
        topic, form, seed = read_topic(request.topic), read_form(request), _seed(request.seed)
        sheet = Sheet(self.language.vocabulary, form, Filter(topic, request.profanity, request.blocked))
        bars = []
        for bar in choice.writer.write(self._brief(topic, request.voice and request.voice.lower(), seed), sheet):
            bars.append(bar)
            if on_bar:
                on_bar(bar)
        return _verse(request.topic.strip(), choice, seed, form, bars, started)

    def next_bars(
        self,
        text: str,
        *,
        seed: int | None = None,
        writer: WriterName = "neural",
        profanity: bool = False,
        blocked: frozenset[str] = frozenset(),
    ) -> Verse:
        """Three bars, any one of which could follow `text`: each rhymes with its last bar and is about as long."""
        _check_options(writer, seed)
        language = self.language
        given = read_given(text, language)
        choice = self._choose(writer)
        started = time.perf_counter()
        rules = Filter(" ".join(word for bar in given.words for word in bar), profanity, blocked)
        topic, seed = topic_of(given, language, rules), _seed(seed)
        form = Form("A" * ALTERNATIVES, given.low, given.high)
        sheet = Sheet(language.vocabulary, form, rules, rhyme_with=given.ending)
        for bar in given.words:
            sheet.remember([language.vocabulary.index[word] for word in bar if word in language.vocabulary.index])
        brief = self._brief(topic, None, seed)._replace(given=tuple(map(" ".join, given.bars)))
        return _verse(topic, choice, seed, form, list(choice.writer.write(brief, sheet)), started)

    def _brief(self, topic: str, voice: str | None, seed: int) -> Brief:
        nearness = self._vectors.matrix @ self._vectors.topic_vector(topic)
        # The topic is part of the seed, or one seed would open every verse alike.
        return Brief(topic, voice, nearness, np.random.default_rng([seed, *topic.encode()]))

    def _choose(self, asked: WriterName) -> Choice:
        if asked == "ngram":
            return Choice("ngram", self._ngram)
        if self._neural is None and self.neural_ready:
            from engine.generator.neural.writer import NeuralWriter

            language = self.language
            self._neural = self._shelf.open(lambda folder, model: NeuralWriter(language, folder, model, self.threads))
        if self._neural is not None:
            return Choice("neural", self._neural)
        why = "is not ready yet" if self.neural_enabled else "is turned off"
        return Choice("ngram", self._ngram, f"The language model {why}, so the n-gram writer stood in.")

    @cached_property
    def language(self) -> Language:
        vocabulary = Vocabulary(self._vectors)
        counts = NgramCounts(self._vectors.folder, vocabulary.zipfs)
        rhymes = RhymeIndex(vocabulary, self._scorer)
        self._vectors.matrix  # noqa: B018  (loaded now, outside any verse's time)
        return Language(self._lexicon, self._scorer, self._vectors, vocabulary, rhymes, counts)

    @cached_property
    def _ngram(self) -> Writer:
        return NgramWriter(self.language)


def _check_options(writer: str, seed: int | None) -> None:
    if writer not in get_args(WriterName):
        raise Refusal("There are two writers: pick neural or ngram.")
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise Refusal(f"A seed is a whole number from 0 to {MAX_SEED:,}: pick one in that range.")


def _seed(asked: int | None) -> int:
    return secrets.randbelow(DRAWN_SEEDS) if asked is None else asked


def _verse(topic: str, choice: Choice, seed: int, form: Form, bars: list[str], started: float) -> Verse:
    seconds = round(time.perf_counter() - started, 4)
    return Verse(topic, choice.name, seed, form.scheme, (form.low, form.high), tuple(bars), seconds, choice.note)
