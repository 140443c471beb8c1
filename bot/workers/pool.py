"""A fixed number of workers behind a bounded, first-come line.

`ProcessPoolExecutor` would not do: it cannot stop a hung job or stream from one, and one death fails every job in it.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from bot.workers.process import Job, Listener, Role, Worker, WorkerLost
from engine.engine import Engine
from engine.limits import Refusal

P = ParamSpec("P")
R = TypeVar("R")


class Busy(Refusal):
    """The line is full."""


class Pool:
    def __init__(self, role: Role, size: int, longest_line: int) -> None:
        self.workers = [Worker(role) for _ in range(size)]
        self._capacity = size + longest_line
        self._jobs = 0
        self._closed = False
        self._threads = ThreadPoolExecutor(size, thread_name_prefix=role.name)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self.workers:
            self._idle.put(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def loaded(self) -> None:
        """Wait until every worker has its models, or raise what stopped one."""
        await asyncio.gather(*(self.run(_nothing) for _ in self.workers))

    async def run(self, function: Callable[Concatenate[Engine, P], R], /, *arguments: P.args, **options: P.kwargs) -> R:
        """Call a module-level function in a worker, with that worker's engine first."""
        return cast(R, await self._submit(Job(function, arguments, options), None))

    async def stream(
        self,
        listener: Listener,
        function: Callable[Concatenate[Engine, Listener, P], R],
        /,
        *arguments: P.args,
        **options: P.kwargs,
    ) -> R:
        """Like `run`, and whatever the function reports reaches `listener` on the event loop."""
        loop = asyncio.get_running_loop()

        def relay(progress: str) -> None:
            loop.call_soon_threadsafe(listener, progress)

        return cast(R, await self._submit(Job(function, arguments, options, streams=True), relay))

    def close(self) -> None:
        """Stop the workers. Jobs in hand end with WorkerLost."""
        self._closed = True
        for worker in self.workers:
            worker.retire()
        self._threads.shutdown()

    async def _submit(self, job: Job, listener: Listener | None) -> Any:
        if self._closed:
            raise WorkerLost("closed")
        if self._jobs >= self._capacity:
            raise Busy("I'm busy right now; try again in a minute.")
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._call, job, listener)
        finally:
            self._jobs -= 1

    def _call(self, job: Job, listener: Listener | None) -> Any:
        worker = self._idle.get()
        try:
            return worker.call(job, listener)
        finally:
            self._idle.put(worker)


def _nothing(_engine: Engine) -> None:
    pass
