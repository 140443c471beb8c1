"""Throws damaged text at the reader, the card and the option parsers.  Usage: fuzz.py SECONDS [SEED]"""

import random
import sys
import time
from contextlib import suppress

from bot.render import details
from bot.render.card import draw_card
from bot.render.view import build_view
from engine.engine import Engine
from engine.generator.corpus import read_corpus
from engine.generator.verse import VerseRequest
from engine.limits import Refusal
from tests.benchmarks.detector.common import arguments
from tests.engine.soundness import AWKWARD, assert_sound

SLOW_SECONDS = 5


def damaged(rng, bars):
    pieces = list("\n".join(rng.sample(bars, rng.choice([0, 0, 1, 2, 6]))))
    for _ in range(rng.choice([1, 3, 10, 40])):
        piece = rng.choice([rng.choice(AWKWARD)] * 3 + [chr(rng.randrange(rng.choice([128, 0x2100, 0x20000])))])
        at = rng.randint(0, len(pieces))
        pieces[at : at + rng.choice([0, 0, 1, 5])] = [piece * rng.choice([1] * 60 + [2, 2, 3, 50, 3000])]
    return "".join(pieces)


def read(engine, rng, text):
    analysis = engine.analyse(text, rng.choice(["best", "paper"]))
    assert_sound(analysis)
    if rng.random() < 0.1:
        view = build_view(analysis, mask_slurs=True, blocked=frozenset({"the"}))
        for lister in (details.rhyme_lines, details.ending_lines, details.alliteration_lines, details.guessed_lines):
            lister(view)
        draw_card(view, text[:40], rng.randrange(3))
        engine.coach(analysis)


def options(engine, rng, text):
    def maybe(*usual):
        return rng.choice([None, text[: rng.randrange(12)], *usual])

    request = VerseRequest(maybe("rain") or text, maybe("ABAB"), rng.choice([None, rng.randint(-2, 40)]), maybe("8-9"))
    engine.writers.check(request._replace(voice=maybe("trap"), writer="ngram"))


def words(engine, rng, text):
    rng.choice([engine.suggest, engine.pronounce, engine.complete, lambda t: engine.teach("zo", rhymes_with=t)])(
        text[:30]
    )


if __name__ == "__main__":
    seconds, seed = (int(str(argument)) for argument in [*arguments(__doc__, 1), 0][:2])
    engine, rng = Engine(model="none"), random.Random(seed)
    bars = [bar for verse in read_corpus() for bar in verse.bars]
    cases, slowest, deadline = 0, 0.0, time.monotonic() + seconds
    while time.monotonic() < deadline:
        text, target, start = damaged(rng, bars), rng.choice([read, read, options, words]), time.process_time()
        try:
            with suppress(Refusal):
                target(engine, rng, text)
            slowest = max(slowest, time.process_time() - start)
            assert slowest < SLOW_SECONDS
        except Exception:
            print(f"{target.__name__} failed on {text[:500]!a}", file=sys.stderr)
            raise
        cases += 1
    print(f"{cases:,} cases, no failure; the slowest took {slowest:.2f} s")
