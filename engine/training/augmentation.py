"""More texts to train the detector on, made from the annotated verses and our own corpus."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from string import ascii_uppercase

from engine.detector.sounds import Ear
from engine.generator.corpus import read_corpus
from engine.limits import Refusal
from engine.text.reader import read_text, tokens_of
from engine.training.gold import Annotated

_UNRHYMED_TEXTS = 2000


def _readable(verses: Sequence[Annotated]) -> list[Annotated]:
    """Those whose every line is read as one bar, so that a scheme's letters line up."""

    def bars(verse: Annotated) -> int:
        try:
            return len(read_text(verse.text).stanzas)
        except Refusal:
            return 0

    return [verse for verse in verses if (count := bars(verse)) and count == len(verse.scheme or "x" * count)]


def in_batches(verses: Sequence[Annotated], bars: int, rng: Random) -> Iterator[list[Annotated]]:
    batch: list[Annotated] = []
    verses = _readable(verses)
    for verse in rng.sample(verses, len(verses)):
        batch.append(verse)
        if sum(verse.text.count("\n") + 1 for verse in batch) >= bars:
            yield batch
            batch = []
    if batch:
        yield batch


def excerpts(verses: Sequence[Annotated], rng: Random) -> list[Annotated]:
    """A few lines of each verse, so that a couplet on its own is nothing new."""
    sizes = ((verse, verse.text.count("\n") + 1, rng.choice([2, 2, 3, 4, 4, 6, 8])) for verse in verses)
    return [verse.excerpt(rng.randrange(lines - size + 1), size) for verse, lines, size in sizes if lines >= size]


def variations(rap: Sequence[Annotated], times: int, rng: Random) -> list[Annotated]:
    rebroken = [verse.rebroken(rng) for verse in list(rap) * times]
    return [*list(rap) * times, *rebroken, *excerpts([*list(rap) * times, *rebroken], rng)]


def unlabelled_verses(rap: Sequence[Annotated], poems: Sequence[Annotated], rng: Random) -> list[Annotated]:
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
    return verses + excerpts(verses, rng)


def unrhymed_verses(rap: Sequence[Annotated], ear: Ear, rng: Random) -> list[Annotated]:
    """Short texts whose endings all differ in their stressed vowel, though many are spelled alike.

    Annotated verses nearly always rhyme, so they alone would teach that any two bars do.
    """
    lines = [bar for verse in read_corpus() for bar in verse.bars] + [x for v in rap for x in v.text.split("\n")]
    endings = {line: ear.hear(tokens[-1]) for line in lines if (tokens := tokens_of(line))}
    lines = [line for line, sound in endings.items() if sound.vowels]
    spelled_alike = defaultdict(list)
    for line in lines:
        spelled_alike[endings[line].spelling[-3:]].append(line)
    texts = []
    for first in rng.choices(lines, k=_UNRHYMED_TEXTS):
        drawn = [first, *rng.choices(spelled_alike[endings[first].spelling[-3:]], k=3), *rng.choices(lines, k=4)]
        by_vowel = {endings[line].vowels[0].replace("AO", "AA"): line for line in reversed(drawn)}
        kept = [line for line in drawn if by_vowel.pop(endings[line].vowels[0].replace("AO", "AA"), None)]
        kept = kept[: rng.choice([2, 2, 3, 4, 6])]
        texts.append(Annotated("", "\n".join(kept), None, ascii_uppercase[: len(kept)]))
    return texts
