"""Hirjee and Brown's two-pass training of the log-odds matrices, from rhymed couplets."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np

from engine.limits import Refusal
from engine.phonetics.lexicon import Lexicon, spell
from engine.phonetics.syllables import CONSONANTS, Syllable, syllabify
from engine.scorer import GAP_COLUMNS, GAP_COST, LAYOUT, Floats, Scorer

FEWEST_COUPLETS = 50
_LINE_END = 8  # syllables kept of each line
_SMOOTHING = 0.1  # added to every seen and expected count
_STRESS_LABELS = LAYOUT["stress"][0]

Line = tuple[Syllable, ...]
Alignment = list[tuple[str, str]]  # each consonant with its partner, or with a gap column


def _alignments(a: tuple[str, ...], b: tuple[str, ...]) -> Iterator[Alignment]:
    """Every way to match the shorter coda, in order, with part of the longer."""
    short, long = sorted((a, b), key=len)
    for matched in combinations(range(len(long)), len(short)):
        gaps = [(long[at], GAP_COLUMNS[not matched or at > matched[0]]) for at in range(len(long)) if at not in matched]
        yield [(sound, long[at]) for sound, at in zip(short, matched, strict=True)] + gaps


def _aligner(consonants: Floats | None) -> Callable[[tuple[str, ...], tuple[str, ...]], Alignment]:
    """With no scores yet, identical consonants attract."""
    columns = LAYOUT["consonants"][1]

    def score(sound: str, other: str) -> float:
        if consonants is None:
            return sound == other
        return float(consonants[CONSONANTS.index(sound), columns.index(other)]) - GAP_COST * (other in GAP_COLUMNS)

    return cache(lambda a, b: max(_alignments(a, b), key=lambda pairs: sum(score(*pair) for pair in pairs)))


def _log_odds(name: str, pairs: Counter[tuple[str, str]], chance: Counter[str]) -> Floats:
    rows, columns = LAYOUT[name]
    seen = np.array([[pairs[row, column] + pairs[column, row] for column in columns] for row in rows], float)
    frequency = np.array([chance[row] for row in rows], float) + 1
    frequency /= frequency.sum()
    # By chance, a match takes two sounds at their frequencies, and a gap takes one.
    matches, gaps = seen[:, : len(rows)].sum(), seen[:, len(rows) :].sum(axis=0)
    expected = np.outer(frequency, np.concatenate([frequency * matches, gaps]))
    return np.log((seen + _SMOOTHING) / (expected + _SMOOTHING)).astype(np.float32)  # type: ignore[no-any-return]


def _estimate(
    rhymed: Iterable[tuple[Syllable, Syllable]], everywhere: Counter[Syllable], consonants: Floats | None
) -> dict[str, Floats]:
    pairs: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    chance: dict[str, Counter[str]] = defaultdict(Counter)
    align = _aligner(consonants)
    for a, b in rhymed:
        pairs["vowels" if 1 in (a.stress, b.stress) else "vowels_unstressed"][a.vowel, b.vowel] += 1
        pairs["consonants" if a.stress or b.stress else "consonants_unstressed"].update(align(a.coda, b.coda))
        pairs["stress"][_STRESS_LABELS[a.stress > 0], _STRESS_LABELS[b.stress > 0]] += 1
    for (vowel, stress, coda, _), count in everywhere.items():
        chance["vowels" if stress == 1 else "vowels_unstressed"][vowel] += count
        chance["stress"][_STRESS_LABELS[stress > 0]] += count
        for sound in coda:
            chance["consonants" if stress else "consonants_unstressed"][sound] += count
    return {name: _log_odds(name, pairs[name], chance[name]) for name in LAYOUT}


def last_stress(one: Line, other: Line) -> list[tuple[Syllable, Syllable]]:
    """The first pass's rhyme: both lines from the last primary stress of either, last syllables first."""
    pairs = list(zip(reversed(one), reversed(other), strict=False))
    return pairs[: next((at + 1 for at, (a, b) in enumerate(pairs) if 1 in (a.stress, b.stress)), 1)]


def _while_positive(one: Line, other: Line, scorer: Scorer) -> list[tuple[Syllable, Syllable]]:
    """The second pass's: back from the end for as long as the stressed syllables score above chance."""
    pairs, length = list(zip(reversed(one), reversed(other), strict=False)), 0
    for at, (a, b) in enumerate(pairs):
        if a.stress or b.stress:
            if scorer.score(a, b) <= 0:
                break
            length = at + 1
    return pairs[:length]


def line_syllables(words: Sequence[str], lexicon: Lexicon) -> Line:
    """A weak word keeps its stress only at the end of the line."""
    return tuple(
        syllable._replace(stress=0) if at < len(words) and lexicon.is_weak(spell(word)) else syllable
        for at, word in enumerate(words, 1)
        for syllable in syllabify(lexicon.pronounce(word).variants[0])
    )


def train_matrices(lines: Iterable[Sequence[str]], lexicon: Lexicon) -> tuple[dict[str, Floats], int]:
    """The matrices and the number of couplets. Lines pair off in order, starting afresh after an empty one."""
    everywhere: Counter[Syllable] = Counter()
    couplets: list[tuple[Line, Line]] = []
    waiting: Line = ()
    for words in lines:
        line = line_syllables(words, lexicon)
        everywhere.update(line)
        if waiting and line:
            couplets.append((waiting, line[-_LINE_END:]))
        waiting = () if waiting else line[-_LINE_END:]
    if len(couplets) < FEWEST_COUPLETS:
        raise Refusal(f"I found {len(couplets)} couplets and need {FEWEST_COUPLETS}: add more pairs of rhyming lines.")
    first = _estimate((pair for couplet in couplets for pair in last_stress(*couplet)), everywhere, None)
    scorer = Scorer(matrices=first)
    rhymed = (pair for couplet in couplets for pair in _while_positive(*couplet, scorer))
    return _estimate(rhymed, everywhere, first["consonants"]), len(couplets)


def write_matrices(matrices: dict[str, Floats], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, (rows, columns) in LAYOUT.items():
            body = [[row, *(f"{cell:.2f}" for cell in cells)] for row, cells in zip(rows, matrices[name], strict=True)]
            (folder / f"{name}.tsv").write_text("".join("\t".join(row) + "\n" for row in [["", *columns], *body]))
    except OSError as error:
        raise Refusal(f"Cannot write to {str(folder)!r}: {error.strerror}.") from error
