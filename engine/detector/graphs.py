"""What the learned detector looks at: candidate pairs as the edges of a graph, with their features."""

from typing import Any, NamedTuple

import numpy as np

from engine.detector.passage import BAND_MARGIN, NEARBY_BARS, Band, Passage
from engine.detector.sounds import Column
from engine.phonetics.syllables import VOWELS
from engine.scorer import Floats, Ints, Scorer

END_REACH = 7  # bars between two endings that may share a letter directly
_MOST_PARTNERS = 14  # for one syllable: keeps a text on a single rhyme as cheap as any other
_SCALE = np.float32(0.3)
_AROUND = np.arange(-2, BAND_MARGIN + 1)


class Graph(NamedTuple):
    """Arrays are numpy's at run time and torch's in training. Categories index one embedding table each."""

    node_categories: Any  # (kinds, nodes)
    edge_categories: Any  # (kinds, edges)
    edge_features: Any  # (edges, features)
    earlier: Any  # node of each edge
    later: Any
    previous: Any  # the edge between the two nodes just before these; the number of edges if there is none
    following: Any


def _categories(*columns: tuple[Ints, int]) -> Ints:
    """Each column of values from 0 to its limit, moved to its own range of one table."""
    limits = np.array([limit for _, limit in columns])[:, None]
    return np.minimum([values for values, _ in columns], limits) + (limits + 1).cumsum(axis=0) - limits - 1  # type: ignore[no-any-return]


def _neighbours(cells: Ints, size: int, step: int) -> tuple[Ints, Ints]:
    """For the edges at these cells of a padded band, the edges one row up and one row down."""
    edge_at = np.full(size, len(cells))
    edge_at[cells] = np.arange(len(cells))
    return edge_at.take(cells - step), edge_at.take(cells + step)


def _candidates(passage: Passage, band: Band) -> Ints:
    """The band's cells that sound alike, or that follow a pair that does."""
    inner, above = slice(BAND_MARGIN, -BAND_MARGIN), slice(BAND_MARGIN - 1, -BAND_MARGIN - 1)
    strong = passage.rows[:, Column.WEAK_CLASS, None] == 0
    alike = (band.nucleus[inner] > np.where(strong, 0.8, 1.2)) | (band.score[inner] > 2.0)
    alike |= (band.nucleus[above] > 2.5) & (band.score[inner] > -2.0) & ~band.same_word[above]
    alike |= band.same_vowel[inner] & (band.nucleus[inner] < 0.5) & (passage.rows[:, Column.STRESS, None] > 0)
    alike &= band.audible
    alike &= alike.cumsum(axis=1, dtype=np.int8) <= _MOST_PARTNERS
    return np.flatnonzero(alike) + BAND_MARGIN * band.width


