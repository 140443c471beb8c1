"""Times every feature through Python and the terminal, on a small and a large input.  Usage: interfaces.py TEXT.txt

The inputs are the text's first 4 and first 400 lines. The neural writer is timed if its model is on disk.
"""

import subprocess
import tempfile
from pathlib import Path

from bot.environment import build_engine
from bot.render.card import save_cards
from engine.generator.verse import VerseRequest
from tests.benchmarks.detector.common import BARSMITH, arguments, fastest


def features(engine, file, large):
    """Each feature's name, Python call and command line."""
    text, card = file.read_text(encoding="utf-8"), file.with_suffix(".png")
    phrase, topic = ("elevator operator", "office") if large else ("lamp", None)
    bars = 32 if large else 4
    yield "rhymes", lambda: engine.analyse(text), ["rhymes", file]
    yield "rhymes, paper", lambda: engine.analyse(text, "paper"), ["rhymes", file, "--method", "paper"]
    yield "card", lambda: [*save_cards(engine.analyse(text), card, "")], ["rhymes", file, "--png", card]
    yield "coaching", lambda: engine.coach(engine.analyse(text)), ["rhymes", file, "--details"]
    yield "compare two", lambda: [*engine.analyse_many([text, text])], ["compare", file, file]
    yield "suggest", lambda: engine.suggest(phrase, topic), ["suggest", phrase, "--topic", topic or ""]
    yield "pronounce", lambda: engine.pronounce(phrase), ["pronounce", phrase]
    for writer in ("ngram", "neural")[: 1 + engine.writers.neural_ready]:
        request = VerseRequest("a leaking roof", bars=bars, seed=1, writer=writer)
        options = ["--seed", "1", "--writer", writer]
        yield (
            f"verse, {writer}",
            lambda request=request: engine.writers.write(request),
            ["verse", request.topic, "--bars", str(bars), *options],
        )
        yield (
            f"next, {writer}",
            lambda writer=writer: engine.writers.next_bars(text, seed=1, writer=writer),
            ["next", file, *options],
        )


def milliseconds(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.01 else 0}f}"


if __name__ == "__main__":
    lines, engine, rows = arguments(__doc__, 1)[0].read_text(encoding="utf-8").splitlines(), build_engine(), {}
    with tempfile.TemporaryDirectory() as folder:
        for count in (4, 400):
            file = Path(folder, "bars.txt")
            file.write_text("\n".join(lines[:count]), encoding="utf-8")
            for name, call, command in features(engine, file, large=count > 4):
                jobs = {
                    "python": call,
                    "terminal": lambda c=command: subprocess.run([BARSMITH, *c], capture_output=True, check=True),
                }
                rows.setdefault(name, []).append(fastest(jobs, rounds=2 if "neural" in name else 4))
    print("| Milliseconds | Python, small | Python, large | Terminal, small | Terminal, large |\n|---|---|---|---|---|")
    for name, sizes in rows.items():
        print(
            f"| {name} |",
            " | ".join(milliseconds(times[way]) for way in ("python", "terminal") for times in sizes),
            "|",
        )
