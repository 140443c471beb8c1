"""What lies behind a card, in plain words."""

from collections.abc import Mapping, Sequence

from bot.render.view import View
from engine.phonetics.spelling import respell
from engine.results import Rhyme
from engine.style.annotation import alliterations, endings

_FEATURES = {
    "lines": ("Bars", ".0f"),
    "syllables": ("Syllables", ".0f"),
    "syllables_per_line": ("Syllables a bar", ".1f"),
    "rhymes": ("Rhymes", ".0f"),
    "rhymes_per_line": ("Rhymes a bar", ".2f"),
    "rhymes_per_syllable": ("Rhymes a syllable", ".2f"),
    "rhyme_density": ("Rhyme density", ".2f"),
    "average_end_score": ("End rhyme strength", ".1f"),
    "end_score_per_syllable": ("End strength a syllable", ".1f"),
    "doubles_per_rhyme": ("Two-syllable rhymes", ".0%"),
    "triples_per_rhyme": ("Three-syllable rhymes", ".0%"),
    "quads_per_rhyme": ("Four-syllable rhymes", ".0%"),
    "longs_per_rhyme": ("Longer rhymes", ".0%"),
    "internals_per_line": ("Inside one bar, a bar", ".2f"),
    "links_per_line": ("End to mid-bar, a bar", ".2f"),
    "bridges_per_line": ("From mid-bar on, a bar", ".2f"),
    "chaining_per_line": ("Back to back, a bar", ".2f"),
    "compounds_per_line": ("Nested rhymes, a bar", ".2f"),
}
_STRENGTHS = ((4.0, "strong"), (2.0, "solid"))  # log-odds a syllable


def _describe(rhyme: Rhyme, view: View) -> str:
    where = f"Bar {rhyme.bar_a + 1}" if rhyme.bar_a == rhyme.bar_b else f"Bars {rhyme.bar_a + 1} and {rhyme.bar_b + 1}"
    strength = next((word for least, word in _STRENGTHS if rhyme.score >= least * rhyme.syllables), "loose")
    strength = "strong" if rhyme.perfect else strength
    length = f"{rhyme.syllables}-syllable " if rhyme.syllables > 1 else ""
    sides = []
    for number, (start, end) in ((rhyme.bar_a, rhyme.a), (rhyme.bar_b, rhyme.b)):
        spans = [word.span for word in view.analysis.bars[number].words if word.span[0] < end and start < word.span[1]]
        sides.append(view.quote((spans[0][0], spans[-1][1])) if spans else "")
    quality = "perfect" if rhyme.perfect else "slant"
    return f"{where}: {' / '.join(sides)} ({length}{quality} {rhyme.kind} rhyme, {strength} at {rhyme.score:.1f})"


def rhyme_lines(view: View) -> list[str]:
    return [_describe(rhyme, view) for rhyme in view.analysis.rhymes]


def ending_lines(view: View) -> list[str]:
    return [
        f"Bar {number} answers bar {ending.rhymes_with + 1}: {ending.how}, {ending.cadence}"
        for number, ending in enumerate(endings(view.analysis), 1)
        if ending
    ]


def style_rows(styles: Sequence[Mapping[str, float]]) -> list[tuple[str, ...]]:
    """For each feature, its label and then its value in each style."""
    return [(label, *(format(style[name], spec) for style in styles)) for name, (label, spec) in _FEATURES.items()]


def feature_lines(view: View) -> list[str]:
    return [f"{label}: {value}" for label, value in style_rows([view.analysis.features])]


def alliteration_lines(view: View) -> list[str]:
    return [
        f"Bar {number}: {', '.join(view.quote(word.span) for word in run)}"
        for number, bar in enumerate(view.analysis.bars, 1)
        for run in alliterations(bar)
    ]


def guessed_lines(view: View) -> list[str]:
    """A masked word is left out, since its sound would give it away."""
    words = (word for bar in view.analysis.bars for word in bar.words if word.guessed)
    heard = {view.quote(word.span).lower(): word.phones for word in words}
    return [f"{typed}: {respell(phones)}" for typed, phones in heard.items() if "*" not in typed]
