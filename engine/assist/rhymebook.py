"""The words and phrases that can be suggested, as arrays of how each one ends."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from data import DATA
from engine.detector.sounds import Column, Sound
from engine.phonetics.syllables import perfect_key

DEPTH = 5  # syllables compared, from the end
BOOK_FILE = DATA / "rhymebook.npz"
PRIORS = (
    "zipf",
    "zipf_squared",
    "corpus_uses",
    "corpus_endings",
    "weak",
    "syllables",
    "phrase",
    "name",
    "rap",
    "rap_form",
)
_WEIGHTS = ("from_sounds", "from_priors", "bias", "output")


class Endings(NamedTuple):
    """The last axis of each array runs over entries; `[k]` of a table is the k-th syllable from the end."""

    nucleus: NDArray[np.int16]  # tables
    coda: NDArray[np.int16]
    vowel: NDArray[np.int8]  # as spoken; -1 before the start
    stress: NDArray[np.int8]
    syllables: NDArray[np.int8]
    anchor: NDArray[np.int8]  # the last stressed syllable, from the end
    opening: NDArray[np.int8]  # the first stressed syllable, from the end
    onset: NDArray[np.int32]  # of the anchor
    rhyme: NDArray[np.int32]  # equal for perfect rhymes
    last_word: NDArray[np.int32]  # by sound

    def pick(self, numbers: NDArray[np.intp]) -> "Endings":
        return Endings._make(field.take(numbers, axis=-1) for field in self)


def _describe(sounds: Sequence[Sound]) -> tuple[object, ...]:
    rows = np.frombuffer(b"".join(sound.rows for sound in sounds), np.int32).reshape(-1, len(Column))[::-1]
    table = np.zeros((DEPTH, len(Column)), np.int32)
    table[:, Column.SPOKEN_VOWEL] = -1
    table[: len(rows)] = rows[:DEPTH]
    stressed = np.flatnonzero(table[:, Column.STRESS]).tolist() or [0]
    primary = np.flatnonzero(table[:, Column.STRESS] == 1).tolist() or stressed
    phones = " ".join(sound.phones for sound in sounds).split()
    vowels = [at for at, phone in enumerate(phones) if phone[-1].isdigit()]
    rhyme = zlib.crc32(perfect_key(" ".join(phones[vowels[-1 - stressed[0]] :])).encode()) >> 1
    columns = table.T[[Column.NUCLEUS, Column.CODA, Column.SPOKEN_VOWEL, Column.STRESS]]
    onset, last_word = table[stressed[0], Column.ONSET], table[0, Column.WORD]
    return (*columns, min(len(rows), 99), stressed[0], primary[-1], onset, rhyme, last_word)


def describe(entries: Sequence[Sequence[Sound]]) -> Endings:
    kinds = (np.int16, np.int16, *[np.int8] * 5, *[np.int32] * 3)
    fields = zip(*map(_describe, entries), strict=True)
    return Endings._make(np.array(field, kind).T.copy() for field, kind in zip(fields, kinds, strict=True))


class Rhymebook(NamedTuple):
    texts: list[str]  # words first, the commonest leading; then phrases
    endings: Endings
    priors: NDArray[np.float32]  # (PRIORS, entries): how usable each is, whatever it rhymes with
    weights: tuple[NDArray[np.float32], ...]  # of a one-layer network: sound features, priors, bias, output

    @classmethod
    def load(cls) -> "Rhymebook":
        with np.load(BOOK_FILE) as arrays:
            endings = Endings._make(arrays[name] for name in Endings._fields)
            texts = arrays["texts"].tobytes().decode().split("\n")
            return cls(texts, endings, arrays["priors"].astype(np.float32), tuple(arrays[name] for name in _WEIGHTS))

    def save(self) -> None:
        texts = np.frombuffer("\n".join(self.texts).encode(), np.uint8)
        arrays: dict[str, Any] = {"texts": texts, "priors": self.priors.astype(np.float16), **self.endings._asdict()}
        arrays.update(zip(_WEIGHTS, self.weights, strict=True))
        np.savez_compressed(BOOK_FILE, **arrays)
