"""With the model off, a real neural worker writes with n-grams. Suspending it makes it as slow as need be."""

import asyncio

import psutil
import pytest

from bot.workers import writing
from bot.workers.desk import LINE_FULL, TURNED_OFF, VerseDesk
from bot.workers.pool import Pool
from bot.workers.process import WorkerLost
from engine.generator.verse import VerseRequest
from engine.limits import Refusal

REQUEST = VerseRequest("rain", seed=1)


class Notes:
    def __init__(self):
        self.places, self.bars = [], []

    def placed(self, place):
        self.places.append(place)

    def wrote(self, bar):
        self.bars.append(bar)


@pytest.fixture
async def desk():
    with Pool(writing.NGRAM_WRITER, 1, 5) as ngram, Pool(writing.neural_role(1), 1, 2) as neural:
        made = VerseDesk(ngram, longest_line=2)
        made.neural = neural
        await neural.loaded()
        yield made


async def test_the_line_is_fair_bounded_and_shown(desk):
    worker = psutil.Process(desk.neural.workers[0].pid)
    worker.suspend()
    watchers = [Notes() for _ in range(3)]
    line = [asyncio.create_task(desk.write(user, REQUEST, notes)) for user, notes in enumerate(watchers)]
    await asyncio.sleep(0)

    with pytest.raises(Refusal, match="still writing"):
        await desk.write(2, REQUEST, Notes())
    assert (await desk.write(3, REQUEST, Notes())).note == LINE_FULL
    worker.resume()
    verses = await asyncio.gather(*line)
    assert watchers[2].places == [2, 1, 0]
    assert [tuple(notes.bars) for notes in watchers] == [verse.bars for verse in verses]


async def test_a_wait_that_turns_out_long_goes_to_the_ngram_writer(desk, monkeypatch):
    monkeypatch.setattr("bot.workers.desk.LONGEST_WAIT_SECONDS", 0.05)
    worker = psutil.Process(desk.neural.workers[0].pid)
    worker.suspend()
    stuck, waiting = (asyncio.create_task(desk.write(user, REQUEST, Notes())) for user in (1, 2))
    assert (await waiting).note == LINE_FULL
    worker.kill()
    with pytest.raises(WorkerLost):
        await stuck


async def test_with_the_model_off_the_reply_says_so(desk):
    await desk.run_neural_writers(1)
    verse = await desk.write(1, REQUEST, Notes())
    assert (verse.writer, verse.note) == ("ngram", TURNED_OFF)
