"""Reads annotated verses: rhyme groups as in MCFlow, or an end-rhyme scheme as in the Chicago corpus."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from engine.detector.groups import Groups
from engine.detector.passage import Passage
from engine.detector.script import sound_out
from engine.detector.sounds import Column, Ear
from engine.limits import Refusal
from engine.results import Span
from engine.scorer import Ints
from engine.text.reader import read_text


class Annotated(NamedTuple):
    artist: str
    text: str
    groups: list[list[Span]] | None  # syllables that rhyme with each other
    scheme: str | None

    def excerpt(self, first: int, count: int) -> "Annotated":
        """A few of the verse's lines."""
        lines = self.text.split("\n")
        start = sum(len(line) + 1 for line in lines[:first])
        text = "\n".join(lines[first : first + count])
        groups = self.groups and [
            [(a - start, b - start) for a, b in group if 0 <= a - start < len(text)] for group in self.groups
        ]
        return Annotated(self.artist, text, groups, self.scheme and self.scheme[first : first + count])

    def rebroken(self, rng: Random) -> "Annotated":
        """With lines joined as people type them: MCFlow breaks a line at every pause."""
        longest, comma = rng.choice([40, 55, 70]), rng.random()
        first, *lines = self.text.split("\n")
        text, width = first, len(first)
        for line in lines:
            joined = width + len(line) < longest and rng.random() < 0.7
            text += ("\n" if not joined else "," if rng.random() < comma else " ") + line
            width = len(line) + width * joined
        return self._replace(text=text)


def read_annotated(paths: Iterable[Path]) -> list[Annotated]:
    verses = []
    for path in paths:
        try:
            for record in map(json.loads, filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines())):
                groups = None if "scheme" in record else record["syllable_groups"]
                verses.append(Annotated(record["artist"], record["text"], groups, record.get("scheme")))
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise Refusal(
                f"Cannot read {path}: each line needs artist, text, and syllable_groups or scheme."
            ) from error
    return verses


def passage_of(verses: Iterable[Annotated], ear: Ear) -> Passage:
    return Passage([sound_out(read_text(verse.text), ear) for verse in verses])


def label_groups(passage: Passage, verses: Sequence[Annotated]) -> tuple[Ints, Ints]:
    """Each syllable's group and each word's family. Whatever rhymes with nothing has a number to itself."""
    syllables, words = Groups(), Groups()
    word_of = passage.word_of.tolist()
    ends = (passage.word_offsets[passage.word_of] + passage.columns[Column.END]).tolist()
    for verse, script, bar in zip(verses, passage.scripts, passage.text_bars, strict=True):
        first, last = passage.bar_starts[[bar, bar + len(script.last_words)]].tolist()
        for group in verse.groups or ():
            members = [bisect_right(ends, (start + end - 1) / 2, first, last - 1) for start, end in group]
            for one, other in pairwise(members):
                syllables.join(one, other)
                words.join(word_of[one], word_of[other])
        latest: dict[str, int] = {}
        for letter, word in zip(verse.scheme or "", passage.last_words[bar:], strict=False):
            words.join(latest.setdefault(letter, word), word)
    return np.array([*map(syllables.find, range(passage.size))]), np.array(
        [*map(words.find, range(len(passage.sounds)))]
    )
