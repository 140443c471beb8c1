import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.generator.form import read_form
from engine.generator.vectors import WordVectors
from engine.generator.verse import VerseRequest
from engine.limits import Refusal
from tests.engine.generator.judging import assert_keeps_form, lengths_of, rhyme, words_of

TOPICS = ("pirates", "my old bicycle", "Tokyo", "jealousy", "the dentist", "1999")


def ngram(topic, **options):
    return VerseRequest(topic, writer="ngram", **options)


def test_the_default_is_the_thesis_form(writers):
    shown = []
    verse = writers.write(ngram("pirates", seed=1), shown.append)
    assert_keeps_form(verse, "AAAABBBBCDD", 13, 13)
    assert (verse.writer, verse.note, list(verse.bars)) == ("ngram", None, shown)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    st.sampled_from(TOPICS),
    st.text("ABC", min_size=1, max_size=12),
    st.integers(4, 20),
    st.integers(0, 3),
    st.integers(0, 999),
)
def test_any_form_is_kept(writers, topic, scheme, low, spread, seed):
    request = ngram(topic, scheme=scheme, syllables=f"{low}-{min(low + spread, 20)}", seed=seed)
    assert_keeps_form(writers.write(request), *read_form(request))


def test_the_longest_verse_can_stay_on_one_rhyme(writers):
    assert_keeps_form(writers.write(ngram("pirates", scheme="A", bars=32, syllables="4", seed=1)), "A" * 32, 4, 4)


def test_the_reported_seed_gives_the_same_verse(writers):
    first = writers.write(ngram("pirates"))
    assert writers.write(ngram("pirates", seed=first.seed)).bars == first.bars
    assert writers.write(ngram("pirates", seed=first.seed + 1)).bars != first.bars


@pytest.mark.parametrize("topic", TOPICS)
def test_the_faults_of_the_thesis_are_gone(writers, topic):
    text = "\n".join(writers.write(ngram(topic, seed=2)).bars)
    assert not re.search(r"\b(\w+) \1\b(?!')|\ba [aei]|\ban [bcdfgjklmnprstvw]", text, re.IGNORECASE)
    assert not re.search(r"[A-Z]{2}|\bi\b", text)


def test_end_words_come_from_the_topic(writers):
    ends = [words_of(bar)[-1] for bar in writers.write(ngram("pirates", seed=1)).bars]
    vectors = WordVectors.load()
    assert vectors.similarity("pirates", ends).mean() > vectors.similarity("the dentist", ends).mean() + 0.15


def test_blocked_words_and_profanity_stay_out(writers):
    said = set(words_of(" ".join(writers.write(ngram("damn pirates", seed=1)).bars)))
    assert "damn" not in said
    blocked = frozenset(word for word in said if len(word) > 3)
    assert not blocked & set(words_of(" ".join(writers.write(ngram("damn pirates", seed=1, blocked=blocked)).bars)))


def test_it_stands_in_for_a_missing_model_in_the_form_that_was_asked(writers):
    verse = writers.write(VerseRequest("pirates", seed=1))
    assert_keeps_form(verse, "AABBCCDD", 10, 14)
    assert verse.writer == "ngram"
    assert "stood in" in verse.note


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (ngram("zzxqy"), "any word of that topic"),
        (ngram("I hate immigrants"), "hate"),
        (ngram("rain", voice="opera"), "boom-bap"),
        (ngram("rain", seed=-1), "seed"),
        (ngram("rain", syllables="2"), "4 to 20"),
    ],
)
def test_check_and_write_refuse_alike(writers, request_, reason):
    for method in (writers.check, writers.write):
        with pytest.raises(Refusal, match=reason):
            method(request_)


def test_next_bars_rhyme_with_the_last_and_match_its_length(writers):
    last = "I count my blessings on the late night train"
    bars = writers.next_bars(f"[Verse 1]\nThe city hums\n{last}\n", seed=1, writer="ngram").bars
    assert len({words_of(bar)[-1] for bar in bars}) == 3
    assert all(rhyme(bar, last) and lengths_of(bar) & {9, 10, 11} for bar in bars)


@pytest.mark.parametrize("text", ["the", "so skrrt", "I peeled an orange", "pure serendipity", "la " * 500, "2024"])
def test_any_last_bar_gets_three_next_bars(writers, text):
    assert len(set(writers.next_bars(text, seed=1, writer="ngram").bars)) == 3
