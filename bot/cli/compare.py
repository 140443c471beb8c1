"""`barsmith compare`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.cli.files import read_input
from bot.environment import build_engine
from bot.render.details import style_rows
from bot.render.view import printable
from engine.limits import Refusal
from engine.results import Analysis

_SIDE_BY_SIDE = 4


def print_comparison(named: Sequence[tuple[str, Analysis]]) -> None:
    """The ranking, then the styles, a few to a table."""
    named = sorted(named, key=lambda entry: (not entry[1].ranking.eligible, -entry[1].ranking.density))
    console = Console()
    board = Table("#", "Text", "Density without repeats", box=None)
    for place, (name, (eligible, reason, density)) in enumerate(((n, a.ranking) for n, a in named), 1):
        board.add_row(
            str(place) if eligible else "-", Text(name), f"{density:.3f}" if eligible else f"not ranked. {reason}"
        )
    console.print(board)
    for start in range(0, len(named), _SIDE_BY_SIDE):
        group = named[start : start + _SIDE_BY_SIDE]
        styles = Table("", box=None)
        for name, _ in group:
            styles.add_column(Text(name), justify="right", overflow="fold")
        for row in style_rows([analysis.features for _, analysis in group]):
            styles.add_row(*row)
        console.print("", styles)


def compare(files: Annotated[list[Path], typer.Argument(help="One text in each file.")]) -> None:
    """Rank texts by rhyme density and put their styles side by side."""
    engine = build_engine()
    distinct = len({path.name for path in files}) == len(files)
    named = []
    for path in files:
        name = printable(path.name if distinct else str(path))
        try:
            named.append((name, engine.analyse(read_input(path))))
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal}") from refusal
    print_comparison(named)
