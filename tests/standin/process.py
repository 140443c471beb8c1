"""A real `barsmith run` process, with a data folder of its own and no way to Discord."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil

from tests.standin.server import PATIENCE_SECONDS, TOKEN

ROOT = Path(__file__).parents[2]


async def until(condition, seconds=PATIENCE_SECONDS):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class BotProcess:
    """Settings are given without their prefix, as in `rate_limit=5`. The neural writer is off unless `model` is set."""

    def __init__(self, standin, folder, token=TOKEN, **settings):
        self.folder = Path(folder)
        self.log = ""
        self._standin = standin
        settings = {"data_dir": self.folder, "model": "none", "workers": 1, "log_level": "DEBUG"} | settings
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("BARSMITH_")}
        self.environment |= {f"BARSMITH_{name.upper()}": str(value) for name, value in settings.items()}
        self.environment |= {"DISCORD_TOKEN": token, "PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}

    async def __aenter__(self):
        await self.launch()
        try:
            await self.logged("Ready in")
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def launch(self):
        self.log = ""
        self.process = await self._spawn("run")
        self._reader = asyncio.create_task(self._read_log())
        return self

    async def command(self, *arguments):
        """Run another subcommand with the same settings, and return its exit status and output."""
        process = await self._spawn(*arguments)
        output, _ = await process.communicate()
        return process.returncode, output.decode()

    async def logged(self, text, seconds=PATIENCE_SECONDS):
        await until(lambda: text in self.log or self._reader.done(), seconds)
        assert text in self.log, self.log

    async def exit_status(self):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._reader  # ends only when the workers, which share the pipe, have gone too
            return await self.process.wait()

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.exit_status()

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def workers(self):
        """In the order started: analysts, the n-gram writer, then any neural writer."""
        return sorted(
            (one for one in self.family() if "spawn_main" in " ".join(one.cmdline())), key=lambda one: one.pid
        )

    def megabytes(self):
        """The resident memory of all its processes, counting shared pages once for each."""
        return sum(one.memory_info().rss for one in self.family()) / 1e6

    def query(self, sql):
        with closing(sqlite3.connect(self.folder / "barsmith.db")) as connection:
            return connection.execute(sql).fetchall()

    async def _spawn(self, *arguments):
        command = [sys.executable, "-m", "tests.standin.launch", str(self._standin.port), *map(str, arguments)]
        return await asyncio.create_subprocess_exec(
            *command,
            env=self.environment,
            cwd=self.folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def _read_log(self):
        async for line in self.process.stdout:
            self.log += line.decode()
