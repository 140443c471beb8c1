"""Whether a text may be ranked, and its rhyme density with repeated material left out."""

from itertools import pairwise

from engine.detector.assembly import Detection
from engine.results import Ranking
from engine.style.word_lists import list_reason

MIN_BARS = 4
MIN_SYLLABLES = 36
_MIN_VARIETY = 0.3


def _repeated_words(words: list[str], first_words: list[int]) -> set[int]:
    """The words that lie in a bar, or in a run of four words, that the text has already used."""
    repeated: set[int] = set()
    runs = list(zip(words, words[1:], words[2:], words[3:], strict=False))
    short = {start: tuple(words[start:end]) for start, end in pairwise(first_words) if end - start < 4}
    for starts, pieces in ((range(len(runs)), runs), (short.keys(), short.values())):
        if len(set(pieces)) < len(pieces):
            first: dict[tuple[str, ...], int] = {}
            for start, piece in zip(starts, pieces, strict=True):
                if first.setdefault(piece, start) != start:
                    repeated.update(range(start, start + len(piece)))
    return repeated


def _earned_syllables(detection: Detection, words: list[str], repeated: set[int]) -> int:
    """A syllable earns once, outside repeats, and only if its word has not rhymed before or it carries on a multi."""
    earned: set[int] = set()
    first_use: dict[str, int] = {}
    for partner, word, syllable in detection.pairs:
        first_use.setdefault(words[partner], partner)
        fresh = first_use.setdefault(words[word], word) == word or syllable - 1 in earned
        if fresh and word not in repeated and words[partner] != words[word]:
            earned.add(syllable)
    return len(earned)


def rank(detection: Detection) -> Ranking:
    script = detection.script
    words = [sound.phones for sound in script.sounds]
    repeated = _repeated_words(words, script.first_words)
    syllables = sum([bar.syllables for bar in detection.bars])
    fresh_syllables = syllables - sum([script.sounds[word].syllables for word in repeated])
    fresh = [sound for at, sound in enumerate(script.sounds) if at not in repeated] if repeated else script.sounds
    reason: str | None
    if script.reading.site_debris:
        reason = "It looks pasted from a lyrics site."
    elif len(detection.bars) < MIN_BARS or syllables < MIN_SYLLABLES:
        reason = f"It is too short: ranking takes at least {MIN_BARS} bars and {MIN_SYLLABLES} syllables."
    elif fresh_syllables < MIN_SYLLABLES or len(set(words)) < _MIN_VARIETY * min(len(fresh), 150):
        reason = "Too little is left once its repeats are taken out."
    else:
        sounded = [sound for sound in fresh if sound.syllables] if "" in words else fresh
        rhymed = {word for pair in detection.pairs for word in pair[:2]} - repeated
        reason = list_reason(sounded, len(rhymed) / len(sounded))
    density = _earned_syllables(detection, words, repeated) / max(fresh_syllables, 1)
    return Ranking(reason is None, reason, round(density, 4))
