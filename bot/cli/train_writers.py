"""`barsmith train` for the verse writers."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.training_aids import needing_train_extra, progress_bars

if TYPE_CHECKING:
    import numpy as np

app = typer.Typer()


@app.command()
def words(
    folder: Annotated[Path, typer.Argument(help="Your lyrics: .txt files with a bar a line.")],
    out: Annotated[Path, typer.Option(help="The folder to write; set BARSMITH_WORDS to it.")] = Path("words"),
) -> None:
    """Build n-grams and word vectors from your own lyrics."""
    from engine.generator.vectors import WordVectors

    shipped = WordVectors.load()
    _train_words(folder, out, dict(zip(shipped.index, shipped.matrix, strict=True)), min(4, os.cpu_count() or 1))
    print(f"To use them, set BARSMITH_WORDS={out.resolve()}")


@app.command()
def shipped_words() -> None:
    """Rebuild data/words from the corpus and a sentence encoder."""
    from engine.generator.corpus import CORPUS, read_corpus
    from engine.generator.vectors import SHIPPED_WORDS
    from engine.phonetics.lexicon import Lexicon, spell
    from engine.text.reader import tokens_of
    from engine.training.encoder import common_words, encode_words

    used = {spell(token) for verse in read_corpus() for bar in verse.bars for token in tokens_of(bar)}
    with needing_train_extra():
        vocabulary = common_words(Lexicon(), used)
    print(f"Encoding {len(vocabulary):,} words", file=sys.stderr)
    _train_words(CORPUS, SHIPPED_WORDS, dict(zip(vocabulary, encode_words(vocabulary), strict=True)), workers=1)


@app.command()
def adapter(
    size: Annotated[Literal["small", "default"], typer.Argument(help="The model to teach.")] = "default",
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the corpus.")] = 2,
) -> None:
    """Rebuild the adapter that teaches a language model the corpus."""
    from engine.generator.corpus import read_corpus
    from engine.generator.neural.family import ADAPTERS, MODELS
    from engine.training.adapter import train_adapter

    out = ADAPTERS / f"{size}.safetensors"
    with needing_train_extra():
        train_adapter(MODELS[size].base, read_corpus(), out, epochs, lambda line: print(line, file=sys.stderr))


def _train_words(source: Path, out: Path, start: Mapping[str, "np.ndarray"], workers: int) -> None:
    from engine.training.words import train_words

    with progress_bars() as progress:
        done = train_words(source, out, start, progress, workers)
    print(f"Read {done.bars:,} bars of {done.words:,} words: {done.trigrams:,} trigrams, {done.vocabulary:,} vectors.")
