import pytest

from engine.limits import Refusal
from engine.style.annotation import endings
from engine.text.offensive import is_slur
from tests.verses import PLAIN


def texts(suggestions):
    return [suggestion.text for suggestion in suggestions]


def test_perfect_and_slant_rhymes_best_first(engine):
    found = engine.suggest("time")
    by_text = {suggestion.text: suggestion for suggestion in found}
    assert len(by_text) == 100 and by_text["crime"].perfect and not by_text["line"].perfect
    assert [s.score for s in found] == sorted((s.score for s in found), reverse=True)


@pytest.mark.parametrize(
    ("query", "wanted"),
    [("orange", "storage"), ("laptop", "last stop"), ("finna", "dinner"), ("zorble", "normal"), ("get it", "said it"),
     ("**MONEYYY**", "honey"), ("7", "heaven")],
)  # fmt: skip
def test_slang_unknown_words_and_phrases_get_answers(engine, query, wanted):
    assert wanted in texts(engine.suggest(query))


def test_the_query_is_not_its_own_rhyme(engine):
    assert {"light", "lights", "lighting", "sunlight", "flashlight"}.isdisjoint(texts(engine.suggest("light")))
    assert {"hundred", "one hundred"}.isdisjoint(texts(engine.suggest("100")))
    assert "write" not in texts(engine.suggest("right"))


def test_no_slur_can_be_suggested(engine):
    assert not any(
        is_slur(word) for query in ("bigger", "maggot", "bike") for word in texts(engine.suggest(query, limit=999))
    )


def test_a_topic_lifts_its_own_words(engine):
    usual, about = (texts(engine.suggest("night", topic)) for topic in (None, "aeroplanes flying"))
    assert about.index("flight") < usual.index("flight")


def test_a_shorter_list_is_the_head_of_the_longer(engine):
    assert engine.suggest("paper", limit=10) == engine.suggest("paper")[:10]


@pytest.mark.parametrize("phrase", ["", "🔥", "word " * 50])
def test_a_useless_query_is_refused(engine, phrase):
    with pytest.raises(Refusal):
        engine.suggest(phrase)


def test_completions_finish_the_last_word(engine):
    assert "paper route" in engine.complete("paper rou")


def test_teaching_by_sound_or_by_rhyme(engine):
    assert engine.teach("Xyla", sounds_like="sky la").respelling == "SKY-LAH"
    taught = engine.teach("zorbo", rhymes_with="shoe")
    assert (taught.spelling, taught.respelling) == ("zorbo", "zor-BOO")
    assert "true" in texts(engine.suggest("Zorbo", taught={"zorbo": taught.phones}))
    with pytest.raises(Refusal, match="one word"):
        engine.teach("two words", sounds_like="go")


def test_coaching_names_each_fault_and_a_fix(engine):
    unrhymed, long, multi = engine.coach(
        engine.analyse(
            "I woke up and grabbed my keys\nDrove to the station for a cup of coffee and a bagel and a paper too\n"
            "I got a big dog\nWe walk in the dark fog"
        )
    )
    assert "Bar 2 ends on “too”" in unrhymed and "“keys”" in unrhymed
    assert "Bar 2 has 20 syllables" in long
    assert "swap “big” for “large”" in multi


def test_coaching_does_not_fault_rhymed_even_bars(engine):
    assert not [note for note in engine.coach(engine.analyse(PLAIN)) if "nothing" in note or "neighbours have" in note]


def test_a_closing_ad_lib_changes_no_ending_note_or_next_bar(engine):
    clean = "Money in the bank\nGas up in the tank\nRolling with my crew\nNothing else to do"
    tagged = clean.replace("ank", "ank yeah") + " yeah"
    one, other = engine.analyse(clean), engine.analyse(tagged)
    assert endings(other) == endings(one)
    assert not [note for note in engine.coach(other) if "yeah" in note or "nothing" in note]
    following = engine.writers.next_bars(tagged, seed=1, writer="ngram").bars
    assert {engine.ear.hear(bar.split()[-1]).vowels for bar in following} == {("UW",)}
