"""How much likelier two syllables are to be a rhyme than chance: Hirjee and Brown's log-odds score."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data import DATA, read_list
from engine.limits import Refusal
from engine.phonetics.syllables import CONSONANTS, VOWELS, Syllable

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]

GAP_COLUMNS = ("_*", "*_")  # a consonant left unmatched at the start of a coda, and at its end
GAP_COST = 1.0
OPEN_CODAS = 1.0  # neither syllable has a coda
# Each table's rows and columns. The second of a pair is for syllables without stress.
LAYOUT = {
    "vowels": (VOWELS, VOWELS),
    "vowels_unstressed": (VOWELS, VOWELS),
    "consonants": (CONSONANTS, CONSONANTS + GAP_COLUMNS),
    "consonants_unstressed": (CONSONANTS, CONSONANTS + GAP_COLUMNS),
    "stress": (("unstressed", "stressed"), ("unstressed", "stressed")),
}


def read_matrices(folder: Path) -> dict[str, Floats]:
    matrices = {}
    for name, (rows, columns) in LAYOUT.items():
        path = folder / f"{name}.tsv"
        try:
            header, *body = (line.split() for line in path.read_text(encoding="utf-8-sig").strip().splitlines())
            cells = {row[0]: dict(zip(header, row[1:], strict=True)) for row in body}
            matrices[name] = np.array([[float(cells[row][column]) for column in columns] for row in rows], np.float32)
        except (OSError, ValueError, LookupError) as error:
            raise Refusal(f"Cannot read {path}: make the folder with `barsmith train matrices`.") from error
    return matrices


def _align_all(codas: Sequence[tuple[str, ...]], consonants: Floats) -> Floats:
    """The best global alignment of every pair of codas at once, over the longer one's length."""
    lengths = np.array([len(coda) for coda in codas])
    longest = lengths.max()
    sounds = np.array([[*map(CONSONANTS.index, coda), *[0] * (longest - len(coda))] for coda in codas]).T
    leading, trailing = (consonants[:, column] - GAP_COST for column in (-2, -1))
    # Codas are ordered by length, so those that reach position i are the ones from first[i] on.
    first = np.searchsorted(lengths, np.arange(longest + 1))
    best = np.zeros((len(codas), len(codas)), np.float32)
    cells: dict[tuple[int, int], Floats] = {}
    for i, j in np.ndindex(longest + 1, longest + 1):
        a, b = sounds[i - 1, first[i] :], sounds[j - 1, first[j] :]
        moves = []
        if i:
            moves.append(cells[i - 1, j][-len(a) :] + (trailing if j else leading)[a, None])
        if j:
            moves.append(cells[i, j - 1][:, -len(b) :] + (trailing if i else leading)[b])
        if i and j:
            moves.append(cells[i - 1, j - 1][-len(a) :, -len(b) :] + consonants[a][:, b])
        cells[i, j] = best[first[i] :, first[j] :] = np.maximum.reduce(moves) if moves else best.copy()
    # Against an open syllable, the whole coda may as well be unmatched at the end.
    dropped = np.where(np.arange(longest)[:, None] < lengths, trailing[sounds], 0).sum(axis=0)
    best[0] = best[:, 0] = np.maximum(best[0], dropped)
    best /= np.maximum.outer(lengths, lengths).clip(1)
    best[0, 0] = OPEN_CODAS
    return best


class Codes(NamedTuple):
    """Syllables as indexes into the scorer's tables."""

    nucleus: Ints  # vowel and stress
    coda: Ints  # coda, and whether the syllable is stressed


class Scorer:
    """A score is `nuclei[a, b] + codas[a, b]`: the first holds the vowel and stress scores."""

    def __init__(self, folder: Path | None = None, matrices: dict[str, Floats] | None = None) -> None:
        self.matrices = tables = matrices or read_matrices(folder or DATA / "matrices")
        self.checksum = zlib.crc32(b"".join(table.tobytes() for table in tables.values()))
        codas = sorted([(), *(tuple(line.split()) for line in read_list("codas.txt"))], key=len)
        self._coda_numbers = {coda: number for number, coda in enumerate(codas)}

        stress, vowel = np.divmod(np.arange(3 * len(VOWELS)), len(VOWELS))
        primary, stressed = stress == 1, (stress > 0).astype(int)
        either = primary[:, None] | primary
        vowels = np.where(either, tables["vowels"][vowel][:, vowel], tables["vowels_unstressed"][vowel][:, vowel])
        self.nuclei: Floats = vowels + tables["stress"][stressed][:, stressed]

        strong, weak = (_align_all(codas, tables[name]) for name in ("consonants", "consonants_unstressed"))
        self.codas: Floats = np.block([[weak, strong], [strong, strong]])

    def code(self, syllable: Syllable) -> tuple[int, int]:
        coda = syllable.coda
        while coda not in self._coda_numbers:
            coda = coda[:-1]
        return (
            syllable.stress * len(VOWELS) + VOWELS.index(syllable.vowel),
            self._coda_numbers[coda] + (len(self._coda_numbers) if syllable.stress else 0),
        )

    def encode(self, syllables: Sequence[Syllable]) -> Codes:
        return Codes(*np.array([self.code(syllable) for syllable in syllables], np.intp).reshape(-1, 2).T)

    def score(self, a: Syllable, b: Syllable) -> float:
        (nucleus_a, coda_a), (nucleus_b, coda_b) = self.code(a), self.code(b)
        return float(self.nuclei[nucleus_a, nucleus_b] + self.codas[coda_a, coda_b])

    def matrix(self, left: Sequence[Syllable], right: Sequence[Syllable]) -> Floats:
        a, b = self.encode(left), self.encode(right)
        return self.nuclei[a.nucleus][:, b.nucleus] + self.codas[a.coda][:, b.coda]
