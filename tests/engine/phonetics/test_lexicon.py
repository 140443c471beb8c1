import itertools
import random

import inflect
import pronouncing
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.limits import Refusal
from engine.phonetics.numbers import number_readings
from engine.phonetics.spelling import respell, syllable_cuts
from engine.phonetics.syllables import CONSONANTS, VOWELS, Syllable, count_syllables, syllabify


def sounds(engine, text):
    words = engine.analyse(text).bars[0].words
    return "".join(char for word in words for char in word.phones + " " if not char.isdigit())


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("won’t", "won't"),
        ("it`s", "it's"),
        ("theyre", "they're"),
        ("makin", "makin'"),
        ("goin", "goin'"),
        ("niiiice", "nice"),
        ("partyy", "party"),
        ("fl0w", "flow"),
        ("ri$e", "rise"),
        ("l8r", "later"),
        ("b*tch", "bitch"),
        ("**f*** it**", "fuck it"),
        ("re**mind**ed", "reminded"),
        ("𝐛𝐨𝐥𝐝", "bold"),
        ("сold", "cold"),
        ("sto\u00adry", "story"),
        ("beatz", "beats"),
        ("47", "forty seven"),
        ("1984", "nineteen eighty four"),
        ("2005", "two thousand five"),
        ("305", "three oh five"),
        ("$2,500", "two thousand five hundred dollars"),
        ("£1", "one pound"),
        ("$3m", "three million dollars"),
        ("50k", "fifty kay"),
        ("32nd", "thirty second"),
        ("80s", "eighties"),
        ("6:30", "six thirty"),
        ("2.5", "two point five"),
        ("ps5", "pea ess five"),
        ("B-A-R-S", "bee ay are ess"),
        ("the US", "the you ess"),
        ("at 3 am", "at three a.m"),
        ("from LA", "from el ay"),
        ("WAIT FOR US", "wait for us"),
    ],
)
def test_a_typed_word_sounds_as_it_is_said(engine, typed, said):
    assert sounds(engine, typed) == sounds(engine, said)


@pytest.mark.parametrize(
    ("word", "phones"),
    [
        ("trippin", "T R IH1 P IH0 N"),
        ("hustla", "HH AH1 S AH0 L AH0"),
        ("trapstar", "T R AE1 P S T AA2 R"),
        ("goated", "G OW1 T IH0 D"),
        ("baddies", "B AE1 D IY0 Z"),
        ("glizzy", "G L IH1 Z IY0"),
    ],
)
def test_words_outside_the_dictionary(engine, word, phones):
    assert engine.lexicon.pronounce(word).variants[0] == phones


@given(st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=40))
def test_no_word_is_dropped(engine, word):
    assert count_syllables(engine.lexicon.pronounce(word).variants[0]) > 0


def test_a_word_over_the_limit_is_silent_and_the_reply_says_so(engine):
    analysis = engine.analyse(f"go {'ab' * 21}\n{'ab' * 21}\nslow")
    assert [[word.phones for word in bar.words] for bar in analysis.bars] == [["G OW1", ""], ["S L OW1"]]
    assert analysis.scheme == "AA" and "40 letters" in analysis.notes[0]


def test_the_compiled_dictionary_is_cmudict(engine):
    words = [listing.word for listing in engine.lexicon.dictionary]
    for word in [words[0], words[-1], *random.Random(0).sample(words, 500)]:
        assert engine.lexicon.listed(word) == tuple(p.split(" #")[0] for p in pronouncing.phones_for_word(word))
    assert engine.lexicon.listed("zzzzzzzz") == engine.lexicon.listed("") == ()


@given(st.integers(10_000, 10**14))
def test_quantities_read_as_inflect_reads_them(number):
    expected = inflect.engine().number_to_words(number, andword="").replace(",", "").replace("-", " ")
    assert number_readings(str(number))[0].split() == expected.split()


def test_all_slang_is_made_of_real_sounds(engine):
    known = {*CONSONANTS, "HH", "W", "Y", *(vowel + stress for vowel in VOWELS for stress in "012")}
    for word in engine.lexicon.slang_words():
        assert {phone for phones in engine.lexicon.pronounce(word).variants for phone in phones.split()} <= known


def test_a_coda_is_half_the_consonants_rounded_up():
    assert syllabify("EH1 K S T R AH0") == (Syllable("EH", 1, ("K", "S")), Syllable("AH", 0, (), ("T", "R")))


@pytest.mark.parametrize("parts", ["re-mem-ber", "lit-tle", "home-less", "go-ing", "cre-a-tion", "scratch-es"])
def test_syllables_are_found_in_the_spelling(parts):
    word = parts.replace("-", "")
    cuts = syllable_cuts(word, parts.count("-") + 1)
    assert "-".join(word[a:b] for a, b in itertools.pairwise(cuts)) == parts


@pytest.mark.parametrize(("phones", "written"), [("AO1 R IH0 N JH", "OR-inj"), ("R IY0 M AY1 N D", "ree-MYND")])
def test_respelling(phones, written):
    assert respell(phones) == written


@pytest.mark.parametrize(
    "verse",
    [
        "Camino por la calle cuando cae la noche\nmi hermano me espera dentro de su coche\nno tengo dinero pero tengo",
        "Je marche dans la ville avec mes amis le soir\nnous avons tout perdu mais il reste un peu d'espoir",
        "Ich laufe durch die Stadt und habe keine Zeit\nmein Bruder ist nicht da, der Weg ist noch so weit",
    ],
)
def test_another_language_is_named_not_scored(engine, verse):
    with pytest.raises(Refusal, match="another language"):
        engine.analyse(verse)


@pytest.mark.parametrize(
    "text",
    [
        "hola mi amigo",
        "finna tryna skrrt da whip wit ma bros n dem\nimma pull up lil boi aight yuh gon holla fam",
        "blorp zib wug snarf glim dwee frob plonk\nyip zop kree bim vash tor mip fwee",
        "I told my abuela que la vida es dura\nBut she said that you only get one, keep it pura",
    ],
)
def test_short_text_slang_and_gibberish_are_analysed(engine, text):
    assert len(engine.analyse(text).bars) == text.count("\n") + 1
