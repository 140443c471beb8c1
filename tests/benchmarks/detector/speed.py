"""Speed of analysis and suggestions beside their peers, on one core.  Usage: speed.py MCFLOW.jsonl..."""

import json
import subprocess
import sys
import tempfile
from collections import deque
from pathlib import Path

import pronouncing
import rhymes as rhymepad

from engine.engine import Engine
from engine.generator.corpus import read_corpus
from tests.benchmarks.detector.common import BARSMITH, arguments, fastest, records

FOUR_BARS = """I got 99 pages and a pen that glows
Finna fill every one till the notebook grows
They yapping on the sideline
I keep it on the glizzy timeline"""


class NeedsDownload(BaseException):
    pass


def known_to_rhymepad(texts):
    """For an unknown word rhymepad would fetch a model, so texts with one are left out for both."""

    def refuse(_word):
        raise NeedsDownload

    rhymepad.g2p_phones = refuse
    for text in texts:
        try:
            rhymepad.analyze_text(text)
        except NeedsDownload:
            continue
        yield text


def run(*command, text=None):
    subprocess.run(command, input=text, stdout=subprocess.DEVNULL, check=True, text=True)


def throughput(label, texts, engine):
    texts = list(known_to_rhymepad(texts))
    bars = sum(text.count("\n") + 1 for text in texts)
    batch = "".join(json.dumps({"id": "", "text": text}) + "\n" for text in texts)
    times = fastest(
        {
            "rhymepad": lambda: deque(map(rhymepad.analyze_text, texts), 0),
            "analyse": lambda: deque(map(engine.analyse, texts), 0),
            "analyse_many": lambda: deque(engine.analyse_many(texts), 0),
            "once": lambda: run(BARSMITH, "rhymes", "--jsonl", text=batch),
            "21 times": lambda: run(BARSMITH, "rhymes", "--jsonl", text=batch * 21),
        }
    )
    times["--jsonl, warm"] = (times.pop("21 times") - times.pop("once")) / 20
    print(f"{label}: {len(texts)} verses, {bars} bars")
    for name, seconds in times.items():
        print(f"  {name:14} {bars / seconds:8,.0f} bars a second, {times['rhymepad'] / seconds:.1f} times rhymepad")


def scaling(engine):
    bars = [bar for verse in read_corpus() for bar in verse.bars if len(bar) < 50][:600]
    sound = [word for word in pronouncing.rhymes("day") if engine.lexicon.zipf(word) > 3]
    texts = {
        "600 bars": "\n".join(bars),
        "60 bars": "\n".join(bars[:60]),
        "one endless line": " ".join(bars),
        "every ending on one rhyme": "\n".join(
            f"{b.rpartition(' ')[0]} {sound[n % 50]}"[-49:] for n, b in enumerate(bars)
        ),
        "every word on one rhyme": "\n".join(
            " ".join(sound[(7 * n + k) % 97] for k in range(7))[-49:] for n in range(600)
        ),
    }
    times = fastest({name: lambda text=text: engine.analyse(text) for name, text in texts.items()})
    for name, seconds in times.items():
        print(f"{name:26} {seconds * 1000:6.1f} ms, {seconds / times['600 bars']:.2f} of 600 bars")


def start_up():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bars.txt")
        path.write_text(FOUR_BARS)
        jobs = {
            "pronouncing": lambda: run(sys.executable, "-c", "import pronouncing; pronouncing.rhymes('time')"),
            "barsmith rhymes": lambda: run(BARSMITH, "rhymes", path),
        }
        for name, seconds in fastest(jobs, rounds=15).items():
            print(f"{name:26} {seconds * 1000:6.0f} ms, whole process")


def suggestions(engine):
    queries = [verse.bars[0].split()[-1] for verse in read_corpus()[:200]]
    times = fastest({"ours": lambda: [*map(engine.suggest, queries)], "peer": lambda: pronouncing.search("AY1 M$")})
    ours, peer = times["ours"] / len(queries), times["peer"]
    print(f"suggest {ours * 1000:.2f} ms, pronouncing.search {peer * 1000:.1f} ms: {peer / ours:.1f} times as fast")


if __name__ == "__main__":
    paths, engine = arguments(__doc__, 1), Engine()
    throughput("MCFlow", [record["text"] for path in paths for record in records(path)], engine)
    throughput("Our corpus", ["\n".join(verse.bars) for verse in read_corpus()[::8]], engine)
    scaling(engine)
    start_up()
    suggestions(engine)
