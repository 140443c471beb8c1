"""Whether a text may be ranked, and its rhyme density with repeated material left out."""

from collections import Counter

from engine.detector.assembly import Detection
from engine.detector.sounds import Column, Sound
from engine.results import Ranking

MIN_BARS = 4
MIN_FRESH_SYLLABLES = 36
_REPEAT_WORDS = 4  # this many words in a row, heard before, are a repeat
_MAX_UNKNOWN = 0.3
_MAX_NUMBERS = 0.3
_MIN_JOINING_WORDS = 0.14  # articles, pronouns, prepositions and the like
_MIN_VARIETY = 0.3
_MAX_LISTED = 0.45
_MAX_FRAMED = 0.7
_COMMON_ZIPF = 11  # in half steps: the few hundred commonest words
_RARE_ZIPF = 4


def _repeated_words(sounds: list[Sound], first_words: list[int]) -> list[bool]:
    """For each word, whether it lies in a bar or a run of words that the text has already used."""
    words = [sound.phones for sound in sounds]
    repeated = [False] * len(words)
    runs = list(zip(*(words[at:] for at in range(_REPEAT_WORDS)), strict=False))
    bars = [tuple(words[start:end]) for start, end in zip(first_words, first_words[1:], strict=False)]
    for starts, pieces in ((range(len(runs)), runs), (first_words, bars)):
        if len(set(pieces)) < len(pieces):
            first: dict[tuple[str, ...], int] = {}
            for start, piece in zip(starts, pieces, strict=False):
                if first.setdefault(piece, start) != start:
                    repeated[start : start + len(piece)] = [True] * len(piece)
    return repeated


def _fresh_density(detection: Detection, repeated: list[bool]) -> float:
    """A syllable earns once, and only in a word that has not rhymed before. Repeats still count as syllables."""
    passage = detection.passage
    word_of, sounds = passage.word_of.tolist(), passage.sounds
    earned: set[int] = set()
    first_use: dict[str, int] = {}
    for earlier, later, length in detection.runs:
        for a, b in zip(range(earlier, earlier + length), range(later, later + length), strict=True):
            one, other = word_of[a], word_of[b]
            first_use.setdefault(sounds[one].phones, one)
            fresh = first_use.setdefault(sounds[other].phones, other) == other or (b > later and b - 1 in earned)
            if fresh and not repeated[other] and sounds[one].phones != sounds[other].phones:
                earned.add(b)
    fresh_syllables = sum(sound.syllables for sound, again in zip(sounds, repeated, strict=True) if not again)
    return round(len(earned) / fresh_syllables, 4)


def _list_reason(detection: Detection, fresh: list[Sound]) -> str | None:
    """What shows the text to be a string of words and not bars, if anything does."""
    passage = detection.passage
    rows = passage.rows[passage.rows[:, Column.BEFORE] == 0]
    zipf = rows[:, Column.ZIPF]
    voiced = [sound for sound in passage.sounds if sound.syllables]
    if sum(sound.spelling[-1].isdigit() for sound in fresh) > _MAX_NUMBERS * len(fresh):
        return "It is mostly numbers."
    if (zipf < _RARE_ZIPF).sum() > _MAX_UNKNOWN * len(rows):
        return "Too many of its words are made up."
    common = zipf >= _COMMON_ZIPF
    content = [sound.rhyme for sound, skip in zip(voiced, common.tolist(), strict=True) if not skip]
    listed = sum(map(str.__eq__, content, content[1:]))
    if common.sum() < _MIN_JOINING_WORDS * len(rows) or listed > _MAX_LISTED * max(len(content), 12):
        return "It reads as a list of words rather than bars."
    frame = [sound.spelling if keep else "" for sound, keep in zip(voiced, common.tolist(), strict=True)]
    frames = Counter(run for run in zip(*(frame[at:] for at in range(5)), strict=False) if any(run))
    if sum(count for count in frames.values() if count > 3) > _MAX_FRAMED * len(frame):
        return "It fills one pattern over and over with different words."
    return None


def _reason(detection: Detection, repeated: list[bool]) -> str | None:
    passage = detection.passage
    if passage.reading.site_debris:
        return "It looks pasted from a lyrics site."
    if len(detection.bars) < MIN_BARS or passage.size < MIN_FRESH_SYLLABLES:
        return f"It is too short: ranking takes at least {MIN_BARS} bars and {MIN_FRESH_SYLLABLES} syllables."
    fresh = [sound for sound, again in zip(passage.sounds, repeated, strict=True) if sound.syllables and not again]
    distinct = len({sound.phones for sound in fresh})
    if sum(sound.syllables for sound in fresh) < MIN_FRESH_SYLLABLES or distinct < _MIN_VARIETY * min(len(fresh), 150):
        return "Too little is left once its repeats are taken out."
    return _list_reason(detection, fresh)


def rank(detection: Detection) -> Ranking:
    repeated = _repeated_words(detection.passage.sounds, detection.passage.first_words)
    reason = _reason(detection, repeated)
    return Ranking(reason is None, reason, _fresh_density(detection, repeated))
