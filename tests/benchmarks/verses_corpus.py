"""Describes the corpus and scores the word vectors.

Usage: python -m tests.benchmarks.verses_corpus [TOPICS_FILE]
"""

import json
import statistics
import sys
from pathlib import Path

from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from bot.environment import build_engine
from engine.generator.corpus import read_corpus
from engine.phonetics.lexicon import spell
from engine.text.reader import tokens_of


def main(topics: list[str]) -> None:
    engine, verses = build_engine(), read_corpus()
    bars = [list(map(spell, tokens_of(bar))) for verse in verses for bar in verse.bars]
    triples = [triple for bar in bars for triple in zip(bar, bar[1:], bar[2:], strict=False)]
    headings = {verse.topic.lower() for verse in verses}
    texts = ["\n".join(verse.bars) for verse in verses]
    vectors = KeyedVectors(engine.vectors.matrix.shape[1])
    vectors.add_vectors(list(engine.vectors.index), engine.vectors.matrix)
    figures = {
        "verses": len(verses),
        "topics": len(headings),
        "bars": len(bars),
        "words": sum(map(len, bars)),
        "vocabulary": len({word for bar in bars for word in bar}),
        "repeated_triples": 1 - len(set(triples)) / len(triples),
        "rhyme_density": statistics.fmean(engine.analyse(text, "paper").features["rhyme_density"] for text in texts),
        "given_topics_that_head_a_verse": sum(topic.lower() in headings for topic in topics),
        "vectors": len(vectors),
        "wordsim353": float(vectors.evaluate_word_pairs(datapath("wordsim353.tsv"))[1][0]),
        "simlex999": float(vectors.evaluate_word_pairs(datapath("simlex999.txt"))[1][0]),
    }
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines() if sys.argv[1:] else [])
