"""A few concrete notes on a writer's bars."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice, zip_longest
from statistics import median

from data import read_list
from engine.assist.suggestions import Closeness, Suggester
from engine.generator.vectors import WordVectors
from engine.phonetics.lexicon import Lexicon, weak_classes
from engine.phonetics.syllables import count_syllables
from engine.results import Analysis, Bar, Word
from engine.text.offensive import is_profane

MOST_NOTES = 3
_UNEVEN_RATIO = 1.45
_UNEVEN_SYLLABLES = 5
_MOST_TRIES = 8  # end rhymes for which another ending is sought


def _ending(bar: Bar, with_lead_in: bool = False) -> str:
    """The bar from its last word that keeps its stress, or from the one before its final word."""
    words = ["I" if word.spelling == "i" else word.spelling for word in bar.heard_words][-3:]
    strong = [at for at, word in enumerate(words[: -1 if with_lead_in else None]) if word.lower() not in weak_classes()]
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
        if end > bars[number].heard_words[-1].span[0] or rhyme.kind == "end"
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
    *words, last = bar.heard_words
    following = count_syllables(last.phones)
    for word in reversed(words[-2:]):
        if word.spelling not in weak_classes() and "1" in word.phones:
            return word, following
        following += count_syllables(word.phones)
    return None


@cache
def _synonyms() -> dict[str, list[str]]:
    return {word: others for word, *others in map(str.split, read_list("synonyms.txt"))}


def _beat(phones: str, following: int) -> tuple[str, int]:
    """A word's stressed vowel, and how far that is from the end of its bar."""
    at = phones.rfind("1")
    return phones[at - 2 : at], count_syllables(phones[at + 1 :]) + following


def _swap(model: Bar, own: Bar, lexicon: Lexicon, vectors: WordVectors) -> tuple[float, str, str] | None:
    """A synonym of the word before `own`'s rhyme that lands the vowel which `model` has there."""
    wanted, had = _lead_in(model), _lead_in(own)
    if not wanted or not had or had[0].spelling not in vectors.index:
        return None
    old, beat = had[0].spelling, _beat(wanted[0].phones, wanted[1])
    if _beat(had[0].phones, had[1]) == beat:
        return None
    words = [word for word in _synonyms().get(old, []) if _beat(lexicon.pronounce(word).variants[0], had[1]) == beat]
    ranked = zip(vectors.similarity(old, words).tolist(), words, strict=True)
    return max(((cosine, old, new) for cosine, new in ranked if new != wanted[0].spelling), default=None)


def _missed_multis(analysis: Analysis, lexicon: Lexicon, suggester: Suggester, vectors: WordVectors) -> Iterator[str]:
    """Swaps of one word for its synonym where there are any; otherwise of a whole ending."""
    bars = analysis.bars
    singles = [(rhyme.bar_a, rhyme.bar_b) for rhyme in analysis.rhymes if rhyme.kind == "end" and rhyme.syllables == 1]
    sides = [*singles, *((b, a) for a, b in singles)]
    swaps = [(swap, model, own) for model, own in sides if (swap := _swap(bars[model], bars[own], lexicon, vectors))]

    def note(model: int, own: int, old: str, new: str) -> str:
        first, second = sorted((model + 1, own + 1))
        return (
            f"Bars {first} and {second} rhyme on one syllable. In bar {own + 1}, swap “{old}” for {new} "
            f"to make a multi with “{_ending(bars[model], with_lead_in=True)}”."
        )

    for (_, old, new), model, own in sorted(swaps, reverse=True):
        yield note(model, own, old, f"“{new}”")
    for model, own in [] if swaps else singles[:_MOST_TRIES]:
        ending = _ending(bars[model], with_lead_in=True)
        length = sum(count_syllables(lexicon.pronounce(word).variants[0]) for word in ending.split())
        found = suggester.suggest(ending, _closeness(bars[own], vectors), {}, 30) if " " in ending else ()
        phrases = [f"“{s.text}”" for s in found if " " in s.text and s.syllables == length and _decent(s.text)]
        if len(phrases) > 1:
            yield note(model, own, _ending(bars[own], with_lead_in=True), " or ".join(phrases[:2]))
            return


def coach(analysis: Analysis, lexicon: Lexicon, suggester: Suggester, vectors: WordVectors) -> tuple[str, ...]:
    """One note of each kind before a second of any."""
    kinds = (
        _unrhymed_endings(analysis, suggester, vectors),
        _uneven_bars(analysis),
        _missed_multis(analysis, lexicon, suggester, vectors),
    )
    notes = chain.from_iterable(zip_longest(*kinds))
    return tuple(islice(filter(None, notes), MOST_NOTES))
