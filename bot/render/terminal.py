"""The card and its details as terminal text. Written by hand: importing rich would double a short run."""

import os
import sys
from collections.abc import Sequence

from bot.render.palette import BACKGROUND, HUES, Style, family_styles
from bot.render.view import Piece, View, printable


def _in_colour() -> bool:
    return not os.environ.get("NO_COLOR") and (sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR")))


def _paint(text: str, style: Style) -> str:
    hue, dark = (";".join(map(str, colour)) for colour in (HUES[style.hue], BACKGROUND))
    codes = f"38;2;{hue};48;2;{dark};4" if style.hollow else f"38;2;{dark};48;2;{hue}"
    return f"\x1b[{codes}m{text}\x1b[0m"


def print_view(view: View) -> None:
    """Without colour, a rhyme is in brackets and its family's number follows."""
    styles, colour = family_styles(view.lines), _in_colour()

    def shown(piece: Piece) -> str:
        if piece.family is None:
            return piece.text
        return _paint(piece.text, styles[piece.family]) if colour else f"[{piece.text}]{piece.family + 1}"

    for line in view.lines:
        print("\n" * line.starts_stanza + f"{line.letter} {line.syllables:>2}  {''.join(map(shown, line.pieces))}")
    print(f"\nScheme {view.analysis.scheme}", " | ".join(view.footer), *view.analysis.notes, sep="\n")


def print_details(view: View, coaching: Sequence[str]) -> None:
    from bot.render import details

    ranking = view.analysis.ranking
    sections = {
        "Rhymes": details.rhyme_lines(view),
        "Endings": details.ending_lines(view),
        "Alliteration": details.alliteration_lines(view),
        "Guessed words": details.guessed_lines(view),
        "Figures": details.feature_lines(view),
        "Ranking": [ranking.reason or f"Density without repeats: {ranking.density:.2f}"],
        "Coaching": list(map(printable, coaching)),
    }
    for title, lines in sections.items():
        if lines:
            print(f"\n{title}", *lines, sep="\n  ")
