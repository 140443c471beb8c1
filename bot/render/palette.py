"""The colours of rhyme families, and which family gets which."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.render.view import Line

Colour = tuple[int, int, int]

BACKGROUND: Colour = (18, 19, 24)
PANEL: Colour = (32, 34, 42)
INK: Colour = (236, 237, 242)
MUTED: Colour = (150, 154, 168)
# Spread in lightness and along the blue-yellow axis, which red-green colour blindness leaves intact.
HUES: tuple[Colour, ...] = (
    (220, 234, 66),
    (125, 213, 231),
    (255, 138, 57),
    (164, 255, 190),
    (194, 105, 232),
    (255, 255, 255),
    (92, 172, 122),
    (234, 169, 164),
)
_REST_BARS = 5  # a colour that has rested this long can stand for another sound


class Style(NamedTuple):
    hue: int  # also picks the pattern drawn under the syllables
    hollow: bool


def family_styles(lines: Iterable[Line]) -> dict[int, Style]:
    """Each new family takes the style that has rested longest, and a hollow one only when the solid ones are busy."""
    extent: dict[int, list[int]] = {}
    for number, line in enumerate(lines):
        for family in (piece.family for piece in line.pieces if piece.family is not None):
            extent.setdefault(family, [number, number])[1] = number
    busy_until = {Style(hue, hollow): -_REST_BARS for hollow in (False, True) for hue in range(len(HUES))}
    styles = {}
    for family, (first, last) in extent.items():
        style = min(busy_until, key=lambda s: (s.hollow or busy_until[s] + _REST_BARS > first, busy_until[s]))
        styles[family] = style
        busy_until[style] = max(last, busy_until[style])
    return styles
