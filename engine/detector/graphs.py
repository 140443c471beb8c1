"""What the learned detector looks at: candidate pairs as the edges of a graph, with their features."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.detector.passage import GAP_SYLLABLES, MAX_REACH, NEARBY_BARS, Band, Passage
from engine.detector.sounds import Column
from engine.phonetics.syllables import VOWELS
from engine.scorer import Floats, Ints, Scorer

END_REACH = 7  # bars between two endings that may share a letter directly
NODE_CATEGORIES, EDGE_CATEGORIES = 96, 160  # rows of the embedding tables
_MOST_PARTNERS = 10  # for one syllable: bounds the cost of a text that is all on one rhyme
_SCALE = np.float32(0.3)
_AROUND = np.arange(-2, GAP_SYLLABLES + 1)[:, None]
_DISTANCES = np.array([min(apart, 9 + apart // 4) for apart in range(MAX_REACH)])
_UNLIKE, _PASSABLE, _ALIKE, _STRONG = range(4)


class Graph(NamedTuple):
    """Arrays are numpy's at run time and torch's in training."""

    node_categories: Any  # (kinds, nodes): rows of one embedding table
    edge_categories: Any  # (kinds, edges)
    edge_features: Any  # (features, edges)
    ends: Any  # (2, edges): the earlier node and the later
    neighbours: Any  # (2, edges): the edge one node back on both sides, and one on; the number of edges if none


def within_first(keys: Ints, count: int) -> NDArray[np.bool_]:
    """Which of the sorted keys are among the first `count` of their value."""
    early = np.ones(len(keys), bool)
    early[count:] = keys[count:] != keys[:-count]
    return early


def _categories(*columns: tuple[Ints, int]) -> Ints:
    """Each column of values from 0 to its limit, moved to its own range of one table."""
    table = np.empty((len(columns), len(columns[0][0])), np.intp)
    offset = 0
    for row, (values, limit) in zip(table, columns, strict=True):
        np.minimum(values + offset, offset + limit, out=row)
        offset += limit + 1
    return table


def _neighbours(cells: Ints, rows: int, width: int) -> Ints:
    edge_at = np.full(rows * width, len(cells), np.int32)
    edge_at[cells] = np.arange(len(cells))
    return np.asarray(edge_at.take(cells + np.array([[-width], [width]])), np.intp)


@cache
def _likeness(scorer: Scorer) -> NDArray[np.int8]:
    """How alike two vowels are, each coded by its stress and how it is spoken."""
    stressed = np.arange(len(scorer.nuclei)) >= len(VOWELS)
    vowel = np.arange(len(scorer.nuclei)) % len(VOWELS)
    likeness = np.digitize(scorer.nuclei, [-1.0, 0.8, 2.5])
    likeness[(vowel[:, None] == vowel) & (stressed[:, None] | stressed) & (likeness < _ALIKE)] = _ALIKE
    return likeness.astype(np.int8)


def _candidates(passage: Passage, band: Band, scorer: Scorer) -> Ints:
    """The band's cells that share a vowel, or nearly, or that follow a stressed pair that does."""
    columns = passage.columns
    code = columns[Column.STRESS] * len(VOWELS) + columns[Column.SPOKEN_VOWEL]
    likeness = _likeness(scorer).take((code * len(scorer.nuclei))[:, None] + band.earlier(code))
    likeness *= band.audible
    vowel = columns[Column.VOWEL].astype(np.int8)
    alike = (likeness >= _ALIKE) | (band.audible & (vowel[:, None] == band.earlier(vowel)))
    alike[1:] |= (likeness[:-1] == _STRONG) & (likeness[1:] == _PASSABLE)
    cells = np.flatnonzero(alike)
    return cells.compress(within_first(cells // band.width, _MOST_PARTNERS))


def syllable_graph(passage: Passage, scorer: Scorer) -> Graph:
    """Syllables, joined to those they may rhyme with up to two bars back."""
    band = Band(passage, NEARBY_BARS)
    cells = _candidates(passage, band, scorer)
    later = cells // band.width
    apart = cells - later * band.width
    ends = np.array([later - apart - 1, later])

    columns, to_end, bar = passage.columns, passage.to_bar_end, passage.bar_of
    a, b = ends[:, None] + _AROUND
    nucleus, coda = passage.scores(scorer, a, b)
    same_word = columns[Column.WORD].take(a) == columns[Column.WORD].take(b)
    equal = np.equal(*passage.rows.take(ends, axis=0)).T[Column.VOWEL :]
    features: Floats = np.concatenate([nucleus, nucleus + coda, same_word, equal], dtype=np.float32)
    features[: 2 * len(_AROUND)] *= _SCALE

    bars_apart = -np.subtract(*bar.take(ends))
    misaligned = np.minimum(np.abs(np.subtract(*to_end.take(ends))), 3)
    edges = _categories(
        (bars_apart * 21 + _DISTANCES.take(apart), 62),
        ((bars_apart * 4 + misaligned) * 4 + np.minimum(to_end.take(later), 3), 47),
        (equal[0] * (columns[Column.VOWEL].take(later) + 1), len(VOWELS)),
    )
    place = np.minimum(to_end, 8)
    place[passage.pauses] = 9
    length = passage.bar_lengths.take(bar)
    nodes = _categories(
        (columns[Column.SHAPE], 17),
        (np.where(columns[Column.WEAK_CLASS], columns[Column.WEAK_CLASS], columns[Column.ZIPF] + 8), 23),
        (columns[Column.MANNER], 7),
        (place, 9),
        (length - to_end - 1, 5),
        (length // 2, 9),
    )
    return Graph(nodes, edges, features, ends, _neighbours(cells, passage.size, band.width))


def _period_signs(passage: Passage) -> list[tuple[Ints, int]]:
    """For each bar, how archaic, colloquial and uneven its text is. Only in old verse do love and prove rhyme."""
    text, lengths = passage.opening_bar, passage.bar_lengths
    count = len(text)
    registers = np.bincount(text.take(passage.bar_of) * 3 + passage.columns[Column.REGISTER], minlength=3 * count)
    registers = registers.reshape(-1, 3)
    shares = (registers * 120 // (registers.sum(axis=1, keepdims=True) + 40)).take(text, axis=0)
    same_text = text[2:] == text[:-2]
    swing = np.bincount(text[2:], np.abs(lengths[2:] - lengths[:-2]) * same_text, count)
    uneven = (2 * (swing + 4) // (np.bincount(text[2:], same_text, count) + 2)).astype(np.intp)
    return [(shares[:, 1], 3), (shares[:, 2], 2), (uneven.take(text), 5)]


def ending_graph(passage: Passage, scorer: Scorer, links: Graph, link_logits: Floats) -> Graph:
    """Bars, joined to each of the few before them and compared by how they end, and by the syllable graph's verdict."""
    columns, lengths, count = passage.columns, passage.bar_lengths, len(passage.bar_lengths)
    number = np.arange(count) - passage.opening_bar
    cells = np.flatnonzero(np.arange(END_REACH) < number[:, None])
    later, apart = np.divmod(cells, END_REACH)
    ends = np.array([later - apart - 1, later])

    # Compared: the last three syllables, the last stressed one with its neighbours, and that one with the last.
    last, anchor = passage.last_syllables, passage.ending_anchors
    own = np.array([last, anchor, last - 1, last - 2, anchor - 1, np.minimum(anchor + 1, last), last, anchor])
    a, b = own.take(ends[0], axis=1), own[[0, 1, 2, 3, 4, 5, 7, 6]].take(later, axis=1)
    nucleus, coda = passage.scores(scorer, a, b)
    equal = (passage.rows.take(a[:2], axis=0) == passage.rows.take(b[:2], axis=0)).transpose(0, 2, 1)[:, Column.VOWEL :]
    same_vowel = columns[Column.VOWEL].take(a[2:]) == columns[Column.VOWEL].take(b[2:])
    same_word = columns[Column.WORD].take(a[2:5]) == columns[Column.WORD].take(b[2:5])

    final = np.flatnonzero(np.logical_and(*passage.in_last_word.take(links.ends)))
    one, other = passage.bar_of.take(links.ends.take(final, axis=1))
    verdict = np.zeros(count * END_REACH, np.float32)
    np.maximum.at(verdict, other * (END_REACH + 1) - one - 1, link_logits.take(final).clip(-6, 4) + 8)
    parts = [nucleus * _SCALE, coda * _SCALE, *equal, same_vowel, same_word, verdict.take(cells)[None] * 0.15]
    features: Floats = np.concatenate(parts, dtype=np.float32)

    vowels = columns[Column.VOWEL].take(last).take(ends)
    low, high = np.minimum(*vowels), np.maximum(*vowels)
    edges = _categories(
        (apart * 2 + number.take(later) % 2, 2 * END_REACH - 1),
        (np.abs(np.subtract(*lengths.take(ends))), 5),
        (high * (high + 1) // 2 + low, len(VOWELS) * (len(VOWELS) + 1) // 2 - 1),
    )
    nodes = _categories(
        (columns[Column.STRESS].take(last) * 4 + last - anchor, 11),
        (columns[Column.WEAK_CLASS].take(last), 7),
        (columns[Column.BEFORE].take(last), 3),
        (lengths // 2, 9),
        (number, 4),
        (np.bincount(passage.opening_bar).take(passage.opening_bar) - number - 1, 4),
        *_period_signs(passage),
    )
    return Graph(nodes, edges, features, ends, _neighbours(cells, count + 1, END_REACH))
