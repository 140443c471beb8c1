"""An analysis as JSON values."""

from typing import Any

from engine.results import Analysis
from engine.style.annotation import alliterations, endings
from engine.style.families import families


def analysis_json(analysis: Analysis, details: bool) -> dict[str, Any]:
    """`details` adds the families, and each bar's ending, alliteration and guessed words."""
    bars: list[dict[str, Any]] = [
        {"span": span, "syllables": syllables, "words": [{"span": word[0], "phones": word[2]} for word in words]}
        for span, words, syllables, _, _ in analysis.bars
    ]
    values: dict[str, Any] = {
        "bars": bars,
        "rhymes": [
            {"a": a, "b": b, "syllables": syllables, "score": score, "kind": kind, "perfect": perfect}
            for a, b, syllables, score, kind, perfect, _, _ in analysis.rhymes
        ],
        "scheme": analysis.scheme,
        "features": analysis.features,
        "ranking": analysis.ranking._asdict(),
        "notes": analysis.notes,
    }
    if details:
        values["families"] = families(analysis)
        for shown, bar, ending in zip(bars, analysis.bars, endings(analysis), strict=True):
            shown["ending"] = ending and ending._asdict()
            shown["alliteration"] = [[word.span for word in run] for run in alliterations(bar)]
            shown["guessed"] = [word.span for word in bar.words if word.guessed]
    return values
