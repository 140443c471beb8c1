"""An analysis as lines of coloured pieces: what the card, Discord text and the terminal all draw."""

import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

from bot.render.masks import mask_words
from engine.results import Analysis, Bar, Span
from engine.style.families import families
from engine.style.percentiles import percentile
from engine.text.markup import rapped_text

_PUNCTUATION = re.compile(r"""[^ ,.;:!?…"“”'‘’()&/–—\-‐‑]""")
_OPENING = re.compile(r"""["“‘'(]*$""")
_CLOSING = re.compile(r"""[,.;:!?…"”’')]{0,4}""")
_MARKUP_IN_WORD = re.compile(r"\|\||~~")


class Piece(NamedTuple):
    text: str
    family: int | None


class Line(NamedTuple):
    letter: str
    syllables: int
    starts_stanza: bool
    pieces: tuple[Piece, ...]
    end_family: int | None  # of its last word


class View(NamedTuple):
    analysis: Analysis
    text: str  # the rapped text with words masked, at the original offsets
    lines: tuple[Line, ...]
    density: float
    longest: int  # syllables in the longest rhyme
    percentile: int

    @property
    def footer(self) -> tuple[str, ...]:
        return (
            f"Rhyme density {self.density:.2f}",
            f"Longest multi {self.longest} syllables" if self.longest > 1 else "No multis",
            f"Denser than {self.percentile}% of charting verses",
        )

    def quote(self, span: Span) -> str:
        return " ".join(printable(self.text[span[0] : span[1]]).split())


def printable(text: str) -> str:
    """Without control, zero-width and direction characters."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(char for char in unicodedata.normalize("NFC", text) if unicodedata.category(char)[0] != "C")
    return _MARKUP_IN_WORD.sub("", text)


def _pieces(bar: Bar, text: str, family_at: list[int | None]) -> tuple[Piece, ...]:
    """The bar's words, and of what lies between them only the punctuation."""
    start, end = bar.span
    opening, closing = _OPENING.search(text, max(start - 3, 0), start), _CLOSING.match(text, end)
    parts: list[tuple[str, int | None]] = [(opening[0] if opening else "", None)]
    for word in bar.words:
        first, last = word.span
        if start < first:
            gap = re.sub(r" +(?=[ ,.;:!?])", "", _PUNCTUATION.sub("", text[start:first])) or " "
            joins = gap in (" ", "-") and family_at[start - 1] == family_at[first]
            parts.append((gap, family_at[first] if joins else None))
        for family, run in groupby(range(first, last), family_at.__getitem__):
            offsets = list(run)
            parts.append((printable(text[offsets[0] : offsets[-1] + 1]), family))
        start = last
    parts.append((closing[0] if closing else "", None))
    runs = groupby((part for part in parts if part[0]), key=lambda part: part[1])
    return tuple(Piece("".join(part for part, _ in run), family) for family, run in runs)


def build_view(analysis: Analysis, *, mask_slurs: bool = False, blocked: frozenset[str] = frozenset()) -> View:
    text = mask_words(rapped_text(analysis.text)[0], mask_slurs, blocked)
    family_at: list[int | None] = [None] * len(text)
    for number, spans in enumerate(families(analysis)):
        for start, end in spans:
            family_at[start:end] = [number] * (end - start)
    lines = []
    for at, (bar, letter) in enumerate(zip(analysis.bars, analysis.scheme, strict=True)):
        starts_stanza = at > 0 and bar.stanza != analysis.bars[at - 1].stanza
        ending = next((f for f in reversed(family_at[slice(*bar.heard_words[-1].span)]) if f is not None), None)
        lines.append(Line(letter, bar.syllables, starts_stanza, _pieces(bar, text, family_at), ending))
    density = analysis.features["rhyme_density"]
    longest = max((rhyme.syllables for rhyme in analysis.rhymes), default=0)
    return View(analysis, text, tuple(lines), density, longest, percentile(density))
