"""Type for the pictures. Each glyph is rasterised once and kept."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from data import DATA

SHADES = 8  # levels of ink at a glyph's edge
_NOT_A_CHARACTER = "\uffff"


class Glyph(NamedTuple):
    shades: NDArray[np.uint8]
    left: int
    top: int  # from the baseline
    advance: float


class Font:
    def __init__(self, weight: str, size: int) -> None:
        self.size = size
        path = DATA / "fonts" / f"RobotoCondensed-{weight}.ttf"
        self._face = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
        self.glyph = lru_cache(1024)(self._glyph)
        self._stand_in = lru_cache(4096)(self._find_stand_in)

    def _glyph(self, char: str) -> Glyph:
        left, top, right, bottom = map(int, self._face.getbbox(char, anchor="ls"))
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), char, 255, self._face, anchor="ls")
        return Glyph(np.asarray(image) // (256 // SHADES), left, top, self._face.getlength(char))

    def _find_stand_in(self, char: str) -> str:
        kind = unicodedata.category(char)[0]
        if kind in "CM":
            return ""
        if not np.array_equal(self.glyph(char).shades, self.glyph(_NOT_A_CHARACTER).shades):
            return char
        latin = anyascii(char)
        return "" if kind == "S" and len(latin) > 1 else latin

    def drawable(self, text: str) -> str:
        """The text with no character that would come out as a box: letters are romanised, and emoji left out."""
        if text.isascii() and text.isprintable():
            return text
        return "".join(map(self._stand_in, unicodedata.normalize("NFC", text)))

    def width(self, text: str) -> float:
        return sum([self.glyph(char).advance for char in text])

    def fit(self, text: str, width: float) -> str:
        """The text, cut short with an ellipsis if it is wider."""
        if self.width(text) <= width:
            return text
        kept = np.searchsorted(np.cumsum([self.glyph(char).advance for char in text]), width - self.width("…"))
        return text[:kept] + "…"


@cache
def font(size: int, weight: str = "Medium") -> Font:
    return Font(weight, size)
