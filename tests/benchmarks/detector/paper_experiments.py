"""Hirjee and Brown's experiments: matrices, ROC curves and Table 3.

Usage: paper_experiments.py ROC.png BLANK_VERSE.txt MCFLOW.jsonl...
"""

import random

import matplotlib.pyplot as plt
import numpy as np
import panphon.distance
from nltk.metrics import aline

from engine.engine import Engine
from engine.phonetics.syllables import CONSONANTS, VOWELS
from engine.style.features import pool
from engine.training.gold import read_annotated
from engine.training.matrices import last_stress, line_syllables, train_matrices
from tests.benchmarks.detector.common import arguments, couplets

SYMBOLS = "ɑ æ ə ɔ ɑu ɑi ɛ ər e ɪ i o ɔi ʊ u b tʃ d ð f g dʒ k l m n ŋ p r s ʃ t θ v z ʒ"
IPA = dict(zip((*VOWELS, *CONSONANTS), SYMBOLS.split(), strict=True))


def rime(syllable):
    return "".join(IPA[sound] for sound in (syllable.vowel, *syllable.coda))


def kondrak(a, b):
    """ALINE's score for its best alignment, over the longer rime. It lacks the two lax high vowels."""
    a, b = (rime(syllable).replace("ɪ", "I").replace("ʊ", "U") for syllable in (a, b))
    pairs = (aline.align(a, b) or [[]])[0]
    whole = (pair for pair in pairs if "-" not in pair and len(pair[0]) == len(pair[1]) == 1)
    return sum(aline.sigma_sub(*pair) for pair in whole) / max(len(a), len(b))


def correlations(pairs, engine):
    learned, count = train_matrices((line for pair in pairs for line in pair), engine.lexicon)
    print(f"Matrices learned from {count} couplets, against the published ones:")
    for name, table in learned.items():
        upper = np.triu(np.ones(table.shape, bool))
        print(f"  {name:22} r = {np.corrcoef(table[upper], engine.scorer.matrices[name][upper])[0, 1]:.2f}")


def roc(pairs, engine, path):
    distance = panphon.distance.Distance()
    scorers = {
        "Log-odds": engine.scorer.score,
        "Feature mismatches": lambda a, b: (
            -distance.hamming_feature_edit_distance(*(rime(syllable).replace("g", "ɡ") for syllable in (a, b)))
        ),
        "Kondrak's alignment": kondrak,
    }
    lines = [[line_syllables(words, engine.lexicon) for words in pair] for pair in pairs]
    others = random.Random(0).sample([second for _, second in lines], len(lines))
    cases = [last_stress(*pair) for pair in (*lines, *zip((first for first, _ in lines), others, strict=True))]
    figure, axes = plt.subplots(figsize=(6, 4.2), layout="constrained")
    for (name, score), dashes in zip(scorers.items(), ("-", "--", ":"), strict=True):
        rhymed, unrelated = np.array([np.mean([score(*pair) for pair in case]) for case in cases]).reshape(2, -1)
        thresholds = [np.inf, *np.unique([rhymed, unrelated])[::-1]]
        found, wrong = ([(side >= threshold).mean() for threshold in thresholds] for side in (rhymed, unrelated))
        area = np.trapezoid(found, wrong)
        print(f"{name:22} area {area:.3f}, finds {np.interp(0.05, wrong, found):.1%} at 5% false alarms")
        axes.plot(wrong, found, dashes, label=f"{name} (area {area:.3f})")
    axes.set(
        xlabel="Random line pairs taken for rhymes", ylabel="Marked end rhymes found", xlim=(0, 0.5), ylim=(0.4, 1)
    )
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=110)


def table_three(verses, blank_verse, engine):
    sets = ([verse.text for verse in verses], [blank_verse])
    columns = [pool(a.features for a in engine.analyse_many(texts, m)) for m in ("paper", "best") for texts in sets]
    print("| Feature | Rap, paper | Blank verse, paper | Rap, best | Blank verse, best |")
    for name in columns[0]:
        print(f"| `{name}` |", " | ".join(f"{column[name]:.2f}".removesuffix(".00") for column in columns), "|")


if __name__ == "__main__":
    plot, blank, *rap = arguments(__doc__, 3)
    engine, verses = Engine(), read_annotated(rap)
    rhymed = list(couplets(verses, engine.ear))
    correlations(rhymed, engine)
    roc(rhymed, engine, plot)
    table_three(verses, blank.read_text(encoding="utf-8"), engine)
