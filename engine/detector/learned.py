"""The learned detector: two networks weigh the candidates, which are clustered and merged into whole rhymes."""

import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data import DATA
from engine.detector.clustering import LIKELY, Pair, cluster
from engine.detector.graphs import ending_anchors, ending_graph, syllable_graph
from engine.detector.groups import Groups
from engine.detector.network import SYLLABLE_HEAD, WORD_HEAD, Operations, Weights, forward
from engine.detector.passage import NEARBY_BARS, Passage, Run
from engine.detector.sounds import Column
from engine.scorer import Floats, Ints, Scorer

WEIGHTS_FILE = DATA / "detector.npy"
_HEARD = -3.0  # logits: a less likely pair counts as no rhyme at all
_IN_RHYME = -1.4  # a pair of syllables this likely may lengthen a rhyme
_ENDING_CAUTION = 0.7  # a wrong letter is worse than a missed one
_SURE = 2.5
_LONGEST = 12  # syllables


class Model(NamedTuple):
    links: Weights  # over the syllable graph
    endings: Weights  # over the ending graph

    @classmethod
    def load(cls, path: Path = WEIGHTS_FILE) -> "Model":
        record = np.load(path)
        names = record.dtype.names
        return cls(
            *({n.removeprefix(f"{part}."): record[n] for n in names if n.startswith(part)} for part in cls._fields)
        )

    def save(self, path: Path = WEIGHTS_FILE) -> None:
        """As one record with a field for each array, which loads faster than an archive."""
        arrays = {
            f"{part}.{name}": array for part, weights in self._asdict().items() for name, array in weights.items()
        }
        np.save(path, np.array(tuple(arrays.values()), [(name, "<f4", a.shape) for name, a in arrays.items()]))

    def checksum(self, start: int) -> int:
        return zlib.crc32(b"".join(array.tobytes() for weights in self for array in weights.values()), start)


class _Merger:
    """Grows each link between two words of a family into the whole rhyme around it."""

    def __init__(self, passage: Passage, families: dict[int, list[int]], rhyming: set[Pair]) -> None:
        self._families, self._rhyming = families, rhyming
        self._word_of, self._bar_of = passage.word_of.tolist(), passage.bar_of.tolist()
        self._stress, self._vowel, self._sound = passage.columns[
            [Column.STRESS, Column.SPOKEN_VOWEL, Column.WORD]
        ].tolist()
        self._linked = Groups()
        self.runs: list[Run] = []

    def _extend(self, a: int, b: int, step: int, room: int) -> int:
        """How many more pairs of syllables the rhyme takes in one direction. It may skip one without stress."""
        word_of, bar_of, stress, families = self._word_of, self._bar_of, self._stress, self._families
        taken = tried = 0
        while tried < room and tried - taken < 2:
            tried += 1
            x, y = a + step * tried, b + step * tried
            if bar_of[x] != bar_of[a] or bar_of[y] != bar_of[b]:
                break
            one, other = word_of[x], word_of[y]
            if one == word_of[x - step] and other == word_of[y - step] and tried - taken == 1:
                if (
                    self._vowel[x] == self._vowel[y]
                    or (step > 0 and not stress[x] + stress[y])
                    or (x, y) in self._rhyming
                ):
                    taken = tried
                    continue
            elif (x, y) in self._rhyming and families.get(one, ()) is families.get(other):
                taken = tried
                continue
            if stress[x] == 1 and stress[y] == 1:
                break
        return taken

    def add(self, a: int, b: int, closes: bool) -> None:
        """Make a rhyme around these two syllables, unless earlier ones already join their words.

        A mere repeat is no rhyme, and nor is one with no stress in it, unless it `closes` two bars.
        """
        word_of, stress, sound = self._word_of, self._stress, self._sound
        if self._linked.find(word_of[a]) == self._linked.find(word_of[b]):
            return
        room = min(b - a, _LONGEST) - 1
        after = self._extend(a, b, 1, room)
        before = self._extend(a, b, -1, room - after)
        while before and not stress[a - before] and not stress[b - before]:
            before -= 1
        offsets = range(-before, after + 1)
        pairs = [(a + at, b + at) for at in offsets]
        repeats = all(sound[x] == sound[y] for x, y in pairs)
        if not repeats and (closes or any(stress[x] or stress[y] for x, y in pairs)):
            for x, y in pairs:
                self._linked.join(word_of[x], word_of[y])
            self.runs.append(Run(a - before, b - before, len(offsets)))


def _last_word_anchors(passage: Passage) -> Ints:
    return np.maximum(ending_anchors(passage), passage.word_starts.take(passage.last_words))


