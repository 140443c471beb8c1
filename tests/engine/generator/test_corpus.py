from engine.generator.corpus import read_corpus
from engine.generator.verse import VOICES
from engine.text.offensive import is_slur
from tests.engine.generator.judging import words_of


def test_the_corpus_is_large_varied_and_well_formed():
    verses = read_corpus()
    bars = [bar for verse in verses for bar in verse.bars]
    assert len(set(bars)) >= 10_000
    assert len({verse.topic for verse in verses}) >= 400
    assert {verse.voice for verse in verses} == set(VOICES)
    assert all(8 <= len(verse.bars) <= 16 for verse in verses)
    assert not any(map(is_slur, set(words_of(" ".join(bars)))))
