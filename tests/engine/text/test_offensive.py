import pytest

from engine.text.offensive import censorable_words, is_profane, is_sexual, is_slur


@pytest.mark.parametrize("word", ["fuck", "fuckin'", "motherfuckers", "sh1t", "a$$", "daaaamn", "pissin", "kick-ass"])
def test_profanity_is_found_in_its_inflections_and_respellings(word):
    assert is_profane(word)
    assert not is_slur(word)


@pytest.mark.parametrize("word", ["retards", "r3tard", "trannies", "wetback's"])
def test_slurs_are_listed_apart_from_profanity(word):
    assert is_slur(word)
    assert not is_profane(word)


@pytest.mark.parametrize("word", ["orgies", "pornographer", "sextin'"])
def test_sexual_words_are_found(word):
    assert is_sexual(word)


@pytest.mark.parametrize(
    "word", ["gay", "god", "as", "class", "assess", "spices", "raccoon", "title", "grape", "snigger", "455", "", "'"]
)
def test_everyday_words_are_never_flagged(word):
    assert not (is_slur(word) or is_profane(word) or is_sexual(word))


def test_censorable_words_are_full_forms_with_the_commonest_first():
    words = censorable_words()
    assert words[0] == "fuck"
    assert words.index("shit") < words.index("slut")
    assert {"fucking", "bitches"} <= set(words)
    assert all(word.isalpha() for word in words)
