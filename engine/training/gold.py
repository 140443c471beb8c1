"""Reads annotated verses: rhyme groups as in MCFlow, or an end-rhyme scheme as in the Chicago corpus."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.detector.assembly import Groups
from engine.detector.passage import Passage
from engine.limits import Refusal
from engine.results import Span
from engine.scorer import Ints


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


def label_groups(passage: Passage, groups: list[list[Span]]) -> tuple[Ints, Ints]:
    """Each syllable's group and each word's family. Whatever rhymes with nothing has a number to itself."""
    syllables, words = Groups(passage.size), Groups(len(passage.sounds))
    starts = [start for start, _ in passage.spans]
    for group in groups:
        members = []
        for start, end in group:
            word = max(bisect_right(starts, end - 1) - 1, 0)
            sound = passage.sounds[word]
            if sound.syllables:
                within = bisect_right(sound.cuts, (start + end - 1) / 2 - starts[word]) - 1
                members.append((passage.word_starts[word] + min(max(within, 0), sound.syllables - 1), word))
        for (syllable, word), (other_syllable, other_word) in zip(members, members[1:], strict=False):
            syllables.join(syllable, other_syllable)
            words.join(word, other_word)
    return (
        np.array([*map(syllables.find, range(passage.size))]),
        np.array([*map(words.find, range(len(passage.sounds)))]),
    )
