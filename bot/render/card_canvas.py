"""A picture in indexed colour, which compresses several times faster than RGB and still has smooth type."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from bot.render.fonts import SHADES, Font, font
from bot.render.palette import BACKGROUND, HUES, INK, MUTED, PANEL, Colour

WIDTH = 1080
MARGIN = 32
HEADER_HEIGHT = 104

# Ink on paper. Each pair takes SHADES entries of the palette: its paper, shading into its ink.
_PAIRS: list[tuple[Colour, Colour]] = [
    *((BACKGROUND, ink) for ink in (INK, MUTED, *HUES)),
    *((PANEL, ink) for ink in (INK, MUTED, HUES[0])),
    *((hue, BACKGROUND) for hue in HUES),
]
_FIRST_SHADE = {pair: number * SHADES for number, pair in enumerate(_PAIRS)}
_FILL = {paper: first for (paper, _), first in _FIRST_SHADE.items()}


class Card(NamedTuple):
    png: bytes
    alt: str
    page: int = 0
    pages: int = 1


def fill(colour: Colour) -> int:
    """The palette entry of a colour, for Pillow's drawing calls."""
    return _FILL[colour] if colour in _FILL else _FIRST_SHADE[BACKGROUND, colour] + SHADES - 1


class Canvas:
    """Draw shapes through `shapes`; text goes on top of them when the picture is saved."""

    def __init__(self, height: int) -> None:
        self._image = Image.new("L", (WIDTH, height), fill(BACKGROUND))
        self.shapes = ImageDraw.Draw(self._image)
        self._texts: list[tuple[float, int, str, Font, int]] = []

    def text(
        self, x: float, baseline: int, text: str, face: Font, ink: Colour, paper: Colour = BACKGROUND, align: float = 0
    ) -> None:
        """`align` is 0 for text that starts at `x`, 0.5 for centred and 1 for text that ends there."""
        self._texts.append(
            (x - align * face.width(text) if align else x, baseline, text, face, _FIRST_SHADE[paper, ink])
        )

    def header(self, author: str, corner: str) -> None:
        face, small = font(46, "Bold"), font(32, "Bold")
        self.shapes.rectangle((0, 0, WIDTH, HEADER_HEIGHT - 1), fill(PANEL))
        name = face.fit(" ".join(face.drawable(author).split()), WIDTH - 3 * MARGIN - small.width(corner))
        self.text(MARGIN, 68, name, face, INK, PANEL)
        self.text(WIDTH - MARGIN, 65, corner, small, MUTED, PANEL, align=1)

    def png(self) -> bytes:
        pixels = np.array(self._image)
        for x, baseline, text, face, first_shade in self._texts:
            for char in text:
                shades, left, top, advance = face.glyph(char)
                left, top = max(round(x) + left, 0), max(baseline + top, 0)
                patch = pixels[top : top + shades.shape[0], left : left + shades.shape[1]]
                if patch.shape == shades.shape:
                    np.copyto(patch, shades + first_shade, where=shades > 0)
                x += advance
        image = Image.fromarray(pixels)
        blends = [np.linspace(paper, ink, SHADES) for paper, ink in _PAIRS]
        image.putpalette(np.concatenate(blends).round().astype(np.uint8).tobytes())
        out = io.BytesIO()
        image.save(out, "PNG", compress_level=1)
        return out.getvalue()
