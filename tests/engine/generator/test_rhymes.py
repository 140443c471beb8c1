import pytest

from engine.generator.rhymes import AUDIBLE, RhymeIndex
from engine.generator.vectors import WordVectors
from engine.generator.vocabulary import Vocabulary
from engine.scorer import Scorer


@pytest.fixture(scope="module")
def closeness():
    vocabulary = Vocabulary(WordVectors.load())
    index = RhymeIndex(vocabulary, Scorer())

    def of(word):
        rhymes = index.following([vocabulary.phones[vocabulary.index[word]]])
        return dict(zip(vocabulary.spell(rhymes.words), rhymes.closeness, strict=True))

    return of


def test_perfect_rhymes_beat_slant_ones_which_beat_a_bare_vowel(closeness):
    rhymes = closeness("block")
    assert 0 == rhymes["rock"] > rhymes["top"] > AUDIBLE > rhymes["arms"]


def test_a_rhyme_shares_the_stressed_vowel_and_the_length_from_it(closeness):
    rhymes = closeness("money")
    assert "honey" in rhymes
    assert not {"free", "sun", "company", "pony"} & set(rhymes)


def test_a_repeated_sound_is_no_rhyme(closeness):
    assert not {"light", "lights", "sunlight"} & set(closeness("light"))
    assert "write" not in closeness("right")


def test_words_that_hang_or_read_two_ways_never_end_a_bar(closeness):
    assert "and" not in closeness("hand")
    assert "wind" not in closeness("find") | closeness("grinned")
