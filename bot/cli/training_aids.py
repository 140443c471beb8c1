"""What the `barsmith train` commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from engine.limits import Refusal


@contextmanager
def needing_train_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise Refusal("This needs the `train` extra: run it with `uv run --extra train`.") from error


@contextmanager
def progress_bars() -> Iterator[Callable[[str, float], None]]:
    """A function that takes a stage's name and the share of it that is done."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True)) as bars:
        task = cache(lambda stage: bars.add_task(stage, total=1))
        yield lambda stage, share: bars.update(task(stage), completed=share)
