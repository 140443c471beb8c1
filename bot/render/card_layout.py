"""Breaks a view's lines into rows that fit a card, and the rows into pages."""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from bot.render.fonts import Font, font
from bot.render.view import Line, Piece

PAGE_ROWS = 28
INDENT = 36  # of a wrapped bar's later rows
CHIP_PADDING = 5  # on each side of a marked piece


class Row(NamedTuple):
    line: Line
    first: bool  # of its line
    pieces: list[Piece]


class Layout(NamedTuple):
    face: Font
    pages: list[list[Row]]


def piece_width(piece: Piece, face: Font) -> float:
    return face.width(piece.text) + (0 if piece.family is None else 2 * CHIP_PADDING)


def _line_width(line: Line, face: Font) -> float:
    return sum(piece_width(Piece(face.drawable(text), family), face) for text, family in line.pieces)


def _words(line: Line, face: Font, room: float) -> Iterator[list[Piece]]:
    """The parts that stay together on a row, each with the space before it. A word wider than a row is cut."""
    word: list[Piece] = []
    longest = int(room // (face.width("W") + 2 * CHIP_PADDING))
    for text, family in line.pieces:
        for part in re.findall(f" |[^ ]{{1,{longest}}}", face.drawable(text)):
            if word and (part == " " or len(part) + sum(len(piece.text) for piece in word) > longest):
                yield word
                word = []
            word.append(Piece(part, family))
    yield word


def _extended(row: list[Piece], word: list[Piece]) -> list[Piece]:
    pieces = list(row)
    for piece in word:
        if pieces and pieces[-1].family == piece.family:
            pieces[-1] = Piece(pieces[-1].text + piece.text, piece.family)
        elif pieces or piece.text != " ":
            pieces.append(piece)
    return pieces


def _wrap(line: Line, face: Font, room: float) -> list[Row]:
    width = _line_width(line, face)
    if width <= room:
        return [Row(line, True, [Piece(face.drawable(text), family) for text, family in line.pieces])]
    # A bar that needs two rows keeps a phrase, not a lone word, for the second.
    limit = min(room, max(0.68 * width, width - room + 4 * INDENT))
    rows: list[list[Piece]] = [[]]
    for word in _words(line, face, room - INDENT):
        longer = _extended(rows[-1], word)
        if rows[-1] and sum(piece_width(piece, face) for piece in longer) > limit:
            rows.append(_extended([], word))
            limit = room - INDENT
        else:
            rows[-1] = longer
    return [Row(line, not number, pieces) for number, pieces in enumerate(rows)]


def _paginate(lines: Sequence[Line], face: Font, room: float) -> list[list[Row]]:
    """Pages of about equal length, which keep a bar's rows together and prefer to turn between stanzas."""
    bars = [_wrap(line, face, room) for line in lines]
    total = sum(map(len, bars))
    even = ceil(total / ceil(total / PAGE_ROWS))
    pages: list[list[Row]] = [[]]
    for number, rows in enumerate(bars):
        used = len(pages[-1])
        splits_couplet = used < even + 2 and lines[number - 1].letter == rows[0].line.letter
        good_turn = used >= even - 4 if rows[0].line.starts_stanza else used >= even and not splits_couplet
        if used and (used + len(rows) > PAGE_ROWS or (good_turn and total > PAGE_ROWS - used)):
            pages.append([])
        total -= len(rows)
        for row in rows:
            if len(pages[-1]) == PAGE_ROWS:
                pages.append([])
            pages[-1].append(row)
    return pages


def lay_out(lines: Sequence[Line], sizes: Sequence[int], room: float) -> Layout:
    """In the largest of the sizes at which nine bars in ten need no wrapping; in the middle one if most wrap anyway."""
    smallest = font(sizes[-1])
    widths = sorted(_line_width(line, smallest) for line in lines)
    wide, typical = widths[(9 * len(widths) - 1) // 10], widths[len(widths) // 3]
    fitting = (size for size in sizes if wide * size <= room * smallest.size)
    face = font(next(fitting, sizes[len(sizes) // 2] if typical > room else smallest.size))
    return Layout(face, _paginate(lines, face, room))
