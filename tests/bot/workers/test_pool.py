import asyncio

import psutil
import pytest

from bot.workers import writing
from bot.workers.pool import Busy, Pool
from bot.workers.process import WorkerBug, WorkerLost
from engine.engine import Engine
from engine.limits import Refusal


@pytest.fixture
async def pool():
    with Pool(writing.FETCHER._replace(job_seconds=2, niceness=0), size=1, longest_line=1) as started:
        await started.loaded()
        yield started


async def test_a_hung_worker_is_replaced_and_the_line_behind_it_is_bounded_and_served(pool):
    psutil.Process(pool.workers[0].pid).suspend()
    hung, waiting, extra = await asyncio.gather(
        *(pool.run(Engine.pronounce, "bar") for _ in range(3)), return_exceptions=True
    )
    assert (type(hung), waiting.phones, type(extra)) == (WorkerLost, "B AA1 R", Busy)


async def test_a_worker_that_died_while_idle_costs_nobody_a_request(pool):
    worker = psutil.Process(pool.workers[0].pid)
    worker.kill()
    while worker.status() != psutil.STATUS_ZOMBIE or worker.num_threads() > 1:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert (await pool.run(Engine.pronounce, "bar")).phones == "B AA1 R"


async def test_refusals_come_through_and_bugs_do_not_quote_their_input(pool):
    with pytest.raises(Refusal):
        await pool.run(Engine.analyse, "")
    with pytest.raises(WorkerBug, match="AttributeError") as caught:
        await pool.run(getattr, "a secret lyric")
    assert "secret" not in str(caught.value)
