"""The jobs of the writing workers. They run at low priority, so that analysis gets the processor first."""

import os
from functools import partial

from bot.workers.process import Listener, Role
from engine.engine import Engine
from engine.generator.verse import Verse, VerseRequest, WriterName

NICENESS = 10  # about a tenth of a contested core, so a verse is slowed but never starved


def _prepare(engine: Engine, neural: bool, threads: int | None = None) -> None:
    engine.writers.threads = threads
    engine.writers.preload(neural)


def _prepare_nothing(_engine: Engine) -> None:
    pass


NGRAM_WRITER = Role("n-gram", partial(_prepare, neural=False), job_seconds=30, niceness=NICENESS // 2)
FETCHER = Role("model-fetching", _prepare_nothing, job_seconds=3600, niceness=NICENESS)


def neural_role(count: int) -> Role:
    """For one of `count` writers that share the processor."""
    threads = max(1, (os.cpu_count() or 1) // count) if count > 1 else None
    return Role("neural", partial(_prepare, neural=True, threads=threads), job_seconds=240, niceness=NICENESS)


def fetch_model(engine: Engine) -> bool:
    """False if the operator has turned the neural writer off."""
    engine.writers.prepare_neural()
    return engine.writers.neural_enabled


def write(engine: Engine, on_bar: Listener, request: VerseRequest) -> Verse:
    return engine.writers.write(request, on_bar)


def next_bars(engine: Engine, text: str, writer: WriterName, profanity: bool, blocked: frozenset[str]) -> Verse:
    return engine.writers.next_bars(text, writer=writer, profanity=profanity, blocked=blocked)


def check(engine: Engine, request: VerseRequest) -> None:
    engine.writers.check(request)
