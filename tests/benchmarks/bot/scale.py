"""!compare on a small database and on a large one. A tenth of each is in the server that asks."""

import asyncio
import json
import random
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from bot.environment import build_engine
from bot.ranking import COUNTED_VERSES, SPANS, period_at, points
from bot.store import copies
from bot.store.opening import open_database
from bot.workers import analysing
from tests.benchmarks.bot.common import finished, milliseconds, verdict, verse
from tests.standin import payloads
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

VERSES_EACH = 20
SERVERS = 91
SAMPLES = 200
LAST = payloads.member_id(1)  # this member is given the last place, which is the dearest to find


async def build(folder, count):
    """Full-sized rows over 60 days, written in bulk. There is no copy index, as !compare never reads it."""
    async with open_database(f"sqlite:///{folder / 'barsmith.db'}"):
        pass
    lyrics, generator, now = verse(0), random.Random(0), int(time.time())
    figures, _ = analysing.measure(build_engine(), lyrics)
    payload = (json.dumps(figures.features), lyrics, copies.pack(figures.fingerprint))
    writers, densities = count // VERSES_EACH, defaultdict(list)

    def entries():
        for number in range(count):
            writer = number % writers + 1
            user = payloads.member_id(writer)
            guild = payloads.guild_id(0 if writer <= writers // 10 else writer % (SERVERS - 1) + 1)
            at = now - (count - number) * 60 * 86400 // count
            density = 0.01 if user == LAST else generator.uniform(0.1, 0.5)
            for span in SPANS:
                densities[guild, user, period_at(span, at).key].append(density)
            yield number + 1, guild, user, at, figures.version, density, *payload

    with closing(sqlite3.connect(folder / "barsmith.db")) as database, database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        database.executemany(
            "INSERT INTO submissions (id, guild_id, user_id, created_at, version, density, features, lyrics, "
            "fingerprint, ranked, struck) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 0)",
            entries(),
        )
        database.executemany(
            "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)",
            (
                (*key, figures.version, points(found), min(len(found), COUNTED_VERSES))
                for key, found in densities.items()
            ),
        )
        database.execute("INSERT INTO writers SELECT DISTINCT guild_id, user_id, 'member' || user_id FROM standings")


async def measure(large):
    commands = {"!compare": "You are number", "!compare month": "leaderboard", f"!compare <@{LAST}>": "Best verse"}
    with TemporaryDirectory() as small_folder, TemporaryDirectory() as large_folder:
        await build(Path(small_folder), 10_000)
        await build(Path(large_folder), large)
        async with (
            StandIn(SERVERS) as small_discord,
            StandIn(SERVERS) as large_discord,
            BotProcess(small_discord, small_folder, rate_limit=10**6),
            BotProcess(large_discord, large_folder, rate_limit=10**6),
        ):
            await asyncio.sleep(2)
            ratios = []
            for command, expected in commands.items():
                timed = {small_discord: [], large_discord: []}
                for _ in range(SAMPLES):
                    for discord, exchanges in timed.items():
                        exchanges.append(await finished(await discord.say(LAST, command), expected))
                few, many = map(milliseconds, timed.values())
                ratios.append(many / few)
                print(f"{command}: {few:.1f} ms with 10,000, {many:.1f} ms with {large:,} ({many / few:.2f} times)")
    verdict(within_twice=max(ratios) <= 2)


def main(submissions: int = 1_000_000):
    asyncio.run(measure(submissions))


if __name__ == "__main__":
    typer.run(main)
