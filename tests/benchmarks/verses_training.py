"""Times `barsmith train words` at the thesis's scale, on bars spliced from the corpus with rare words mixed in.

Usage: python -m tests.benchmarks.verses_training [BARS]
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engine.generator.corpus import read_corpus
from engine.generator.vectors import WordVectors

BARS_A_FILE = 50_000


def main(bars: int) -> None:
    rng = random.Random(0)
    corpus = [bar.split() for verse in read_corpus() for bar in verse.bars]
    words = list(WordVectors.load().index)

    def splice(number: int) -> str:
        start, end = rng.sample(corpus, 2)
        return " ".join([*start[:3], rng.choice(words), *end[-3:]]) + "\n" * (1 + (number % 16 == 15))

    with tempfile.TemporaryDirectory() as scratch:
        lyrics, out = Path(scratch, "lyrics"), Path(scratch, "words")
        lyrics.mkdir()
        for first in range(0, bars, BARS_A_FILE):
            text = "".join(map(splice, range(first, min(first + BARS_A_FILE, bars))))
            (lyrics / f"{first}.txt").write_text(text, encoding="utf-8")
        barsmith = str(Path(sys.executable).with_name("barsmith"))
        started = time.perf_counter()
        subprocess.run([barsmith, "train", "words", lyrics, "--out", out], check=True)
        seconds = time.perf_counter() - started
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
        print(json.dumps({"bars": bars, "seconds": round(seconds), "peak_mb": peak}), flush=True)
        command = [barsmith, "verse", "--topics", "-", "--writer", "ngram", "--json"]
        subprocess.run(command, input=b"rain\npirates", env={"BARSMITH_WORDS": str(out)}, check=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_600_000)
