"""Where a rhyme density stands among charting rap verses."""

from bisect import bisect_left
from functools import cache

from data import read_list


@cache
def _thresholds() -> list[float]:
    return [float(line) for line in read_list("percentiles.txt")]


def percentile(density: float) -> int:
    """The share of charting verses that are less dense, from 0 to 99."""
    return bisect_left(_thresholds(), density)
