"""`barsmith train`: models from an operator's own lyrics, and the files in data/."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import train_writers
from bot.cli.training_aids import needing_train_extra, progress_bars
from engine.engine import Engine

train = typer.Typer(no_args_is_help=True, help="Build models from your own lyrics, or rebuild the shipped ones.")
train.add_typer(train_writers.app)

GoldFiles = Annotated[list[Path], typer.Argument(help="Annotated verses, a JSON object a line.")]


@train.command()
def matrices(
    folder: Annotated[Path, typer.Argument(help="Rhymed couplets: .txt files in which each pair of lines rhymes.")],
    out: Annotated[Path, typer.Option(help="The folder to write; set BARSMITH_MATRICES to it.")] = Path("matrices"),
) -> None:
    """Learn the scoring matrices from rhymed couplets."""
    from engine.training.lyrics import Lyrics
    from engine.training.matrices import train_matrices, write_matrices

    with progress_bars() as progress:
        tables, couplets = train_matrices(Lyrics(folder, progress).bars("Reading couplets"), Engine().lexicon)
    write_matrices(tables, out)
    print(f"Learned from {couplets:,} couplets. To use them, set BARSMITH_MATRICES={out.resolve()}")


@train.command()
def detector(files: GoldFiles) -> None:
    """Rebuild the learned detector's weights."""
    with needing_train_extra(), progress_bars() as progress:
        from engine.training.detector import STEPS, train_detector
        from engine.training.gold import read_annotated

        done = iter(range(1, STEPS + 1))
        train_detector(read_annotated(files), Engine().ear, lambda: progress("Fitting", next(done) / STEPS)).save()


@train.command()
def percentiles(files: GoldFiles) -> None:
    """Rebuild the densities of charting verses that the card compares with."""
    from engine.training.gold import read_annotated
    from engine.training.percentiles import build_percentiles

    build_percentiles(read_annotated(files), Engine())


@train.command()
def rhymebook(wordnet: Annotated[Path, typer.Argument(help="WordNet's database folder.")], files: GoldFiles) -> None:
    """Rebuild the words, phrases and synonyms behind suggestions and coaching."""
    from engine.training.gold import read_annotated
    from engine.training.rhymebook import build_rhymebook
    from engine.training.wordnet import build_synonyms

    engine = Engine()
    with needing_train_extra():
        build_rhymebook(engine.ear, wordnet, read_annotated(files)).save()
    build_synonyms(wordnet, engine.lexicon)


@train.command()
def lexicon(word_list: Annotated[Path, typer.Argument(help="A spelling list that capitalises names.")]) -> None:
    """Rebuild the dictionary, number names, foreign words and the guesser of unknown words."""
    from engine.training.lexicon import build_dictionary, build_foreign_words, build_guesser, build_numbers

    with needing_train_extra():
        build_dictionary(word_list)
        build_numbers()
        build_foreign_words()
        build_guesser()
