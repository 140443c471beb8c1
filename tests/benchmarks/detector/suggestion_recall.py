"""How often a rapper's own end rhyme is among 100 suggestions.  Usage: suggestion_recall.py MCFLOW.jsonl"""

import pronouncing

from engine.engine import Engine
from engine.training.gold import read_annotated
from engine.training.rhymebook import end_rhyme_pairs
from tests.benchmarks.detector.common import arguments

if __name__ == "__main__":
    engine = Engine()
    pairs = list(end_rhyme_pairs(read_annotated(arguments(__doc__, 1)), engine.ear))
    listers = {
        "barsmith": lambda word: [suggestion.text.lower() for suggestion in engine.suggest(word)],
        "pronouncing": lambda word: sorted(pronouncing.rhymes(word), key=engine.lexicon.zipf, reverse=True)[:100],
    }
    for name, lister in listers.items():
        print(f"{name}: {sum(answer in lister(word) for word, answer in pairs) / len(pairs):.1%} of {len(pairs)} pairs")
