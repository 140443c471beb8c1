"""Trains the learned detector. Large networks learn the annotations, and the small one that ships learns from them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from random import Random

import numpy as np
import torch

from engine.detector.graphs import ending_graph, syllable_graph
from engine.detector.learned import Model
from engine.detector.network import SYLLABLE_HEAD, WORD_HEAD, Weights
from engine.detector.sounds import Ear
from engine.limits import Refusal
from engine.training.augmentation import excerpts, in_batches, unlabelled_verses, unrhymed_verses, variations
from engine.training.fitting import Batch, Design, fit, on_device, per_pair, predict, tensor
from engine.training.gold import Annotated, label_groups, passage_of

TEACHERS = 4
# For each graph, the design of a teacher and then of the network that ships.
LINKS = (
    Design(64, 16, 32, rounds=3, first_window=5, window=5, dropout=0.33, cut_off=-5.5, steps=1100),
    Design(32, 8, 16, rounds=2, first_window=5, window=5, dropout=0, cut_off=-3.6, steps=3500),
)
ENDINGS = (
    Design(48, 16, 32, rounds=3, first_window=3, window=1, dropout=0.25, cut_off=-6.0, steps=1000),
    Design(24, 8, 16, rounds=2, first_window=3, window=1, dropout=0, cut_off=-4.0, steps=2500),
)
STEPS = sum(TEACHERS * teacher.steps + pupil.steps for teacher, pupil in (LINKS, ENDINGS))
_RAP_WEIGHT = 3.0  # against poetry, for endings


def _link_batch(verses: list[Annotated], ear: Ear) -> Batch:
    passage = passage_of(verses, ear)
    graph = syllable_graph(passage, ear.scorer)
    group, family = label_groups(passage, verses)
    words = passage.word_of[graph.ends]
    _, first, pair = np.unique(words[0] * len(family) + words[1], return_index=True, return_inverse=True)
    targets = np.equal(*family[words[:, first]]), np.equal(*group[graph.ends])
    return Batch(on_device(graph), tensor(pair), *map(tensor, targets))


def _taught(batch: Batch, teachers: list[Weights]) -> Batch:
    logits = torch.stack([predict(teacher, batch.graph) for teacher in teachers])
    by_pair = torch.stack([per_pair(own[:, WORD_HEAD], batch.pair)[: len(batch.pair_target)] for own in logits])
    return batch._replace(
        pair_target=by_pair.sigmoid().mean(0),
        edge_target=None if batch.edge_target is None else logits[..., SYLLABLE_HEAD].sigmoid().mean(0),
    )


def _ending_batch(verses: list[Annotated], ear: Ear, links: Weights) -> Batch:
    passage = passage_of(verses, ear)
    syllables = syllable_graph(passage, ear.scorer)
    logits = predict(links, on_device(syllables))[:, WORD_HEAD].cpu().numpy()
    graph = ending_graph(passage, ear.scorer, syllables, logits)
    family = label_groups(passage, verses)[1][passage.last_words]
    is_rap = np.isin(
        passage.opening_bar, [bar for bar, v in zip(passage.text_bars, verses, strict=True) if not v.scheme]
    )
    weight = np.where(is_rap[graph.ends[1]], _RAP_WEIGHT, 1.0)
    pairs = tensor(np.arange(len(weight)))
    return Batch(on_device(graph), pairs, tensor(np.equal(*family[graph.ends])), None, tensor(weight))


def _distil(
    designs: tuple[Design, Design],
    annotated: list[Batch],
    lessons: Iterable[Batch],
    seed: int,
    on_step: Callable[[], None],
) -> Weights:
    teachers = [fit(designs[0], annotated, seed + number, on_step) for number in range(TEACHERS)]
    return fit(designs[1], [_taught(batch, teachers) for batch in lessons], seed, on_step)


def train_detector(verses: Sequence[Annotated], ear: Ear, on_step: Callable[[], None], seed: int = 0) -> Model:
    """`on_step` is called STEPS times."""
    rng = Random(seed)
    rap, poems = [verse for verse in verses if not verse.scheme], [verse for verse in verses if verse.scheme]
    if not rap:
        raise Refusal("No verse has its rhymes marked: give at least one file with syllable_groups.")
    unlabelled = list(in_batches(unlabelled_verses(rap, poems, rng), 400, rng))
    marked = [_link_batch(batch, ear) for batch in in_batches(variations(rap, 5, rng), 150, rng)]
    links = _distil(LINKS, marked, chain(marked[::3], (_link_batch(batch, ear) for batch in unlabelled)), seed, on_step)

    schemes = [*variations(rap, 3, rng), *poems, *poems, *excerpts(poems[::3], rng), *unrhymed_verses(rap, ear, rng)]
    marked = [_ending_batch(batch, ear, links) for batch in in_batches(schemes, 350, rng)]
    lessons = chain(marked[::2], (_ending_batch(batch, ear, links) for batch in unlabelled[::2]))
    return Model(links, _distil(ENDINGS, marked, lessons, seed, on_step))
