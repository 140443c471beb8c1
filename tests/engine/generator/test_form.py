import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.generator.form import Form, read_form
from engine.generator.verse import VerseRequest
from engine.limits import Refusal


@pytest.mark.parametrize(
    ("options", "form"),
    [
        ({}, Form("AABBCCDD", 10, 14)),
        ({"writer": "ngram"}, Form("AAAABBBBCDD", 13, 13)),
        ({"scheme": "aaaa bbbb c dd", "syllables": "13"}, Form("AAAABBBBCDD", 13, 13)),
        ({"scheme": "XYXY", "syllables": " 12 - 8 "}, Form("ABAB", 8, 12)),
        ({"bars": 4}, Form("AABB", 10, 14)),
        ({"bars": 12}, Form("AABBCCDDEEFF", 10, 14)),
        ({"scheme": "ABAB", "bars": 8}, Form("ABABCDCD", 10, 14)),
        ({"scheme": "A", "bars": 3}, Form("AAA", 10, 14)),
    ],
)
def test_options_make_a_form(options, form):
    assert read_form(VerseRequest("rain", **options)) == form


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"scheme": ""}, "a letter for each bar"),
        ({"scheme": "A1B2"}, "a letter for each bar"),
        ({"scheme": "A" * 33}, "1 to 32 bars"),
        ({"bars": 0}, "1 to 32 bars"),
        ({"scheme": "AABB", "bars": 2}, "has 4 bars"),
        ({"scheme": "ABCDEFGG", "bars": 32}, "alphabet"),
        ({"syllables": "3"}, "4 to 20"),
        ({"syllables": "10-21"}, "4 to 20"),
        ({"syllables": "ten"}, "a number or a range"),
        ({"syllables": "9" * 5000}, "a number or a range"),
    ],
)
def test_a_form_that_cannot_be_met_is_refused(options, reason):
    with pytest.raises(Refusal, match=reason):
        read_form(VerseRequest("rain", **options))


@settings(derandomize=True, deadline=None)
@given(st.none() | st.text("ABab -é1", max_size=40), st.none() | st.integers(-1, 40), st.text("0124-– ²", max_size=5))
def test_any_options_give_a_form_within_the_limits_or_a_refusal(scheme, bars, syllables):
    try:
        form = read_form(VerseRequest("rain", scheme, bars, syllables or None))
    except Refusal:
        return
    assert 1 <= len(form.scheme) <= 32
    assert bars in (None, len(form.scheme))
    assert 4 <= form.low <= form.high <= 20
