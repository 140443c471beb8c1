import numpy as np
import pytest

from engine.engine import Engine
from engine.generator.corpus import read_corpus
from engine.limits import Refusal
from engine.text.reader import tokens_of
from engine.training.matrices import train_matrices, write_matrices
from tests.verses import PLAIN


def test_matrices_from_couplets_resemble_the_published_ones_and_load(engine, tmp_path):
    lines = (tokens_of(bar) for verse in read_corpus() for bar in (*verse.bars, ""))
    tables, couplets = train_matrices(lines, engine.lexicon)
    assert couplets > 5000
    assert np.corrcoef(tables["vowels"].ravel(), engine.scorer.matrices["vowels"].ravel())[0, 1] > 0.7
    write_matrices(tables, tmp_path)
    own = Engine(matrices=tmp_path)
    assert own.analyse(PLAIN).scheme == "AABB" and own.version != engine.version


def test_too_few_couplets_are_refused(engine):
    with pytest.raises(Refusal, match="2 couplets"):
        train_matrices(map(tokens_of, PLAIN.split("\n")), engine.lexicon)
