"""One worker process with an engine in it, seen from both ends of its pipe."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from bot.environment import build_engine
from engine.engine import Engine
from engine.limits import Refusal

LOADING_SECONDS = 180.0

Listener = Callable[[str], None]


class WorkerLost(Exception):
    """The worker died or hung during a job."""


class WorkerBug(Exception):
    """A job raised something other than a refusal. The message is `describe_bug`'s."""


class Role(NamedTuple):
    name: str
    prepare: Callable[[Engine], None]
    job_seconds: float  # a job that takes longer has hung
    niceness: int = 0


class Job(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    options: dict[str, Any]
    streams: bool = False  # if so, the function's second argument is a Listener


def describe_bug(error: BaseException) -> str:
    """An exception's type and traceback. Its message is left out, as it may quote someone's lyrics."""
    if isinstance(error, WorkerBug):
        return str(error)
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


class Worker:
    """The parent's end. It blocks, so it belongs on a thread."""

    def __init__(self, role: Role) -> None:
        self._role = role
        self._retired = False
        self._loading = True
        self._replacing = threading.Lock()
        self._launch()

    @property
    def pid(self) -> int | None:
        return self._process.pid

    def call(self, job: Job, listener: Listener | None = None) -> Any:
        if not self._process.is_alive():
            self._replace()
        watchdog = threading.Timer(self._role.job_seconds + LOADING_SECONDS * self._loading, self._process.kill)
        watchdog.start()
        try:
            self._pipe.send(job)
            while (message := self._pipe.recv())[0] == "progress":
                if listener:
                    listener(message[1])
        except (EOFError, OSError):
            self._replace()
            raise WorkerLost(self._role.name) from None
        finally:
            watchdog.cancel()
        self._loading = False
        if message[0] == "error":
            raise message[1]
        return message[1]

    def retire(self) -> None:
        with self._replacing:
            self._retired = True
            self._process.kill()
            self._process.join()

    def _launch(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process: BaseProcess = context.Process(target=_serve, args=(self._role, far_end), name=self._role.name)
        self._process.start()
        self._loading = True
        far_end.close()

    def _replace(self) -> None:
        with self._replacing:
            if self._retired:
                raise WorkerLost(self._role.name)
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._launch()


def _serve(role: Role, pipe: Connection) -> None:
    # Ctrl+C and service managers signal the whole group, and the parent still needs its workers to finish up.
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(role.niceness)
    engine = build_engine()
    outcome, _ = preparation = _attempt(role.prepare, engine)
    try:
        while True:
            job: Job = pipe.recv()
            listener = [lambda progress: pipe.send(("progress", progress))] if job.streams else []
            if outcome == "error":
                pipe.send(preparation)
            else:
                pipe.send(_attempt(job.function, engine, *listener, *job.arguments, **job.options))
    except (EOFError, OSError):
        return


def _attempt(function: Callable[..., Any], /, *arguments: Any, **options: Any) -> tuple[str, Any]:
    try:
        return "result", function(*arguments, **options)
    except Refusal as refusal:
        return "error", Refusal(str(refusal))
    except Exception as error:
        return "error", WorkerBug(describe_bug(error))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
