"""From a method's runs of syllables to each text's rhymes and scheme."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, repeat
from operator import itemgetter
from string import ascii_uppercase
from typing import NamedTuple, TypeVar, get_args

import numpy as np

from engine.detector.groups import Groups
from engine.detector.passage import NEARBY_BARS, Passage, Run
from engine.detector.script import Script
from engine.detector.sounds import Column
from engine.phonetics.syllables import count_syllables
from engine.results import Bar, Rhyme, RhymeKind, Word
from engine.scorer import Scorer

_END_SYLLABLES = 3
_KINDS = get_args(RhymeKind)
_END, _INTERNAL, _LINK, _BRIDGE = range(4)
_Record = TypeVar("_Record", bound=tuple[object, ...])


class Detection(NamedTuple):
    script: Script
    bars: tuple[Bar, ...]
    rhymes: tuple[Rhyme, ...]
    scheme: str
    runs: list[Run]  # one for each rhyme, in the same order
    pairs: list[tuple[int, int, int]]  # for each rhymed syllable: its partner's word, its own word, its number


def _records(kind: type[_Record], *fields: Iterable[object]) -> Iterator[_Record]:
    """Named tuples from their columns, several times faster than calling the class."""
    return map(tuple.__new__, repeat(kind), zip(*fields, strict=True))


def _letters(groups: list[int]) -> str:
    """A letter for each group in order of first use; after Z, the one that has been idle longest returns."""
    letter_of = dict(zip(dict.fromkeys(groups), ascii_uppercase, strict=False))
    if len(letter_of) < len(ascii_uppercase):
        return "".join(map(letter_of.__getitem__, groups))
    idle = dict.fromkeys(ascii_uppercase, -1)  # letter to its group, longest idle first
    scheme = []
    for group in groups:
        letter = letter_of.get(group)
        if letter is None or idle[letter] != group:
            letter = letter_of[group] = next(iter(idle))
        del idle[letter]
        idle[letter] = group
        scheme.append(letter)
    return "".join(scheme)


def _bars(script: Script, lengths: list[int]) -> tuple[Bar, ...]:
    spans, limits = script.spans, list(pairwise(script.first_words))
    words = tuple(_records(Word, spans, *(map(itemgetter(field), script.sounds) for field in range(3))))
    if script.last_words != [end - 1 for _, end in limits]:
        # A closing ad-lib counts in its bar, though the detector did not hear it.
        lengths = [sum(count_syllables(word.phones) for word in words[start:end]) for start, end in limits]
    extents = [(spans[start][0], spans[end - 1][1]) for start, end in limits]
    heard = [last + 1 - start for last, (start, _) in zip(script.last_words, limits, strict=True)]
    return tuple(_records(Bar, extents, [words[start:end] for start, end in limits], lengths, script.stanzas, heard))


def _repeated_endings(passage: Passage) -> Iterator[tuple[int, int]]:
    """Nearby bars that end on the same strong word, which share a letter though they do not rhyme."""
    last = passage.last_syllables
    word = passage.columns[Column.WORD].take(last) * (passage.columns[Column.WEAK_CLASS].take(last) == 0)
    for back in range(1, NEARBY_BARS + 1):
        same = (word[back:] == word[:-back]) & (word[back:] > 0)
        same &= passage.opening_bar[back:] == passage.opening_bar[:-back]
        yield from ((bar, bar + back) for bar in same.nonzero()[0].tolist())


def assemble(passage: Passage, runs: list[Run], scorer: Scorer) -> list[Detection]:
    runs = sorted(runs, key=itemgetter(1, 0))
    table = np.fromiter(chain.from_iterable(runs), np.intp).reshape(-1, 3).T
    first, length = table[:2], table[2]  # `first` and the like have a row for each side
    last = first + length - 1
    columns, bar, to_end = passage.columns, passage.bar_of.take(first), passage.to_bar_end.take(first)

    # Every pair of syllables in the runs, in order.
    run_of = np.arange(len(runs)).repeat(length)
    within = np.arange(len(run_of)) - (length.cumsum() - length).take(run_of)
    pairs = first.take(run_of, axis=1) + within
    score = np.bincount(run_of, np.add(*passage.scores(scorer, *pairs)), len(runs)).round(2)
    rime, onset = (np.not_equal(*columns[column].take(pairs)) for column in (Column.RIME, Column.ONSET))
    to_word_ends = (columns[Column.AFTER].take(first) == length - 1).all(axis=0)
    alike = np.bincount(run_of, rime | (onset & (within > 0)), len(runs)) == 0
    perfect = np.where(to_word_ends, np.equal(*columns[Column.TAIL].take(first)), alike)

    last_word = passage.word_of.take(last)
    closes = (last_word == np.take(passage.last_words, bar)).all(axis=0)
    near_end = np.where(to_end[0] == to_end[1], _END, _LINK)
    kind = np.where(closes, _END, np.where(to_end[0] < np.maximum(length, _END_SYLLABLES), near_end, _BRIDGE))
    kind[bar[0] == bar[1]] = _INTERNAL
    start = passage.word_offsets.take(passage.word_of.take(first)) + columns[Column.START].take(first)
    end = np.maximum(passage.word_offsets.take(last_word) + columns[Column.END].take(last), start + 1)
    sides = (zip(starts, ends, strict=True) for starts, ends in zip(start.tolist(), end.tolist(), strict=True))
    kinds, own_bars = map(_KINDS.__getitem__, kind.tolist()), (bar - passage.opening_bar.take(bar)).tolist()
    rhymes = tuple(_records(Rhyme, *sides, length.tolist(), score.tolist(), kinds, perfect.tolist(), *own_bars))

    endings = Groups()
    for a, b in chain(zip(*bar[:, closes].tolist(), strict=True), _repeated_endings(passage)):
        endings.join(a, b)
    text_starts = passage.bar_starts.take([*passage.text_bars, -1])
    run_limits, pair_limits = first[1].searchsorted(text_starts), first[1].take(run_of).searchsorted(text_starts)
    words = passage.word_of.take(pairs) - np.repeat(passage.text_words, pair_limits[1:] - pair_limits[:-1])
    word_pairs = list(zip(*words.tolist(), pairs[1].tolist(), strict=True))
    lengths = passage.bar_lengths.tolist()
    detections = []
    for script, opening, own_runs, own_pairs in zip(
        passage.scripts, passage.text_bars, pairwise(run_limits.tolist()), pairwise(pair_limits.tolist()), strict=True
    ):
        closing = opening + len(script.last_words)
        scheme = _letters(list(map(endings.find, range(opening, closing))))
        bars, own = _bars(script, lengths[opening:closing]), slice(*own_runs)
        detections.append(Detection(script, bars, rhymes[own], scheme, runs[own], word_pairs[slice(*own_pairs)]))
    return detections
