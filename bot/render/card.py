"""The rhyme card: a PNG of the bars with each family of rhymes in its own colour and pattern."""

from collections.abc import Iterator
from pathlib import Path

from bot.render.card_canvas import HEADER_HEIGHT, MARGIN, WIDTH, Canvas, Card, fill
from bot.render.card_layout import CHIP_PADDING, INDENT, Layout, Row, lay_out, piece_width
from bot.render.discord_text import ALT_TEXT_LIMIT, clip
from bot.render.fonts import Font, font
from bot.render.palette import BACKGROUND, HUES, INK, MUTED, PANEL, Style, family_styles
from bot.render.view import View, build_view
from engine.limits import Refusal
from engine.results import Analysis

__all__ = ["Card", "draw_card", "save_cards"]

_TEXT_SIZES = (46, 42, 38)  # the last is 14 points on a phone
_TEXT_LEFT = 84
_TEXT_ROOM = WIDTH - _TEXT_LEFT - 74
_BAR_GAP = 6
_STANZA_GAP = 34
_PADDING = 22
_FOOTER_HEIGHT = 156
# In text sizes: a row's height, and a chip's reach above and below the baseline.
_ROW_HEIGHT, _CHIP_ABOVE, _CHIP_BELOW = 1.64, 0.93, 0.27
# The cue besides hue, drawn under a chip: the lengths of its dashes and gaps, a zigzag, or nothing.
_PATTERNS: tuple[tuple[int, ...] | str, ...] = (
    (),
    (999, 0),
    (7, 8),
    "zigzag",
    (22, 10),
    (22, 7, 7, 7),
    "teeth",
    "ends",
)


def _pattern(canvas: Canvas, left: int, right: int, top: int, hue: int) -> None:
    pattern, colour = _PATTERNS[hue], fill(HUES[hue])
    if pattern == "zigzag":
        corners = [(x, top + 7 * (n % 2)) for n, x in enumerate(range(left, right, 9))]
        canvas.shapes.line(corners, colour, width=4)
    elif pattern == "teeth":
        for x in range(left + 2, right - 14, 18):
            canvas.shapes.polygon([(x, top - 4), (x + 16, top - 4), (x + 8, top + 8)], colour)
    elif pattern == "ends":
        for x in (left, right - 8):
            canvas.shapes.rectangle((x, top - 10, x + 8, top + 8), colour)
    elif isinstance(pattern, tuple) and pattern:
        while left < right:
            for dash, gap in zip(pattern[::2], pattern[1::2], strict=True):
                if left < right:
                    canvas.shapes.rectangle((left, top + 1, min(left + dash, right), top + 6), colour)
                left += dash + gap


def _chip(canvas: Canvas, x: float, baseline: int, text: str, width: float, style: Style, face: Font) -> None:
    hue = HUES[style.hue]
    left, right = round(x) + 1, round(x + width) - 1
    bottom = baseline + round(_CHIP_BELOW * face.size)
    box = (left, baseline - round(_CHIP_ABOVE * face.size), right, bottom)
    canvas.shapes.rounded_rectangle(box, 8, None if style.hollow else fill(hue), fill(hue), width=3)
    _pattern(canvas, left, right, bottom + 4, style.hue)
    ink, paper = (hue, BACKGROUND) if style.hollow else (BACKGROUND, hue)
    canvas.text(x + CHIP_PADDING, baseline, text, face, ink, paper)


def _row(canvas: Canvas, row: Row, baseline: int, styles: dict[int, Style], face: Font) -> None:
    line = row.line
    if row.first:
        colour = MUTED if line.end_family is None else HUES[styles[line.end_family].hue]
        canvas.text(MARGIN + 12, baseline, line.letter, font(38, "Bold"), colour, align=0.5)
        canvas.text(WIDTH - MARGIN + 8, baseline, str(line.syllables), font(32), MUTED, align=1)
    x: float = _TEXT_LEFT + (0 if row.first else INDENT)
    for piece in row.pieces:
        width = piece_width(piece, face)
        if piece.family is None:
            canvas.text(x, baseline, piece.text, face, INK)
        else:
            _chip(canvas, x, baseline, piece.text, width, styles[piece.family], face)
        x += width


def _footer(canvas: Canvas, view: View, top: int) -> None:
    canvas.shapes.rectangle((0, top, WIDTH, top + _FOOTER_HEIGHT), fill(PANEL))
    figures = (
        (150, f"{view.density:.2f}", "rhyme density"),
        (450, f"{view.longest} syllables" if view.longest > 1 else "none", "longest multi"),
        (845, f"denser than {view.percentile}%", "of charting rap verses"),
    )
    for x, figure, label in figures:
        canvas.text(x, top + 72, figure, font(52, "Bold"), HUES[0], PANEL, align=0.5)
        canvas.text(x, top + 120, label, font(34), MUTED, PANEL, align=0.5)


def _alt_text(view: View, author: str, rows: list[Row]) -> str:
    scheme = "".join(row.line.letter for row in rows if row.first)
    sounds: dict[int, dict[str, None]] = {}
    for text, family in (piece for row in rows for piece in row.pieces):
        if family is not None:
            sounds.setdefault(family, {})[text.strip()] = None
    rhymes = "; ".join(", ".join(family) for family in sounds.values()) or "none"
    alt = (
        f"Rhyme card{f' for {author}' if author else ''}. Scheme {scheme}. {'. '.join(view.footer)}. Rhymes: {rhymes}."
    )
    return clip(alt, ALT_TEXT_LIMIT)


def _draw_page(view: View, author: str, layout: Layout, page: int) -> Card:
    face, pages = layout
    rows, styles = pages[page], family_styles(view.lines)
    baselines, y = [], HEADER_HEIGHT + _PADDING
    for number, row in enumerate(rows):
        if number and row.first:
            y += _STANZA_GAP if row.line.starts_stanza else _BAR_GAP
        baselines.append(y + round(1.1 * face.size))
        y += round(_ROW_HEIGHT * face.size)
    canvas = Canvas(y + _PADDING + _FOOTER_HEIGHT)
    canvas.header(author, "BARSMITH" + (f"  ·  {page + 1} / {len(pages)}" if len(pages) > 1 else ""))
    for row, baseline in zip(rows, baselines, strict=True):
        _row(canvas, row, baseline, styles, face)
    _footer(canvas, view, y + _PADDING)
    return Card(canvas.png(), _alt_text(view, author, rows), page, len(pages))


def draw_card(view: View, author: str, page: int = 0) -> Card:
    """One page, counted from 0; past the end, the last."""
    layout = lay_out(view.lines, _TEXT_SIZES, _TEXT_ROOM)
    return _draw_page(view, author, layout, min(max(page, 0), len(layout.pages) - 1))


def save_cards(analysis: Analysis, path: Path, author: str) -> Iterator[Path]:
    """Save every page: the first at `path`, the others with -2, -3 and so on after its name."""
    view = build_view(analysis, mask_slurs=True)
    layout = lay_out(view.lines, _TEXT_SIZES, _TEXT_ROOM)
    for page in range(len(layout.pages)):
        target = path.with_stem(f"{path.stem}-{page + 1}") if page else path
        try:
            target.write_bytes(_draw_page(view, author, layout, page).png)
        except OSError as error:
            raise Refusal(f"Cannot save {str(target)!r}: {error.strerror}.") from error
        yield target
