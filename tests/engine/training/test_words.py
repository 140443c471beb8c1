from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.generator.corpus import read_corpus
from engine.generator.ngram.counts import EDGE, NgramCounts, pack
from engine.generator.vectors import WordVectors
from engine.generator.verse import VerseRequest
from engine.limits import Refusal
from engine.training import ngrams
from engine.training.lyrics import Lyrics
from engine.training.words import train_words
from tests.engine.generator.judging import assert_keeps_form, make_writers, words_of


def quietly(stage, share):
    pass


def test_a_folder_of_lyrics_becomes_words_that_the_writer_uses(tmp_path):
    (tmp_path / "lyrics").mkdir()
    bars = [bar for verse in read_corpus()[:60] for bar in verse.bars] + ["We sail the zorblatt on the sea"] * 40
    (tmp_path / "lyrics" / "mine.txt").write_text("\n".join(bars), encoding="utf-8")
    shipped = WordVectors.load()
    start = {row[0]: shipped.matrix[at] for at, row in enumerate(shipped.rows) if float(row[3]) > 4}
    progress = {}

    summary = train_words(tmp_path / "lyrics", tmp_path / "words", start, progress.__setitem__)

    assert summary.bars == len(bars)
    assert set(progress.values()) == {1}
    writers = make_writers(words=tmp_path / "words", model="none")
    verse = writers.write(VerseRequest("zorblatt", writer="ngram", seed=1))
    assert_keeps_form(verse, "AAAABBBBCDD", 13, 13)
    own = set(words_of(" ".join(bars)))
    assert all(own.issuperset(words_of(bar)[:-1]) for bar in verse.bars)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "no .txt files"),
        (b"one bar", "at least 200"),
        (b"\0\1", "not plain text"),
        ("жук\n".encode() * 300, "English"),
    ],
)
def test_a_folder_that_cannot_train_is_refused(tmp_path, content, reason):
    if content:
        (tmp_path / "lyrics.txt").write_bytes(content)
    with pytest.raises(Refusal, match=reason):
        train_words(tmp_path, tmp_path / "words", {"a": np.ones(4)}, quietly)
    assert not list(tmp_path.glob("words/*"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_lyrics_are_read_in_any_common_encoding_without_their_headings(tmp_path, encoding):
    (tmp_path / "song.TXT").write_bytes("[Hook]\r\nDon’t stop\r\n# two\r\nCafé\r\n".encode(encoding))
    assert list(filter(None, Lyrics(tmp_path, quietly).bars("reading"))) == [["Don’t", "stop"], ["Café"]]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.lists(st.integers(ngrams.UNKNOWN, 3), min_size=1, max_size=6), max_size=20))
def test_counting_in_chunks_matches_counting_directly(tmp_path_factory, bars):
    bars, folder = [[0, 1], *bars], tmp_path_factory.mktemp("counts")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ngrams, "CHUNK_WORDS", 8)
        ngrams.count_ngrams(bars, folder)
    padded = [[EDGE, *bar, EDGE] for bar in bars]
    triples = [triple for bar in padded for triple in zip(bar, bar[1:], bar[2:], strict=False)]
    expected = Counter(int(pack(pack(np.array(c), b), a)) for a, b, c in triples if ngrams.UNKNOWN not in (a, b, c))
    table = NgramCounts(folder, np.ones(4)).trigrams
    assert dict(zip(table.keys.tolist(), np.diff(table.running), strict=True)) == expected
