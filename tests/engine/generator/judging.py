"""Checks verses with CMUdict alone, so that the writers are not judged by their own code."""

import re
from functools import cache
from itertools import combinations, product

import pronouncing

from engine.generator.vectors import WordVectors
from engine.generator.writers import Writers
from engine.phonetics.lexicon import Lexicon
from engine.scorer import Scorer


@cache
def _parts():
    return Lexicon(), Scorer(), WordVectors.load()


def make_writers(**settings):
    return Writers(*_parts(), **settings)


def words_of(bar):
    return re.findall(r"[a-z]+(?:'[a-z]+)?", re.sub(r"in'(?![a-z])", "ing", bar.lower()))


def lengths_of(bar):
    """Every syllable count that the dictionary allows; none if it lacks a word."""
    counts = [{pronouncing.syllable_count(p) for p in pronouncing.phones_for_word(word)} for word in words_of(bar)]
    return {sum(chosen) for chosen in product(*counts)}


def rhyme(bar_a, bar_b):
    a, b = words_of(bar_a)[-1], words_of(bar_b)[-1]
    tails = [[pronouncing.rhyming_part(phones) for phones in pronouncing.phones_for_word(word)] for word in (a, b)]
    sounds = [{(tail[:2], pronouncing.syllable_count(tail)) for tail in own} for own in tails]
    return a != b and bool(sounds[0] & sounds[1])


def assert_keeps_form(verse, scheme, low, high):
    assert (verse.scheme, verse.syllables, len(verse.bars)) == (scheme, (low, high), len(scheme))
    for bar in verse.bars:
        assert re.fullmatch(r"[A-Z][A-Za-z', ]*", bar)
        assert not lengths_of(bar) or lengths_of(bar) & set(range(low, high + 1)), bar
    for (letter_a, a), (letter_b, b) in combinations(zip(scheme, verse.bars, strict=True), 2):
        assert letter_a != letter_b or rhyme(a, b), (a, b)
