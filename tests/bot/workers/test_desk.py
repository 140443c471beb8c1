"""With the model off, a real neural worker writes with n-grams. Suspending it makes it as slow as need be."""

import asyncio

import psutil
import pytest

from bot.workers import writing
from bot.workers.desk import LINE_FULL, TURNED_OFF, VerseDesk
from bot.workers.pool import Pool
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


async def test_the_line_is_fair_bounded_and_shown():
    with Pool(writing.NGRAM_WRITER, 1, 5) as ngram, Pool(writing.neural_role(1)._replace(niceness=0), 1, 2) as neural:
        desk = VerseDesk(ngram, longest_line=2)
        desk.neural = neural
        await neural.loaded()
        worker = psutil.Process(neural.workers[0].pid)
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


async def test_with_the_model_off_the_reply_says_so():
    with Pool(writing.NGRAM_WRITER, 1, 5) as ngram:
        desk = VerseDesk(ngram, longest_line=2)
        await desk.run_neural_writers(1)
        verse = await desk.write(1, REQUEST, Notes())
    assert (verse.writer, verse.note) == ("ngram", TURNED_OFF)
