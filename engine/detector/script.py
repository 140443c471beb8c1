"""A text's words with the pronunciations that the writer rhymed on."""

from collections.abc import Mapping
from itertools import compress, pairwise
from operator import attrgetter
from typing import NamedTuple

from engine.detector.sounds import Ear, Sound
from engine.limits import Refusal
from engine.phonetics.syllables import vowels_of
from engine.results import Span
from engine.text.reader import Reading

_WORD_REACH = 8
_BAR_REACH = 3
_AD_LIBS = frozenset("yeah yea yuh uh huh ay ayy ayyy aye yo woo ooh oh whoa woah skrrt haha".split())
_RHYME, _OTHERS = attrgetter("rhyme"), attrgetter("others")


class Script(NamedTuple):
    """Like its reading, less any bar with no sound in it."""

    reading: Reading
    sounds: list[Sound]
    spans: list[Span]
    first_words: list[int]
    last_words: list[int]  # each bar's last that the detector hears
    stanzas: list[int]
    pauses: list[int]


def _heard_nearby(sound: Sound, at: int, sounds: list[Sound]) -> bool:
    near = sounds[max(at - _WORD_REACH, 0) : at + _WORD_REACH]
    return any(other.rhyme == sound.rhyme and other.spelling != sound.spelling for other in near)


def _support(variant: Sound, partners: list[tuple[Sound, int]]) -> int:
    """How well the nearby endings back this reading: a perfect rhyme outweighs a shared vowel, and near far."""
    best = 0
    for partner, distance in partners:
        if partner.rhyme == variant.rhyme or (partner.others and variant.rhyme in map(_RHYME, partner.others)):
            best = max(best, 20 - distance)
        elif partner.vowels == variant.vowels:
            best = max(best, 10 - distance)
    return best


def _choose_variants(sounds: list[Sound], last_words: list[int]) -> None:
    """A word leaves its usual reading only for one that the words around it rhyme with better."""
    ambiguous = list(compress(range(len(sounds)), map(_OTHERS, sounds)))
    rhymes = set(map(_RHYME, sounds))
    bar_ended = dict(zip(last_words, range(len(last_words)), strict=True))
    for at in ambiguous:
        usual = chosen = sounds[at]
        support = 0
        if (bar := bar_ended.get(at)) is not None:
            first = max(bar - _BAR_REACH, 0)
            endings = enumerate(map(sounds.__getitem__, last_words[first : bar + _BAR_REACH + 1]), first)
            partners = [(sound, abs(other - bar)) for other, sound in endings if sound.spelling != usual.spelling]
            support = _support(usual, partners)
            for other in usual.others:
                if (stronger := _support(other, partners)) > support:
                    chosen, support = other, stronger
        for other in () if support else usual.others:
            if other.rhyme in rhymes and _heard_nearby(other, at, sounds) and not _heard_nearby(usual, at, sounds):
                chosen = other
        sounds[at] = chosen


def _end_vowels(sound: Sound) -> tuple[str, ...]:
    """At the end of a bar, a weak word such as "do" can carry the rhyme too."""
    return sound.vowels or vowels_of(sound.phones)


def _mute_ad_libs(sounds: list[Sound], first_words: list[int], last_words: list[int]) -> None:
    """Hide a closing "yeah" from the detector where the word before it carries the rhyme."""
    tagged = [bar for bar, word in enumerate(last_words) if sounds[word].spelling in _AD_LIBS]
    endings = list(last_words)
    for bar in tagged:
        while endings[bar] > first_words[bar] and sounds[endings[bar]].spelling in _AD_LIBS:
            endings[bar] -= 1
    muted: list[int] = []
    for bar in tagged:
        near = [sounds[endings[other]] for other in range(max(bar - 2, 0), min(bar + 3, len(endings))) if other != bar]
        own, tag = sounds[endings[bar]], sounds[last_words[bar]]
        answered = own.phones and _end_vowels(own) in map(_end_vowels, near)
        if answered and tag.rhyme not in map(_RHYME, near):
            muted += range(endings[bar] + 1, last_words[bar] + 1)
    for word in muted:
        sounds[word] = sounds[word]._replace(syllables=0, rows=b"", others=())


def _without_silent_bars(script: Script) -> Script:
    bars = [range(start, end) for start, end in pairwise(script.first_words)]
    sounded = [any(script.sounds[word].syllables for word in bar) for bar in bars]
    if not any(sounded):
        raise Refusal("I could not sound out any word there: send a few lines of English, one bar a line.")
    numbers = {word: new for new, word in enumerate(word for bar in compress(bars, sounded) for word in bar)}
    return Script(
        script.reading,
        [script.sounds[word] for word in numbers],
        [script.spans[word] for word in numbers],
        [*(numbers[bar[0]] for bar in compress(bars, sounded)), len(numbers)],
        [numbers[max(word for word in bar if script.sounds[word].syllables)] for bar in compress(bars, sounded)],
        list(compress(script.stanzas, sounded)),
        [numbers[word] for word in script.pauses if word in numbers],
    )


def sound_out(reading: Reading, ear: Ear, taught: Mapping[str, str] | None = None) -> Script:
    tokens, first_words = reading.tokens, reading.first_words
    sounds = [ear.hear_taught(token, taught) for token in tokens] if taught else list(map(ear.hear, tokens))
    last_words = [end - 1 for end in first_words[1:]]
    _mute_ad_libs(sounds, first_words, last_words)
    script = Script(reading, sounds, reading.spans, first_words, last_words, reading.stanzas, reading.pauses)
    if not all(sounds[word].syllables for word in last_words):
        script = _without_silent_bars(script)
    _choose_variants(script.sounds, script.last_words)
    return script
