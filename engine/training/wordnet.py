"""What we take from WordNet: set phrases for the rhymebook, and synonyms for coaching."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from data import DATA
from engine.limits import Refusal
from engine.phonetics.lexicon import Lexicon
from engine.text.offensive import is_profane, is_sexual, is_slur

_PARTS = ("noun", "verb", "adj", "adv")
_LABELS = ("05", "18", "20")  # the files of animals, people and plants: mostly species and labels
_MAIN_SENSE = 0.3  # of a word's uses
_SYNONYM_ZIPF = 3.2


class Synset(NamedTuple):
    key: tuple[str, str]  # part of speech and offset
    file: str
    words: list[str]
    similar: list[tuple[str, str]]  # adjectives only


def _lines(path: Path) -> Iterator[str]:
    try:
        return (line for line in path.read_text(encoding="latin-1").splitlines() if not line.startswith(" "))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: point to WordNet's database files.") from error


def _synsets(folder: Path) -> Iterator[Synset]:
    """Less those marked as slang, dated or offensive."""
    for part in _PARTS:
        for line in _lines(folder / f"data.{part}"):
            if not re.search(r" ;u |offensive|derogatory|sexual|racial|race\b", line):
                offset, file, _, count, *rest = line.split()
                words = [re.sub(r"\(\w+\)", "", word).replace("_", " ") for word in rest[: 2 * int(count, 16) : 2]]
                yield Synset((part, offset), file, words, [(part, found) for found in re.findall(r" & (\d{8})", line)])


def set_phrases(folder: Path) -> set[str]:
    words = (word for synset in _synsets(folder) if synset.file not in _LABELS for word in synset.words)
    return {word for word in words if re.fullmatch("[a-z]+( [a-z]+){1,2}", word)}


def _main_senses(folder: Path) -> dict[str, set[tuple[str, str]]]:
    """For each word, the senses that take a good share of its tagged uses."""
    uses: dict[str, Counter[tuple[str, int]]] = defaultdict(Counter)
    for key, rank, count in map(str.split, _lines(folder / "cntlist.rev")):
        word, _, kind = key.partition("%")
        uses[word][(*_PARTS, "adj")[int(kind[0]) - 1], int(rank) - 1] += int(count)
    senses: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for part in _PARTS:
        for word, _, count, *rest in map(str.split, _lines(folder / f"index.{part}")):
            for number, offset in enumerate(rest[-int(count) :]):
                if uses[word][part, number] >= _MAIN_SENSE * uses[word].total() and (uses[word] or not number):
                    senses[word].add((part, offset))
    return senses


def build_synonyms(folder: Path, lexicon: Lexicon) -> None:
    """Everyday words that share a main sense, or whose main senses are similar adjectives."""
    synsets, senses = {synset.key: synset for synset in _synsets(folder)}, _main_senses(folder)

    def members(key: tuple[str, str]) -> Iterator[str]:
        for word in synsets[key].words if key in synsets else ():
            decent = not (is_slur(word) or is_profane(word) or is_sexual(word))
            if (
                word.isalpha()
                and len(word) > 2
                and key in senses[word]
                and lexicon.zipf(word) >= _SYNONYM_ZIPF
                and decent
            ):
                yield word

    synonyms: dict[str, set[str]] = defaultdict(set)
    for key, synset in synsets.items():
        for word in members(key):
            synonyms[word].update(other for near in (key, *synset.similar) for other in members(near) if other != word)
    rows = (f"{word} {' '.join(sorted(others))}\n" for word, others in sorted(synonyms.items()) if others)
    (DATA / "synonyms.txt").write_text("".join(rows), encoding="utf-8", newline="\n")
