import json
import sys
import time
from itertools import pairwise
from pathlib import Path

from engine.training.gold import label_groups, passage_of

BARSMITH = str(Path(sys.executable).with_name("barsmith"))


def arguments(usage, count):
    if len(sys.argv) <= count:
        sys.exit(usage)
    return [Path(argument) for argument in sys.argv[1:]]


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def fastest(jobs, rounds=7):
    """Each job's best time in seconds. The jobs take turns, so that a busy moment hits them all."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def couplets(verses, ear):
    """Neighbouring lines whose last words are marked as rhyming, each as a list of words."""
    for verse in verses:
        passage = passage_of([verse], ear)
        family = label_groups(passage, [verse])[1][passage.last_words[1:-1]]
        for (one, own), (other, its) in pairwise(zip(passage.scripts[0].reading.bars, family, strict=False)):
            if own == its and one[-1].lower() != other[-1].lower():
                yield one, other
