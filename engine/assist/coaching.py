"""A few concrete notes on a writer's bars."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from statistics import median

from engine.assist.suggestions import Closeness, Suggester
from engine.generator.vectors import WordVectors
from engine.phonetics.lexicon import weak_classes
from engine.results import Analysis, Bar
from engine.text.offensive import is_profane

MOST_NOTES = 3
_UNEVEN_RATIO = 1.45
_UNEVEN_SYLLABLES = 5
_MOST_TRIES = 12  # end rhymes examined for a swap


def _ending(bar: Bar, strong_words: int = 1) -> str:
    """The bar from the last, or second last, of its words that keep their stress."""
    words = [word.spelling for word in bar.words if word.phones][-4:]
    strong = [at for at, word in enumerate(words) if word not in weak_classes()]
    return " ".join(words[strong[-strong_words] if len(strong) >= strong_words else -1 :])


def _closeness(bar: Bar, vectors: WordVectors) -> Closeness | None:
    topic = " ".join([word.spelling for word in bar.words if word.spelling in vectors.index][-12:])
    return (lambda words: vectors.similarity(topic, words)) if topic else None


def _decent(text: str) -> bool:
    return not any(map(is_profane, text.lower().split()))


def _unrhymed_endings(analysis: Analysis, suggester: Suggester, vectors: WordVectors) -> Iterator[str]:
    bars = analysis.bars
    rhymed = {
        number
        for rhyme in analysis.rhymes
        for number, (_, end) in ((rhyme.bar_a, rhyme.a), (rhyme.bar_b, rhyme.b))
        if end > bars[number].words[-1].span[0] or rhyme.kind == "end"
    }
    uses = Counter(analysis.scheme)
    lone = [at for at, letter in enumerate(analysis.scheme) if at not in rhymed and uses[letter] == 1]
    for at in lone if len(bars) > 1 else []:
        if at + 1 in lone:
            continue  # the next bar's note pairs the two
        other = at - 1 if at - 1 in lone or at % 2 or at + 1 == len(bars) else at + 1
        found = suggester.suggest(_ending(bars[other]), _closeness(bars[at], vectors), {}, 10)
        if options := [suggestion.text for suggestion in found if _decent(suggestion.text)][:3]:
            yield (
                f"Bar {at + 1} ends on “{_ending(bars[at])}”, which rhymes with nothing. "
                f"To answer “{_ending(bars[other])}” in bar {other + 1}, try ending on: {', '.join(options)}."
            )


def _uneven_bars(analysis: Analysis) -> Iterator[str]:
    lengths = [bar.syllables for bar in analysis.bars]
    gaps = []
    for at, length in enumerate(lengths if len(lengths) > 2 else []):
        usual = round(median(lengths[max(at - 2, 0) : at] + lengths[at + 1 : at + 3]))
        if abs(length - usual) >= _UNEVEN_SYLLABLES and max(length, usual) >= _UNEVEN_RATIO * min(length, usual):
            gaps.append((abs(length - usual), at, length, usual))
    for gap, at, length, usual in sorted(gaps, key=lambda found: -found[0]):
        advice = f"cut about {gap}, or rap it double time" if length > usual else f"add about {gap}, or plan a pause"
        yield f"Bar {at + 1} has {length} syllables where its neighbours have about {usual}: {advice}."


def _missed_multis(analysis: Analysis, suggester: Suggester, vectors: WordVectors) -> Iterator[str]:
    singles = (rhyme for rhyme in analysis.rhymes if rhyme.kind == "end" and rhyme.syllables == 1)
    for rhyme in islice(singles, _MOST_TRIES):
        model, own = _ending(analysis.bars[rhyme.bar_a], 2), analysis.bars[rhyme.bar_b]
        swaps = list(filter(_decent, suggester.multis(model, _closeness(own, vectors))))
        if swaps:
            swap = next((text for text in swaps if text.lower().split()[-1] == own.words[-1].spelling), swaps[0])
            yield (
                f"Bars {rhyme.bar_a + 1} and {rhyme.bar_b + 1} rhyme on one syllable. "
                f"Swap “{_ending(own, 2)}” for “{swap}” and it becomes a multi with “{model}”."
            )


def coach(analysis: Analysis, suggester: Suggester, vectors: WordVectors) -> tuple[str, ...]:
    """One note of each kind before a second of any."""
    kinds = (
        _unrhymed_endings(analysis, suggester, vectors),
        _uneven_bars(analysis),
        _missed_multis(analysis, suggester, vectors),
    )
    return tuple(islice(filter(None, chain.from_iterable(zip_longest(*kinds))), MOST_NOTES))
