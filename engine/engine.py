"""The one object that programs use. Each part loads on first use, or all at once through `preload`."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from engine.detector import learned, paper
from engine.detector.assembly import Detection, assemble
from engine.detector.passage import Passage
from engine.detector.script import Script, sound_out
from engine.detector.sounds import Ear
from engine.limits import MAX_WORD_LETTERS, Refusal
from engine.phonetics.language import other_language
from engine.phonetics.lexicon import Lexicon
from engine.results import Analysis, Hearing, Method, Ranking, Suggestion
from engine.scorer import Scorer
from engine.style.features import measure
from engine.style.ranking import rank
from engine.text.reader import read_text

if TYPE_CHECKING:
    from engine.assist.suggestions import Suggester
    from engine.generator.vectors import WordVectors
    from engine.generator.writers import Writers

# Raise this with any change to the code or word lists that moves a text's figures: stored ones are then recomputed.
REVISION = 1
_BATCH_WORDS = 1500  # few enough for a batch's arrays to stay in the processor's cache

Taught = Mapping[str, str]  # spelling to phones


def _analysis(text: str, detection: Detection, ranking: Ranking) -> Analysis:
    script, notes = detection.script, []
    if skipped := script.reading.skipped_lines:
        notes.append(f"Skipped {skipped} line{'s' * (skipped > 1)} not written in the Latin alphabet.")
    if len(script.sounds) < len(script.reading.tokens) or not all(sound.phones for sound in script.sounds):
        notes.append(f"Words over {MAX_WORD_LETTERS} letters long, or in another alphabet, were left silent.")
    return Analysis(text, detection.bars, detection.rhymes, detection.scheme, measure(detection), ranking, tuple(notes))


class Engine:
    """Every method raises `Refusal`, with a sentence for the user, on input that it cannot serve."""

    def __init__(
        self,
        *,
        matrices: Path | None = None,
        words: Path | None = None,
        models: Path | None = None,
        model: str | None = None,
    ) -> None:
        self._matrices, self._words, self._models, self._model = matrices, words, models, model

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon()

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self._matrices)

    @cached_property
    def ear(self) -> Ear:
        return Ear(self.lexicon, self.scorer)

    @cached_property
    def detector(self) -> learned.Model:
        return learned.Model.load()

    @cached_property
    def vectors(self) -> "WordVectors":
        from engine.generator.vectors import WordVectors

        return WordVectors.load(self._words)

    @cached_property
    def writers(self) -> "Writers":
        from engine.generator.writers import Writers

        return Writers(
            self.lexicon, self.scorer, self.vectors, words=self._words, models=self._models, model=self._model
        )

    @cached_property
    def _suggester(self) -> "Suggester":
        from engine.assist.suggestions import Suggester

        return Suggester(self.ear)

    @cached_property
    def version(self) -> str:
        """Changes whenever the same text could get other figures."""
        return f"{REVISION}-{self.detector.checksum(self.scorer.checksum):08x}"

    def preload(self) -> None:
        """Load all that analysis and suggestions need. The writers have their own `preload`."""
        self.analyse("Warm up with 21 zorbly bars\nAnd a tune for a crate of guitars")
        self.suggest("warm up", topic="music")

    def analyse(self, text: str, method: Method = "best", taught: Taught | None = None) -> Analysis:
        """`taught` pronunciations change the rhymes shown, never the ranking."""
        scripts = [self._script(text)]
        if taught and any(sound.spelling in taught for sound in scripts[0].sounds):
            scripts.append(sound_out(scripts[0].reading, self.ear, taught))
        detections = self._detect(scripts, method)
        return _analysis(text, detections[-1], rank(detections[0]))

    def analyse_many(self, texts: Iterable[str], method: Method = "best") -> Iterator[Analysis | Refusal]:
        """The same results as `analyse`, in order and faster. A refusal is yielded, not raised."""
        waiting: list[tuple[str, Script | Refusal]] = []
        words = 0
        for text in texts:
            try:
                script = self._script(text)
            except Refusal as refusal:
                waiting.append((text, refusal))
            else:
                waiting.append((text, script))
                words += len(script.sounds)
            if words + len(waiting) >= _BATCH_WORDS:
                yield from self._answer(waiting, method)
                waiting, words = [], 0
        yield from self._answer(waiting, method)

    def _answer(self, batch: list[tuple[str, Script | Refusal]], method: Method) -> Iterator[Analysis | Refusal]:
        scripts = [script for _, script in batch if isinstance(script, Script)]
        detections = iter(self._detect(scripts, method) if scripts else ())
        for text, script in batch:
            yield script if isinstance(script, Refusal) else _analysis(text, found := next(detections), rank(found))

    def _script(self, text: str) -> Script:
        script = sound_out(read_text(text), self.ear)
        if language := other_language({sound.spelling: sound.zipf for sound in script.sounds}):
            raise Refusal(f"That looks like another language, perhaps {language}: I can only hear rhymes in English.")
        return script

    def _detect(self, scripts: list[Script], method: Method) -> list[Detection]:
        passage = Passage(scripts)
        if method == "paper":
            return assemble(passage, paper.decide(passage, self.scorer), self.scorer)
        return assemble(passage, learned.decide(passage, self.scorer, self.detector), self.scorer)

    def suggest(
        self, phrase: str, topic: str | None = None, taught: Taught | None = None, limit: int = 100
    ) -> tuple[Suggestion, ...]:
        """Words and phrases that rhyme with the end of `phrase`, best first."""
        closeness = None if topic is None else lambda words: self.vectors.similarity(topic, words)
        return self._suggester.suggest(phrase, closeness, taught or {}, limit)

    def complete(self, prefix: str) -> tuple[str, ...]:
        """The commonest ways to finish the last word of `prefix`."""
        return self._suggester.complete(prefix)

    def coach(self, analysis: Analysis) -> tuple[str, ...]:
        """At most three concrete notes on an analysed text."""
        from engine.assist.coaching import coach

        return coach(analysis, self.lexicon, self._suggester, self.vectors)

    def pronounce(self, word: str, taught: Taught | None = None) -> Hearing:
        from engine.assist.hearing import hear

        return hear(word, self.ear, taught or {})

    def teach(self, word: str, *, sounds_like: str | None = None, rhymes_with: str | None = None) -> Hearing:
        """How `word` would be heard; keep its `spelling` and `phones`, and pass them back as `taught`."""
        from engine.assist.hearing import teach

        return teach(word, self.ear, sounds_like, rhymes_with)
