"""Someone's own bars, read for what the next one must match."""

from typing import NamedTuple

import numpy as np

from engine.detector.script import sound_out
from engine.detector.sounds import Ear
from engine.generator.brief import Language
from engine.generator.safety import Filter
from engine.limits import MAX_BAR_SYLLABLES, MIN_BAR_SYLLABLES, Refusal
from engine.phonetics.lexicon import spell
from engine.phonetics.syllables import count_syllables
from engine.text.reader import read_text

BARS_READ = 8
WORDS_READ = 24  # of each bar
LETTERS_READ = 20  # of each word
TOPIC_WORDS = 3
LEEWAY = 1  # syllables
FEWEST_RHYMES = 25


class Given(NamedTuple):
    bars: list[list[str]]  # the last few, as typed
    words: list[list[str]]  # the same, as looked up
    ending: str  # the sounds to rhyme with
    low: int
    high: int


def read_given(text: str, language: Language) -> Given:
    """Raises Refusal if there is no bar to follow."""
    reading = read_text(text)
    lines = reading.bars[-BARS_READ:]
    sounds = [phones for token in lines[-1] if count_syllables(phones := language.lexicon.pronounce(token).variants[0])]
    if not sounds:
        raise Refusal("I cannot pronounce your last bar: end on a line of words.")
    length = min(max(sum(map(count_syllables, sounds)), MIN_BAR_SYLLABLES), MAX_BAR_SYLLABLES)
    low, high = max(length - LEEWAY, MIN_BAR_SYLLABLES), min(length + LEEWAY, MAX_BAR_SYLLABLES)
    bars = [[token[:LETTERS_READ] for token in tokens[-WORDS_READ:]] for tokens in lines]
    script = sound_out(reading, Ear(language.lexicon, language.scorer))
    ending = script.sounds[script.last_words[-1]].phones  # as the card hears it: in context, before any ad-lib
    return Given(bars, [list(map(spell, bar)) for bar in bars], _rhymable(ending, language), low, high)


def _rhymable(phones: str, language: Language) -> str:
    """The word's sounds; with the stress moved to its last syllable if too little rhymes with it."""
    if ("1" in phones or "2" in phones) and len(language.rhymes.following([phones]).words) >= FEWEST_RHYMES:
        return phones
    before, unstressed, after = phones.rpartition("0")
    return f"{before}1{after}" if unstressed else phones


def topic_of(given: Given, language: Language, rules: Filter) -> str:
    """The few telling words that are most like the rest."""
    vocabulary = language.vocabulary
    known = [vocabulary.index[word] for bar in given.words for word in bar if word in vocabulary.index]
    telling = [word for word in known if vocabulary.zipfs[word] < 5.3 and rules.allows_word(vocabulary.words[word])]
    if not telling:
        return "life"
    vectors = language.vectors.matrix[telling]
    ranked = [vocabulary.words[telling[at]] for at in np.argsort(-(vectors @ vectors.sum(axis=0)), kind="stable")]
    return " and ".join(list(dict.fromkeys(ranked))[:TOPIC_WORDS])
