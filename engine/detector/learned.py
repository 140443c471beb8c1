"""The learned detector: two networks weigh the candidates, which are clustered and merged into whole rhymes."""

import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data import DATA
from engine.detector.clustering import LIKELY, Pair, cluster
from engine.detector.graphs import ending_graph, syllable_graph, within_first
from engine.detector.merging import Merger
from engine.detector.network import SYLLABLE_HEAD, WORD_HEAD, Operations, Weights, forward
from engine.detector.passage import NEARBY_BARS, Passage, Run
from engine.detector.sounds import Column
from engine.scorer import Floats, Ints, Scorer

WEIGHTS_FILE = DATA / "detector.npy"
_HEARD = -3.0  # logits: a less likely pair counts as no rhyme at all
_IN_RHYME = -1.4  # a pair of syllables this likely may lengthen a rhyme
_ENDING_CAUTION = 0.7  # a wrong letter is worse than a missed one
_SURE = 1.8
_IN_STEP = 2.0  # log-odds added to two syllables that are equally far from the ends of their bars
_MOST_PARTNERS = 4  # earlier words weighed for one word, the nearest first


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


def _plain_rhymes(passage: Passage, bars: Ints) -> NDArray[np.bool_]:
    """Nearby endings that rhyme perfectly, which no network may talk us out of."""
    anchors = passage.last_word_anchors.take(bars)
    tail, word, stress = (passage.columns[column].take(anchors) for column in (Column.TAIL, Column.WORD, Column.STRESS))
    near = bars[1] - bars[0] <= NEARBY_BARS
    return near & np.equal(*tail) & np.not_equal(*word) & np.logical_or(*stress)  # type: ignore[no-any-return]


def _ending_syllables(passage: Passage, bars: Ints, scorer: Scorer) -> Ints:
    """Where two bars' last words meet: at their last stresses or their last syllables, whichever sounds closest."""
    last, anchor = passage.last_syllables, passage.last_word_anchors
    a, b = (
        np.array([anchor, last, anchor, last]).take(bars[0], 1),
        np.array([anchor, last, last, anchor]).take(bars[1], 1),
    )
    nucleus, coda = passage.scores(scorer, a, b)
    scores = nucleus + coda / 2
    scores[0] += _IN_STEP * (a[1] - a[0] == b[1] - b[0])
    scores[1] += _IN_STEP / 2
    best = scores.argmax(axis=0), np.arange(bars.shape[1])
    return np.array([a[best], b[best]])


def _only_a_suffix(passage: Passage, pairs: Ints, scorer: Scorer) -> NDArray[np.bool_]:
    """Such as running and sleeping: weak endings straight after two stresses that sound nothing alike."""
    columns = passage.columns
    trailing = (columns[Column.STRESS] == 0) & (columns[Column.BEFORE] > 0) & (columns[Column.AFTER] == 0)
    trailing[1:] &= columns[Column.STRESS, :-1] > 0
    unlike = passage.scores(scorer, *(pairs - 1))[0] < 0.5
    return np.logical_and(*trailing.take(pairs)) & unlike  # type: ignore[no-any-return]


class _Candidates(NamedTuple):
    """Pairs of words, each with the two syllables at which they match best."""

    words: Ints
    syllables: Ints
    chances: Floats
    closing: NDArray[np.bool_]  # both words end their bars


def _candidates(
    passage: Passage, scorer: Scorer, links: Ints, logits: Floats, bars: Ints, bar_logits: Floats
) -> _Candidates:
    """`links` and `bars` are the ends of the two graphs' edges. Between two last words, the ending graph decides."""
    inner = ((logits[:, WORD_HEAD] > _HEARD) & ~np.logical_and(*passage.in_last_word.take(links))).nonzero()[0]
    bar_logits = np.where(_plain_rhymes(passage, bars), bar_logits.clip(_SURE), bar_logits - _ENDING_CAUTION)
    final = (bar_logits > _HEARD).nonzero()[0]
    syllables = np.concatenate([_ending_syllables(passage, bars.take(final, 1), scorer), links.take(inner, 1)], axis=1)
    odds = np.concatenate([bar_logits.take(final), logits[:, WORD_HEAD].take(inner)])
    chances = np.where(_only_a_suffix(passage, syllables, scorer), 0, 1 / (1 + np.exp(-odds)))
    fit = np.concatenate([bar_logits.take(final), logits[:, SYLLABLE_HEAD].take(inner)])

    words = passage.word_of.take(syllables)
    key = words[1] * len(passage.sounds) - words[0]
    order = np.lexsort((-fit, key))
    first = within_first(key.take(order), 1).nonzero()[0]
    best, likeliest = order.take(first), np.maximum.reduceat(chances.take(order), first)
    kept = within_first(words[1].take(best), _MOST_PARTNERS) | (best < len(final))
    best = best.compress(kept)
    return _Candidates(words.take(best, 1), syllables.take(best, 1), likeliest.compress(kept), best < len(final))


def _runs(passage: Passage, candidates: _Candidates, rhyming: Ints) -> list[Run]:
    words, syllables, chances, closing = candidates
    pairs: list[Pair] = list(zip(*words.tolist(), strict=True))
    likely = (chances > LIKELY).nonzero()[0]
    proposals = map(pairs.__getitem__, likely.take((-chances.take(likely)).argsort(kind="stable")).tolist())
    bar_of = passage.bar_of.take(passage.word_starts[:-1]).tolist()
    families = cluster(proposals, dict(zip(pairs, chances.tolist(), strict=True)), bar_of, set(passage.last_words))

    # Each word is tied to its family through the nearest member, endings first.
    order = likely.take(np.lexsort(((words[1] - words[0]).take(likely), ~closing.take(likely))))
    merger = Merger(passage, families, rhyming)
    for a, b, closes in zip(*syllables.take(order, 1).tolist(), closing.take(order).tolist(), strict=True):
        merger.add(a, b, closes)
    return merger.runs


def decide(passage: Passage, scorer: Scorer, model: Model) -> list[Run]:
    operations = Operations()
    links = syllable_graph(passage, scorer)
    logits = forward(model.links, links, operations)[1]
    endings = ending_graph(passage, scorer, links, logits[:, WORD_HEAD])
    bar_logits = forward(model.endings, endings, operations)[1][:, WORD_HEAD]
    candidates = _candidates(passage, scorer, links.ends, logits, endings.ends, bar_logits)
    return _runs(passage, candidates, links.ends.compress(logits[:, SYLLABLE_HEAD] > _IN_RHYME, 1))