def syllable_graph(passage: Passage, scorer: Scorer) -> Graph:
    """Syllables, joined to those they may rhyme with up to two bars back."""
    band = Band(passage, scorer, NEARBY_BARS)
    cells = _candidates(passage, band)
    later, column = np.divmod(cells, band.width)
    later -= BAND_MARGIN
    earlier = later - column - 1

    rows, to_end = passage.rows, passage.to_bar_end
    columns = rows.T
    around = cells[:, None] + _AROUND * band.width
    equal = rows.take(earlier, axis=0)[:, Column.VOWEL :] == rows.take(later, axis=0)[:, Column.VOWEL :]
    scores = [band.nucleus.take(around) * _SCALE, band.score.take(around) * _SCALE]
    features: Floats = np.concatenate([*scores, band.same_word.take(around), equal], axis=1, dtype=np.float32)

    bar, vowel = passage.bar_of, columns[Column.VOWEL]
    bars_apart = bar.take(later) - bar.take(earlier)
    misaligned = np.abs(to_end.take(later) - to_end.take(earlier))
    edges = _categories(
        (bars_apart * 16 + np.minimum(column, 15), 47),
        (bars_apart * 6 + np.minimum(misaligned, 5), 17),
        (column // 3, 15),
        (np.where(equal[:, 0], vowel.take(later) + 1, 0), len(VOWELS)),
    )
    pause = np.zeros(passage.size, np.intp)
    pause[passage.pauses()] = 1
    length = passage.bar_lengths.take(bar)
    nodes = _categories(
        (columns[Column.STRESS] * 6 + np.minimum(columns[Column.AFTER], 2) * 2 + (columns[Column.BEFORE] > 0), 17),
        (columns[Column.WEAK_CLASS], 7),
        (columns[Column.ZIPF], 15),
        (columns[Column.MANNER], 7),
        (np.where(to_end > 0, np.where(pause, 9, np.minimum(to_end, 8)), 0), 9),
        (length - to_end - 1, 5),
        (length // 2, 9),
    )
    return Graph(nodes, edges, features, earlier, later, *_neighbours(cells, band.score.size, band.width))


def ending_graph(passage: Passage, scorer: Scorer) -> Graph:
    """Bars, joined to each of the few before them and compared by how they end."""
    count, columns, lengths = len(passage.lines), passage.rows.T, passage.bar_lengths
    cells = np.flatnonzero(np.arange(END_REACH) < np.arange(count)[:, None])
    later, column = np.divmod(cells, END_REACH)
    earlier = later - column - 1

    last = passage.bar_starts[1:] - 1
    anchors = np.where((columns[Column.ANCHOR] > 0) & (columns[Column.STRESS] > 0), np.arange(passage.size), 0)
    anchor = np.maximum(np.maximum.accumulate(anchors).take(last), np.maximum(last - 3, passage.bar_starts[:-1]))
    # Compared: the last three syllables, the last stressed one with its neighbours, and that one with the last.
    own = np.array([last, anchor, last - 1, last - 2, anchor - 1, np.minimum(anchor + 1, last), last, anchor]).clip(0).T
    a, b = own.take(earlier, axis=0), own[:, [0, 1, 2, 3, 4, 5, 7, 6]].take(later, axis=0)
    nucleus, coda = passage.pair_scores(scorer, a, b)
    compared = passage.rows[:, Column.VOWEL :]
    equal = compared.take(a[:, :2], axis=0) == compared.take(b[:, :2], axis=0)
    vowel, word = columns[Column.VOWEL], columns[Column.WORD]
    parts = [nucleus * _SCALE, coda * _SCALE, equal.reshape(len(cells), 2 * compared.shape[1])]
    parts += [vowel[a[:, 2:]] == vowel[b[:, 2:]], word[a[:, 1:4]] == word[b[:, 1:4]]]
    features: Floats = np.concatenate(parts, axis=1, dtype=np.float32)

    low, high = (bound(vowel[a[:, 0]], vowel[b[:, 0]]) for bound in (np.minimum, np.maximum))
    edges = _categories(
        (column * 2 + later % 2, 2 * END_REACH - 1),
        (np.abs(lengths.take(later) - lengths.take(earlier)), 5),
        (high * (high + 1) // 2 + low, len(VOWELS) * (len(VOWELS) + 1) // 2 - 1),
    )
    # Old verse is metrical and has its own words; only there do love and prove rhyme.
    _, archaic, spoken = np.bincount(columns[Column.REGISTER], minlength=3) * 120 // (passage.size + 40)
    uneven = np.abs(lengths[2:] - lengths[:-2]).sum() * 2 // max(count - 2, 1)
    numbers = np.arange(count)
    nodes = _categories(
        (columns[Column.STRESS].take(last) * 4 + last - anchor, 11),
        (columns[Column.WEAK_CLASS].take(last), 7),
        (columns[Column.BEFORE].take(last), 3),
        (lengths // 2, 9),
        (numbers, 4),
        (numbers[::-1], 4),
        *((np.full(count, value), limit) for value, limit in ((archaic, 3), (spoken, 2), (uneven, 5))),
    )
    neighbours = _neighbours(cells + END_REACH, (count + 2) * END_REACH, END_REACH)
    return Graph(nodes, edges, features, earlier, later, *neighbours)
