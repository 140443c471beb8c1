"""An analysis as JSON values."""

from typing import Any

from engine.results import Analysis
from engine.style.annotation import alliterations, endings


def analysis_json(analysis: Analysis) -> dict[str, Any]:
    bars = [
        {
            "span": bar.span,
            "syllables": bar.syllables,
            "words": [{"span": word.span, "phones": word.phones, "guessed": word.guessed} for word in bar.words],
            "ending": ending and ending._asdict(),
            "alliteration": [[word.span for word in run] for run in alliterations(bar)],
        }
        for bar, ending in zip(analysis.bars, endings(analysis), strict=True)
    ]
    return {
        "bars": bars,
        "rhymes": [rhyme._asdict() for rhyme in analysis.rhymes],
        "scheme": analysis.scheme,
        "features": analysis.features,
        "ranking": analysis.ranking._asdict(),
        "notes": analysis.notes,
    }
