import asyncio
import logging

import pytest
import simcord

from bot.client import Barsmith
from bot.settings import Settings
from bot.store.opening import open_database
from bot.workers.crew import start_crew
from tests.bot.cogs.scene import Scene


@pytest.fixture(scope="package")
def crew():
    """Real workers. They belong to no event loop, so every test can share them."""
    with pytest.MonkeyPatch.context() as patch, asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        patch.setenv("BARSMITH_MODEL", "none")
        patch.setenv("OPENBLAS_NUM_THREADS", "1")
        starting = start_crew(Settings(workers=1))
        yield runner.run(starting.__aenter__())
        runner.run(starting.__aexit__(None, None, None))


@pytest.fixture
def message_content():
    """Whether Discord grants the intent. A test overrides it by parametrizing."""
    return True


@pytest.fixture
async def scene(crew, sqlite_url, message_content, caplog):
    async with open_database(sqlite_url, patience=0.5) as database:

        def build():
            return Barsmith(Settings(shard_count=1), database, crew, message_content=message_content)

        env = simcord.Env(build(), settle_timeout=12)
        await env.start()
        scene = Scene(env, build)
        await env.settle()
        yield scene
        await env.shutdown()
    # simcord counts refusals as errors, so bugs are told apart by the log.
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
