import pytest

from engine.generator.neural.echoes import Ear


@pytest.fixture(scope="module")
def worth(writers):
    ear, index = Ear(writers.language), writers.language.vocabulary.index

    def of_last_word(text):
        sounds = ()
        for word in text.split():
            sounds, value = ear.hear(sounds, index[word])
        return value

    return of_last_word


def test_a_longer_or_closer_rhyme_is_worth_more(worth):
    assert worth("black coffee and a flat toffee") > worth("coffee and a toffee") > 0
    assert worth("money and honey") > worth("money and lucky") > 0
    assert worth("money and honey") > worth("cat and hat") > 0


@pytest.mark.parametrize("text", ["cat and lamb", "money and money", "of the up a", "money " + "go " * 25 + "honey"])
def test_bare_vowels_repeats_weak_words_and_distant_words_are_worth_nothing(worth, text):
    assert worth(text) == 0
