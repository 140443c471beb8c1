"""Inputs and set-up that the bot's benchmarks share."""

import asyncio
import itertools
import os
import random
import re
from contextlib import asynccontextmanager
from functools import cache
from tempfile import TemporaryDirectory

import numpy as np

from tests.standin.process import ROOT, BotProcess
from tests.standin.server import StandIn

TOPICS = ("sunset", "money", "rain", "the city", "family", "winter", "coffee", "basketball")
WORDS = ("orange", "laptop", "mission", "all night", "paper", "finna", "gravity", "street light")
DEFAULT_MODEL = ""
MODEL_SECONDS = 1800


@cache
def _couplets():
    stanzas = [
        [line for line in stanza.splitlines() if not line.startswith("#")]
        for path in sorted((ROOT / "data" / "corpus").glob("*.txt"))
        for stanza in path.read_text(encoding="utf-8").split("\n\n")
    ]
    return ["\n".join(pair) for bars in stanzas for pair in zip(bars[::2], bars[1::2], strict=False)]


def verse(seed, bars=16):
    """Couplets drawn at random from the corpus."""
    return "\n".join(random.Random(seed).sample(_couplets(), bars // 2))


def milliseconds(exchanges, percentile=50):
    return 1000 * float(np.percentile([exchange.seconds for exchange in exchanges], percentile))


def longest_heartbeat_gap(discord):
    return max((later - earlier for earlier, later in itertools.pairwise(discord.gateway.heartbeats)), default=0)


async def finished(exchange, containing=""):
    await exchange.answer(containing)
    return exchange


@asynccontextmanager
async def running(servers=1, *, neural=False, heartbeat=41.25, **settings):
    """A stand-in and a bot with two analysis workers, as on a two-core machine."""
    settings = {"workers": 2, "log_level": "INFO", "model": DEFAULT_MODEL if neural else "none"} | settings
    settings["models"] = os.environ.get("BARSMITH_MODELS", "")
    with TemporaryDirectory() as folder:
        async with StandIn(servers, heartbeat) as discord, BotProcess(discord, folder, **settings) as bot:
            if neural:
                await bot.logged("The neural writer is ready", MODEL_SECONDS)
            else:
                await asyncio.sleep(2)  # lets the process that looks for a model finish
            try:
                yield discord, bot
            finally:
                print(*re.findall(r".*(?:WARNING|ERROR).*\n", bot.log)[:10], sep="", end="")


def verdict(**checks):
    """Exit with an error if any check failed."""
    if failed := [name for name, passed in checks.items() if not passed]:
        raise SystemExit(f"FAILED: {', '.join(failed)}")
    print("passed:", ", ".join(checks))
