"""Measures the rhyme density of charting verses, for the card's footer."""

from collections.abc import Sequence
from random import Random

import numpy as np

from data import DATA
from engine.engine import Engine
from engine.results import Analysis
from engine.training.gold import Annotated


def build_percentiles(verses: Sequence[Annotated], engine: Engine) -> None:
    """Each verse counts twice: broken at every pause as MCFlow has it, and in longer lines as people type."""
    rng = Random(0)
    texts = [version.text for verse in verses if not verse.scheme for version in (verse, verse.rebroken(rng))]
    densities = [found.features["rhyme_density"] for found in engine.analyse_many(texts) if isinstance(found, Analysis)]
    rows = (f"{density:.4f}\n" for density in np.percentile(densities, range(1, 100)))
    (DATA / "percentiles.txt").write_text("".join(rows), newline="\n")
