import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.engine import Engine
from engine.limits import Refusal
from engine.phonetics.syllables import CONSONANTS, VOWELS, Syllable, syllabify

SYLLABLES = st.builds(
    Syllable, st.sampled_from(VOWELS), st.integers(0, 2), st.lists(st.sampled_from(CONSONANTS), max_size=5).map(tuple)
)


@pytest.mark.parametrize(
    ("a", "b", "published"),
    [
        ("K AE1 T", "HH AE1 T", 2.1 + 1.7 + 0.97),
        ("T AY1 M", "L AY1 N", 2.5 + 1.8 + 0.97),
        ("G OW1", "S L OW1", 2.8 + 1 + 0.97),
        ("M IH1 N T S", "T IH1 N T S", 2.0 + (2.2 + 1.7 + 2.6) / 3 + 0.97),
        ("K OW1 L D", "R OW1 D", 2.8 + (0.4 - 1 + 2.3) / 2 + 0.97),  # l unmatched at the start
        ("K OW1 L D", "R OW1 L", 2.8 + (2.8 + 1.2 - 1) / 2 + 0.97),  # d unmatched at the end
        ("IH1 T", "IH0 T", 2.0 + 1.7 - 0.8),
        ("IH0 NG", "IH0 N", 2.0 + 2.4 - 0.02),  # the matrices for unstressed syllables
    ],
)
def test_scores_add_up_from_the_published_tables(engine, a, b, published):
    assert engine.scorer.score(*syllabify(a), *syllabify(b)) == pytest.approx(published, abs=1e-4)


@given(SYLLABLES, SYLLABLES)
def test_the_score_is_symmetric_and_the_matrix_agrees(engine, a, b):
    score = engine.scorer.score(a, b)
    assert score == pytest.approx(engine.scorer.score(b, a), abs=1e-4) == engine.scorer.matrix([a], [b])[0, 0]


def test_missing_matrices_say_how_to_make_them(tmp_path):
    with pytest.raises(Refusal, match="barsmith train matrices"):
        Engine(matrices=tmp_path).analyse("go slow")
