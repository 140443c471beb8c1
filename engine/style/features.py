"""The rows of Hirjee and Brown's Table 3."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from engine.detector.assembly import Detection
from engine.detector.passage import Run

COUNTS = ("lines", "syllables", "rhymes", "end_rhymes", "end_syllables")
# Every other feature is a total over one of the counts: feature -> (total, count).
RATIOS = {
    "syllables_per_line": ("syllables", "lines"),
    "rhymes_per_line": ("rhymes", "lines"),
    "rhymes_per_syllable": ("rhymes", "syllables"),
    "rhyme_density": ("rhymed_syllables", "syllables"),
    "average_end_score": ("end_score", "end_rhymes"),
    "end_score_per_syllable": ("end_score", "end_syllables"),
    "doubles_per_rhyme": ("doubles", "rhymes"),
    "triples_per_rhyme": ("triples", "rhymes"),
    "quads_per_rhyme": ("quads", "rhymes"),
    "longs_per_rhyme": ("longs", "rhymes"),
    "internals_per_line": ("internal", "lines"),
    "links_per_line": ("link", "lines"),
    "bridges_per_line": ("bridge", "lines"),
    "chaining_per_line": ("chained", "lines"),
    "compounds_per_line": ("compounds", "lines"),
}
_BY_LENGTH = ("", "singles", "doubles", "triples", "quads", "longs")


def _from_totals(totals: Mapping[str, float]) -> dict[str, float]:
    counts = {name: totals[name] for name in COUNTS}
    return counts | {name: round(totals[top] / (totals[per] or 1), 4) for name, (top, per) in RATIOS.items()}


def _compounds(internal: list[Run]) -> int:
    """Rhymes nested between the halves of another in the same bar. The runs are in order of their later half."""
    nested = 0
    earliest_end = None  # of the first halves of the runs that close later
    for run in reversed(internal):
        nested += earliest_end is not None and earliest_end <= run.earlier
        earliest_end = min(earliest_end or run.earlier + run.length, run.earlier + run.length)
    return nested


def measure(detection: Detection) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(
        int, lines=len(detection.bars), syllables=sum([bar.syllables for bar in detection.bars])
    )
    internal: dict[int, list[Run]] = defaultdict(list)
    for rhyme, run in zip(detection.rhymes, detection.runs, strict=True):
        totals["rhymed_syllables"] += run.length
        totals[_BY_LENGTH[min(run.length, 5)]] += 1
        totals[rhyme.kind] += 1
        if rhyme.kind == "end":
            totals["end_score"] += rhyme.score
            totals["end_syllables"] += run.length
        elif rhyme.kind == "internal":
            internal[rhyme.bar_a].append(run)
            totals["chained"] += run.length if run.earlier + run.length == run.later else 0
    totals.update(
        rhymes=len(detection.runs), end_rhymes=totals["end"], compounds=sum(map(_compounds, internal.values()))
    )
    return _from_totals(totals)


def pool(features: Iterable[Mapping[str, float]]) -> dict[str, float]:
    """The features of several texts, as if they were one."""
    totals: Counter[str] = Counter()
    for text in features:
        own = {top: text[name] * text[per] for name, (top, per) in RATIOS.items()}
        totals.update(own | {name: text[name] for name in COUNTS})
    return _from_totals(totals)