def _plain_rhymes(passage: Passage, bars: Ints) -> NDArray[np.bool_]:
    """Nearby endings that rhyme perfectly, which no network may talk us out of."""
    anchors = _last_word_anchors(passage).take(bars)
    tail, word, stress = (passage.columns[column].take(anchors) for column in (Column.TAIL, Column.WORD, Column.STRESS))
    near = bars[1] - bars[0] <= NEARBY_BARS
    return near & np.equal(*tail) & np.not_equal(*word) & np.logical_or(*stress)  # type: ignore[no-any-return]


def _ending_syllables(passage: Passage, bars: Ints, scorer: Scorer) -> Ints:
    """Where two bars' last words meet: at their last stresses or their last syllables, whichever sounds closest."""
    last = passage.bar_starts[1:] - 1
    anchor = _last_word_anchors(passage)
    a, b = (
        np.array([anchor, last, anchor, last]).take(bars[0], 1),
        np.array([anchor, last, last, anchor]).take(bars[1], 1),
    )
    nucleus, coda = passage.scores(scorer, a, b)
    scores = nucleus + coda / 2
    scores[0] += 2
    best = scores.argmax(axis=0), np.arange(bars.shape[1])
    return np.array([a[best], b[best]])


def _only_a_suffix(passage: Passage, pairs: Ints, scorer: Scorer) -> NDArray[np.bool_]:
    """Such as running and sleeping: weak endings straight after two stresses that sound nothing alike."""
    columns = passage.columns
    trailing = (columns[Column.STRESS] == 0) & (columns[Column.BEFORE] > 0) & (columns[Column.AFTER] == 0)
    trailing[1:] &= columns[Column.STRESS, :-1] > 0
    unlike = passage.scores(scorer, *(pairs - 1))[0] < 0.5
    return np.logical_and(*trailing.take(pairs)) & unlike  # type: ignore[no-any-return]


def _pairs(ends: Ints) -> list[Pair]:
    return list(zip(*ends.tolist(), strict=True))


def decode(passage: Passage, scorer: Scorer, links: Ints, logits: Floats, bars: Ints, bar_logits: Floats) -> list[Run]:
    """`links` and `bars` are the ends of the two graphs' edges. Between two last words, the ending graph decides."""
    in_last_word = passage.to_bar_end == passage.columns[Column.AFTER]
    inner = np.flatnonzero((logits[:, WORD_HEAD] > _HEARD) & ~np.logical_and(*in_last_word.take(links)))
    bar_logits = np.where(_plain_rhymes(passage, bars), np.maximum(bar_logits, _SURE), bar_logits)
    final = np.flatnonzero(bar_logits > _HEARD + _ENDING_CAUTION)
    syllables = np.concatenate([_ending_syllables(passage, bars.take(final, 1), scorer), links.take(inner, 1)], axis=1)
    odds = np.concatenate([bar_logits.take(final) - _ENDING_CAUTION, logits[:, WORD_HEAD].take(inner)])
    chances = np.where(_only_a_suffix(passage, syllables, scorer), 0, 1 / (1 + np.exp(-odds)))
    words = passage.word_of.take(syllables)

    rising = chances.argsort(kind="stable")
    pairs = _pairs(words.take(rising, 1))
    chance = dict(zip(pairs, chances.take(rising).tolist(), strict=True))
    proposals = pairs[len(pairs) - np.count_nonzero(chances > LIKELY) :][::-1]
    bar_of_word = passage.bar_of.take(passage.word_starts[:-1]).tolist()
    endings = set(passage.last_words)
    families = cluster(proposals, chance, bar_of_word, endings)

    # Each word is tied to its family through the nearest member: endings first, and two words at their best syllables.
    fit = np.concatenate([np.zeros(len(final)), -logits[:, SYLLABLE_HEAD].take(inner)])
    likely = np.flatnonzero(chances > LIKELY)
    order = likely.take(np.lexsort((fit.take(likely), -np.subtract(*words.take(likely, 1)), likely >= len(final))))
    merger = _Merger(passage, families, set(_pairs(links.compress(logits[:, SYLLABLE_HEAD] > _IN_RHYME, 1))))
    for one, other, a, b in zip(*words.take(order, 1).tolist(), *syllables.take(order, 1).tolist(), strict=True):
        if families.get(one, ()) is families.get(other):
            merger.add(a, b, one in endings and other in endings)
    return merger.runs


def decide(passage: Passage, scorer: Scorer, model: Model) -> list[Run]:
    operations = Operations()
    links = syllable_graph(passage, scorer)
    logits = forward(model.links, links, operations)[1]
    endings = ending_graph(passage, scorer, links, logits[:, WORD_HEAD])
    bar_logits = forward(model.endings, endings, operations)[1][:, WORD_HEAD]
    return decode(passage, scorer, links.ends, logits, endings.ends, bar_logits)
