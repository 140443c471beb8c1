"""Tells bars from strings of words that only pile up rhymes."""

from collections import Counter
from operator import eq, or_

from engine.detector.sounds import Sound

_COMMON_ZIPF = 5.3  # the few hundred words that hold sentences together
_RARE_ZIPF = 1.8
# Shares of a text's words. Each lies beyond what any verse in MCFlow or our corpus has.
_MAX_NUMBERS = 0.3
_MAX_UNKNOWN = 0.3
_TERSE = 0.12  # with fewer weak words than this
_MAX_RHYMED_IF_TERSE = 0.5
_MAX_RHYMED = 0.7
_MAX_FRAMED = 0.5
_MAX_PERFECT_ECHOES = 0.36  # of the words that keep their stress
_MAX_VOWEL_ECHOES = 0.65
_FEWEST_JUDGED = 14


def _echoes(sounds: list[object]) -> float:
    """The share that equal one of the two before."""
    return sum(map(or_, map(eq, sounds[1:], sounds), map(eq, sounds[1:], [None, *sounds]))) / max(
        len(sounds), _FEWEST_JUDGED
    )


def _fills_a_frame(sounds: list[Sound]) -> bool:
    frame = [sound.spelling if sound.zipf >= _COMMON_ZIPF else "" for sound in sounds]
    frames = list(zip(frame, frame[1:], frame[2:], frame[3:], frame[4:], strict=False))
    if len(set(frames)) > (1 - _MAX_FRAMED / 2) * len(frames):
        return False
    return sum(count for run, count in Counter(frames).items() if count > 3 and run.count("") < 4) > _MAX_FRAMED * len(
        frames
    )


def list_reason(sounds: list[Sound], rhymed_share: float) -> str | None:
    """What shows these words to be no bars, if anything does. `rhymed_share` of them are in a rhyme."""
    content = [sound for sound in sounds if sound.zipf < _COMMON_ZIPF]
    if len([sound for sound in content if sound.spelling[0].isdigit()]) > _MAX_NUMBERS * len(sounds):
        return "It is mostly numbers."
    if len([sound for sound in content if sound.zipf < _RARE_ZIPF]) > _MAX_UNKNOWN * len(sounds):
        return "Too many of its words are made up."
    strong = [sound for sound in sounds if sound.rhyme]
    echoing = _echoes([sound.vowels for sound in strong])
    if (
        rhymed_share > _MAX_RHYMED
        or (rhymed_share > _MAX_RHYMED_IF_TERSE and len(strong) > (1 - _TERSE) * len(sounds))
        or echoing > _MAX_VOWEL_ECHOES
        or (echoing > _MAX_PERFECT_ECHOES and _echoes([sound.rhyme for sound in strong]) > _MAX_PERFECT_ECHOES)
    ):
        return "It reads as a list of words rather than bars."
    return "It fills one pattern over and over with different words." if _fills_a_frame(sounds) else None
