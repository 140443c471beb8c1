import numpy as np
import pytest

from engine.generator.vectors import WordVectors
from engine.limits import Refusal


@pytest.fixture(scope="module")
def vectors():
    return WordVectors.load()


def test_the_shipped_vectors_cover_common_english(vectors):
    assert len(vectors.index) >= 25_000
    assert np.linalg.norm(vectors.matrix, axis=1) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("topic", "near"),
    [("the sea", "ocean"), ("Minecraft", "gaming"), ("my dentist’s", "teeth"), ("cookin'", "kitchen")],
)
def test_a_topic_is_nearer_its_own_words(vectors, topic, near):
    related, unrelated, unknown = vectors.similarity(topic, [near, "verdict", "zzxqy"])
    assert related > unrelated + 0.2
    assert unknown == 0


def test_a_topic_with_no_known_word_is_refused(vectors):
    with pytest.raises(Refusal, match="any word of that topic"):
        vectors.similarity("zzxqy", ["rain"])


def test_a_folder_without_vectors_is_refused(tmp_path):
    with pytest.raises(Refusal, match="barsmith train words"):
        WordVectors.load(tmp_path)
