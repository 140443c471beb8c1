"""A few concrete notes on a writer's bars."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from statistics import median

from engine.assist.suggestions import Closeness, Suggester
from engine.generator.vectors import WordVectors
from engine.phonetics.lexicon import weak_classes
from engine.phonetics.syllables import count_syllables
from engine.results import Analysis, Bar, Word
from engine.text.offensive import is_profane

MOST_NOTES = 3
_UNEVEN_RATIO = 1.45
_UNEVEN_SYLLABLES = 5
_MOST_TRIES = 12  # end rhymes examined for a swap
_NEAR_IN_MEANING = 0.5  # cosine
_INFLECTION = re.compile("(?:ing|ed|ly|er|est|(?<!s)s)$")


def _ending(bar: Bar, with_lead_in: bool = False) -> str:
    """The bar from its last word that keeps its stress, or from the one before its final word."""
    words = [word.spelling for word in bar.words if word.phones][-3:]
    strong = [at for at, word in enumerate(words[: -1 if with_lead_in else None]) if word not in weak_classes()]
    return " ".join(words[strong[-1] if strong else -1 :])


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


def _lead_in(bar: Bar) -> tuple[Word, int] | None:
    """The last strong word before the bar's final one, and how many syllables follow it."""
    *words, last = [word for word in bar.words if word.phones]
    following = count_syllables(last.phones)
    for word in reversed(words[-2:]):
        if word.spelling not in weak_classes() and "1" in word.phones:
            return word, following
        following += count_syllables(word.phones)
    return None


def _swap(model: Bar, own: Bar, suggester: Suggester, vectors: WordVectors) -> tuple[float, str, str] | None:
    """A word near in meaning to the one before `own`'s rhyme, that lands the vowel which `model` has there."""
    wanted, had = _lead_in(model), _lead_in(own)
    if not wanted or not had or had[0].spelling not in vectors.index:
        return None
    old, sound = had[0].spelling, wanted[0].phones
    vowel, after_stress = sound[sound.rindex("1") - 2 :][:2], count_syllables(sound[sound.rindex("1") + 1 :])
    if f"{vowel}1" in had[0].phones:
        return None
    fitting = suggester.stressed_on(vowel, after_stress + wanted[1] - had[1])
    form = _INFLECTION.findall(old)
    words = [w for w in fitting if _INFLECTION.findall(w) == form and w != wanted[0].spelling and _decent(w)]
    cosine, new = max(zip(vectors.similarity(old, words).tolist(), words, strict=True), default=(0, ""))
    return (cosine, old, new) if cosine >= _NEAR_IN_MEANING else None


def _missed_multis(analysis: Analysis, suggester: Suggester, vectors: WordVectors) -> Iterator[str]:
    bars = analysis.bars
    singles = (rhyme for rhyme in analysis.rhymes if rhyme.kind == "end" and rhyme.syllables == 1)
    swaps = {}
    for rhyme in islice(singles, _MOST_TRIES):
        sides = ((rhyme.bar_a, rhyme.bar_b), (rhyme.bar_b, rhyme.bar_a))
        found = [(swap, a, b) for a, b in sides if (swap := _swap(bars[a], bars[b], suggester, vectors))]
        if found:
            swaps[rhyme] = max(found)
    for (_, old, new), model, own in sorted(swaps.values(), reverse=True):
        ending = _ending(bars[own], with_lead_in=True).replace(old, new, 1)
        yield (
            f"Bars {min(model, own) + 1} and {max(model, own) + 1} rhyme on one syllable. Swap “{old}” for “{new}” "
            f"and “{ending}” makes a multi with “{_ending(bars[model], with_lead_in=True)}”."
        )


def coach(analysis: Analysis, suggester: Suggester, vectors: WordVectors) -> tuple[str, ...]:
    """One note of each kind before a second of any."""
    kinds = (
        _unrhymed_endings(analysis, suggester, vectors),
        _uneven_bars(analysis),
        _missed_multis(analysis, suggester, vectors),
    )
    return tuple(islice(filter(None, chain.from_iterable(zip_longest(*kinds))), MOST_NOTES))
