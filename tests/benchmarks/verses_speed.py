"""Times the two writers beside plain fp32 sampling of as many tokens from the same model. Needs the `train` extra.

Usage: python -m tests.benchmarks.verses_speed TOPICS_FILE [THREADS]
"""

import json
import statistics
import sys
import time
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from bot.environment import build_engine
from engine.generator.neural.family import MODELS, prompt
from engine.generator.verse import VerseRequest


def main(topics: Path, threads: int) -> None:
    torch.set_num_threads(threads)
    repository = MODELS["default"].repository
    tokenizer = AutoTokenizer.from_pretrained(repository)
    model = AutoModelForCausalLM.from_pretrained(repository, dtype=torch.float32)
    writers = build_engine().writers
    writers.threads = threads
    writers.prepare_neural(show_progress=True)

    def sample_plainly(topic: str, tokens: int) -> float:
        inputs = tokenizer(prompt(topic, None), return_tensors="pt")
        started = time.perf_counter()
        model.generate(**inputs, do_sample=True, min_new_tokens=tokens, max_new_tokens=tokens, pad_token_id=0)
        return time.perf_counter() - started

    sample_plainly("warming up", 8)
    rows = []
    for topic in topics.read_text(encoding="utf-8").splitlines():
        neural, ngram = (writers.write(VerseRequest(topic, seed=1, writer=name)) for name in ("neural", "ngram"))
        assert neural.writer == "neural"
        tokens = len(tokenizer.encode("\n".join(neural.bars)))
        rows.append((tokens, neural.seconds, ngram.seconds, sample_plainly(topic, tokens)))
    tokens, neural, ngram, plain = map(statistics.median, zip(*rows, strict=True))
    figures = {"verses": len(rows), "threads": threads, "tokens": tokens, "neural": neural, "ngram": ngram}
    figures |= {"plain": plain, "plain_over_neural": plain / neural, "neural_over_ngram": neural / ngram}
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1)
