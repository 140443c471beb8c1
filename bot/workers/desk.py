"""The verse desk: who writes each request, and in what order."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.workers import writing
from bot.workers.pool import Pool
from bot.workers.process import WorkerBug, WorkerLost
from engine.generator.verse import Verse, VerseRequest, WriterName
from engine.limits import Refusal

log = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 60
RETRY_SECONDS = 3600
WARMING_UP = "the neural writer is still warming up"
UNAVAILABLE = "the neural writer is not available"
TURNED_OFF = "the neural writer is turned off"
LINE_FULL = "the neural writer's line is full"

Order = Callable[[Pool, WriterName], Awaitable[Verse]]


class Watcher(Protocol):
    """Told how a neural verse is coming along. The n-gram writer is too quick to watch."""

    def placed(self, place: int) -> None:
        """1 is next in line, and 0 is being written."""

    def wrote(self, bar: str) -> None: ...


class VerseDesk:
    def __init__(self, ngram: Pool, longest_line: int) -> None:
        self.neural: Pool | None = None
        self._ngram = ngram
        self._longest_line = longest_line
        self._why_not_neural = WARMING_UP
        self._people: set[int] = set()
        self._line: list[Watcher] = []  # those being written come first
        self._moved = asyncio.Event()
        self._usual_seconds = 0.0

    async def run_neural_writers(self, count: int) -> None:
        """Fetch the model if need be, then keep `count` neural writers at the desk until cancelled."""
        while True:
            try:
                # Converting takes memory that a process never gives back, so it gets one of its own.
                with Pool(writing.FETCHER, 1, 0) as fetcher:
                    if not await fetcher.run(writing.fetch_model):
                        self._why_not_neural = TURNED_OFF
                        return
                with Pool(writing.neural_role(count), count, self._longest_line) as pool:
                    await pool.loaded()
                    self.neural = pool
                    log.info("The neural writer is ready.")
                    await asyncio.Event().wait()
            except (Refusal, WorkerLost, WorkerBug) as error:
                self._why_not_neural = UNAVAILABLE
                log.warning("The n-gram writer is standing in for the neural one: %s", error)
            finally:
                self.neural = None
            await asyncio.sleep(RETRY_SECONDS)

    async def write(self, user_id: int, request: VerseRequest, watcher: Watcher) -> Verse:
        def order(pool: Pool, writer: WriterName) -> Awaitable[Verse]:
            listener = watcher.wrote if writer == "neural" else lambda _bar: None
            return pool.stream(listener, writing.write, request._replace(writer=writer))

        return await self._serve(user_id, request.writer, watcher, order)

    async def next_bars(
        self, user_id: int, text: str, profanity: bool, blocked: frozenset[str], watcher: Watcher
    ) -> Verse:
        return await self._serve(
            user_id, "neural", watcher, lambda pool, name: pool.run(writing.next_bars, text, name, profanity, blocked)
        )

    async def _serve(self, user_id: int, wanted: WriterName, watcher: Watcher, order: Order) -> Verse:
        if user_id in self._people:
            raise Refusal("I'm still writing your last request; ask again when it's done.")
        self._people.add(user_id)
        try:
            if wanted == "ngram":
                return await order(self._ngram, "ngram")
            if self.neural and (verse := await self._try_neural(self.neural, watcher, order)):
                return verse
            note = LINE_FULL if self.neural else self._why_not_neural
            return (await order(self._ngram, "ngram"))._replace(note=note)
        finally:
            self._people.discard(user_id)

    async def _try_neural(self, pool: Pool, watcher: Watcher, order: Order) -> Verse | None:
        """None if the wait would be long, or turns out to be."""
        writers = len(pool.workers)
        place = len(self._line) + 1 - writers
        if place > self._longest_line or place * self._usual_seconds > LONGEST_WAIT_SECONDS * writers:
            return None
        self._line.append(watcher)
        try:
            self._tell_places(pool)
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                while self._line.index(watcher) >= writers:
                    await self._moved.wait()
        except TimeoutError:
            return None
        else:
            verse = await order(pool, "neural")
            self._usual_seconds += (verse.seconds - self._usual_seconds) / 4
            return verse
        finally:
            self._line.remove(watcher)
            self._tell_places(pool)
            self._moved.set()
            self._moved.clear()

    def _tell_places(self, pool: Pool) -> None:
        for place, watcher in enumerate(self._line, 1 - len(pool.workers)):
            watcher.placed(max(place, 0))
