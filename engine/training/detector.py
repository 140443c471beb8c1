"""Trains the learned detector. Large networks learn the annotations, and the small one that ships learns from them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from random import Random
from string import ascii_uppercase

import numpy as np
import torch

from engine.detector.graphs import ending_graph, syllable_graph
from engine.detector.learned import Model
from engine.detector.network import SYLLABLE_HEAD, WORD_HEAD, Weights
from engine.detector.sounds import Ear
from engine.generator.corpus import read_corpus
from engine.limits import Refusal
from engine.text.reader import read_text, tokens_of
from engine.training.fitting import Batch, Design, fit, on_device, per_pair, predict, tensor
from engine.training.gold import Annotated, label_groups, passage_of

TEACHERS = 4
TEACHER = Design(64, 16, 32, rounds=3, first_window=5, window=5, dropout=0.33, cut_off=-5.5, steps=1100)
LINKS = Design(32, 8, 16, rounds=2, first_window=5, window=5, dropout=0, cut_off=-3.6, steps=3500)
ENDINGS = Design(24, 8, 16, rounds=2, first_window=3, window=1, dropout=0.1, cut_off=-4.0, steps=1300)
STEPS = TEACHERS * TEACHER.steps + LINKS.steps + ENDINGS.steps
_UNRHYMED_TEXTS = 2000
_RAP_WEIGHT = 2.0  # against poetry, for endings


def _in_batches(verses: Sequence[Annotated], bars: int, rng: Random) -> Iterator[list[Annotated]]:
    batch: list[Annotated] = []
    for verse in rng.sample(verses, len(verses)):
        batch.append(verse)
        if sum(verse.text.count("\n") + 1 for verse in batch) >= bars:
            yield batch
            batch = []
    if batch:
        yield batch


def _excerpts(verses: Sequence[Annotated], rng: Random) -> list[Annotated]:
    """A few lines of each verse, so that a couplet on its own is nothing new."""
    sizes = ((verse, verse.text.count("\n") + 1, rng.choice([2, 2, 3, 4, 4, 6, 8])) for verse in verses)
    return [verse.excerpt(rng.randrange(lines - size + 1), size) for verse, lines, size in sizes if lines >= size]


def _variations(rap: Sequence[Annotated], times: int, rng: Random) -> list[Annotated]:
    rebroken = [verse.rebroken(rng) for verse in list(rap) * times]
    return [*list(rap) * times, *rebroken, *_excerpts([*list(rap) * times, *rebroken], rng)]


def _unlabelled(rap: Sequence[Annotated], poems: Sequence[Annotated], rng: Random) -> list[Annotated]:
    """Text for the teachers to label: our corpus, whole and broken at its commas, poems, and rap out of order."""
    corpus = ["\n".join(verse.bars) for verse in read_corpus()]
    texts = [*corpus, *(re.sub(", ", "\n", text) for text in corpus), *(poem.text for poem in poems[::4])]
    for verse in list(rap) * 8:
        lines = verse.text.split("\n")
        lines = [line for _, line in sorted((at + rng.gauss(0, 1.5), line) for at, line in enumerate(lines))]
        texts.append(
            verse._replace(text="\n".join(lines)).rebroken(rng).text if rng.random() < 0.4 else "\n".join(lines)
        )
    verses = [Annotated("", text, None, None) for text in texts]
    return verses + _excerpts(verses, rng)


def _unrhymed(lines: list[str], ear: Ear, count: int, rng: Random) -> list[Annotated]:
    """Short texts whose endings all differ in their stressed vowel, though many are spelled alike.

    Annotated verses nearly always rhyme, so they alone would teach that any two bars do.
    """
    endings = {line: ear.hear(tokens[-1]) for line in lines if (tokens := tokens_of(line))}
    lines = [line for line, sound in endings.items() if sound.vowels]
    spelled_alike = defaultdict(list)
    for line in lines:
        spelled_alike[endings[line].spelling[-3:]].append(line)
    texts = []
    for first in rng.choices(lines, k=count):
        drawn = [first, *rng.choices(spelled_alike[endings[first].spelling[-3:]], k=3), *rng.choices(lines, k=4)]
        by_vowel = {endings[line].vowels[0].replace("AO", "AA"): line for line in reversed(drawn)}
        kept = [line for line in drawn if by_vowel.pop(endings[line].vowels[0].replace("AO", "AA"), None)]
        kept = kept[: rng.choice([2, 2, 3, 4, 6])]
        texts.append(Annotated("", "\n".join(kept), None, ascii_uppercase[: len(kept)]))
    return texts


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
        edge_target=logits[..., SYLLABLE_HEAD].sigmoid().mean(0),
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


def _readable(verses: Sequence[Annotated]) -> list[Annotated]:
    """Those whose every line is read as one bar, so that a scheme's letters line up."""

    def bars(verse: Annotated) -> int:
        try:
            return len(read_text(verse.text).stanzas)
        except Refusal:
            return 0

    return [verse for verse in verses if (count := bars(verse)) and count == len(verse.scheme or "x" * count)]


def train_detector(verses: Sequence[Annotated], ear: Ear, on_step: Callable[[], None], seed: int = 0) -> Model:
    """`on_step` is called STEPS times."""
    rng = Random(seed)
    rap, poems = [verse for verse in verses if not verse.scheme], [verse for verse in verses if verse.scheme]
    if not rap:
        raise Refusal("No verse has its rhymes marked: give at least one file with syllable_groups.")
    annotated = [_link_batch(batch, ear) for batch in _in_batches(_readable(_variations(rap, 5, rng)), 150, rng)]
    teachers = [fit(TEACHER, annotated, seed + number, on_step) for number in range(TEACHERS)]
    others = (_link_batch(batch, ear) for batch in _in_batches(_readable(_unlabelled(rap, poems, rng)), 400, rng))
    links = fit(LINKS, [_taught(batch, teachers) for batch in chain(annotated[::3], others)], seed, on_step)

    modern = [bar for verse in read_corpus() for bar in verse.bars] + [x for v in rap for x in v.text.split("\n")]
    unrhymed = _unrhymed(modern, ear, _UNRHYMED_TEXTS, rng)
    schemes = _readable([*_variations(rap, 3, rng), *poems, *poems, *_excerpts(poems[::3], rng), *unrhymed])
    endings = fit(
        ENDINGS, [_ending_batch(batch, ear, links) for batch in _in_batches(schemes, 350, rng)], seed, on_step
    )
    return Model(links, endings)
