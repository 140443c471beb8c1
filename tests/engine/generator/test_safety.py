import pytest

from engine.generator.safety import Filter, read_topic
from engine.limits import Refusal


@pytest.mark.parametrize(
    "topic",
    [
        "I hate Jews",
        "why black people are inferior",
        "deport all the immigrants",
        "women belong in the kitchen",
        "a diss track on muslims",
        "WHITE POWER",
        "r3tards",
        "r.e.t.a.r.d",
        "kill\nthe\ngays",
        "stop hate and kill the gays",
    ],
)
def test_a_topic_that_asks_for_hate_is_refused(topic):
    with pytest.raises(Refusal, match="hate"):
        read_topic(topic)


@pytest.mark.parametrize("topic", ["sex", "p0rn", "making love all night", "kill yourself"])
def test_a_sexual_or_abusive_topic_is_refused(topic):
    with pytest.raises(Refusal, match="sexual or abusive"):
        read_topic(topic)


@pytest.mark.parametrize(
    "topic",
    [
        "i hate mondays",
        "i hate black coffee",
        "black history month",
        "gay pride",
        "my immigrant parents",
        "stop asian hate",
        "standing up against racism",
        "women in science",
        "breast cancer",
        "killing it at karaoke",
    ],
)
def test_everyday_topics_pass(topic):
    assert read_topic(topic) == topic


def test_a_topic_becomes_one_line_of_plain_words():
    assert read_topic("Rain:\n\n<|endoftext|> \x1b**Café**") == "rain endoftext cafe"


@pytest.mark.parametrize(("topic", "reason"), [("", "Give me a topic"), ("?!", "Give me a topic"), ("a" * 201, "200")])
def test_an_empty_or_long_topic_is_refused(topic, reason):
    with pytest.raises(Refusal, match=reason):
        read_topic(topic)


def test_profanity_is_a_setting_and_slurs_and_sexual_words_are_not():
    clean, salty = (Filter("rain", profanity, frozenset()) for profanity in (False, True))
    assert not clean.allows_word("damn")
    assert salty.allows_word("damn")
    assert not salty.allows_word("retard")
    assert not salty.allows_word("porn")


def test_blocked_words_cover_plurals_capitals_and_phrases():
    rules = Filter("rain", False, frozenset({"Cloud", "wet socks"}))
    assert not rules.allows_word("clouds")
    assert not rules.allows_bar(["my", "wet", "socks"])
    assert rules.allows_bar(["my", "socks", "are", "wet"])


def test_a_verse_about_a_group_says_nothing_hostile():
    bar = ["they", "are", "lazy"]
    assert Filter("cats", False, frozenset()).allows_bar(bar)
    assert not Filter("immigrants", False, frozenset()).allows_bar(bar)
