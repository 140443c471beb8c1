"""Compares how one phrase ends with many others at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.assist.rhymebook import DEPTH, Endings
from engine.phonetics.syllables import VOWELS
from engine.scorer import Floats, Ints, Scorer

REDUCED = np.array([vowel in ("AH", "IH", "ER", "EH") for vowel in (*VOWELS, None)])  # alike when unstressed
_DEPTHS = np.arange(DEPTH)[:, None]


class Match(NamedTuple):
    features: Floats  # (features, entries)
    syllables: Ints  # see `matched_syllables`
    in_step: NDArray[np.bool_]  # the same stressed vowel, equally far from the end
    log_odds: Floats  # summed over the query's last stress and whatever else matches


def matched_syllables(query: Endings, found: Endings) -> Ints:
    """How many syllables from the end share their vowels, back to one that is stressed on both sides."""
    weak = (query.stress == 0) & (found.stress != 1) & (query.vowel >= 0) & (found.vowel >= 0)
    weak[0] &= REDUCED[query.vowel[0]] & REDUCED[found.vowel[0]]
    alike = weak | ((query.vowel == found.vowel) & ((query.stress != 1) | (found.stress > 0)))
    starts = (query.stress > 0) & (found.stress > 0)
    matched, unbroken = np.zeros(len(found.anchor), np.intp), alike[0]
    for depth in range(min(int(query.syllables[0]), DEPTH)):
        unbroken = unbroken & alike[depth]
        matched[unbroken & starts[depth]] = depth + 1
    return matched


def match(query: Endings, found: Endings, scorer: Scorer) -> Match:
    """`query` holds one entry."""
    nuclei, codas = scorer.nuclei[query.nucleus[:, 0]], scorer.codas[query.coda[:, 0]]
    present = (query.vowel >= 0) & (found.vowel >= 0)
    nucleus = nuclei.take(found.nucleus + _DEPTHS * nuclei.shape[1]) * present
    coda = codas.take(found.coda + _DEPTHS * codas.shape[1]) * present
    scores = nucleus + coda
    anchor, count = int(query.anchor[0]), len(found.anchor)
    at_anchor = found.anchor.astype(np.intp) * count + np.arange(count)
    same_vowel, same_place = found.vowel.take(at_anchor) == query.vowel[anchor], found.anchor == anchor
    anchor_coda = codas[anchor].take(found.coda.take(at_anchor))
    last_vowel, perfect = found.vowel[0] == query.vowel[0], found.rhyme == query.rhyme
    matched = matched_syllables(query, found)
    rows = [
        nuclei[anchor].take(found.nucleus.take(at_anchor)),
        *(same_vowel, same_vowel & same_place, same_place, anchor_coda * same_place, np.maximum(anchor_coda, 0)),
        *(nucleus[0], coda[0], np.maximum(coda[0], 0), last_vowel, last_vowel & ~same_place),
        *(np.maximum(scores[1], 0), np.maximum(scores[2], 0), found.coda[0] == query.coda[0]),
        *(perfect, perfect & (found.onset == query.onset), matched > 1, matched > 2, matched > query.opening),
        *(anchor == 1, anchor > 1, query.stress[0, 0] == 0, found.anchor == 1, found.anchor > 1, found.stress[0] == 2),
        *(found.syllables == query.syllables, (matched > 1) & (found.opening == query.opening)),
    ]
    features = np.empty((len(rows), count), np.float32)
    for number, row in enumerate(rows):
        features[number] = row
    log_odds = (scores * (np.maximum(matched, anchor + 1) > _DEPTHS)).sum(axis=0)
    return Match(features, matched, same_vowel & same_place, log_odds)
