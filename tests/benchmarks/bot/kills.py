"""SIGKILL the bot again and again in the middle of a burst of writes."""

import asyncio
import itertools
import random
from tempfile import TemporaryDirectory

import typer

from bot.ranking import points
from tests.benchmarks.bot.common import verdict, verse
from tests.standin.process import BotProcess, until
from tests.standin.server import StandIn

BURST = 60


def standings_match_entries(bot):
    entries = bot.query("SELECT guild_id, user_id, density FROM submissions WHERE ranked ORDER BY 1, 2")
    expected = {
        writer: points([row[2] for row in rows]) for writer, rows in itertools.groupby(entries, lambda row: row[:2])
    }
    stored = bot.query("SELECT guild_id, user_id, points FROM standings WHERE period = 'all'")
    return expected == {row[:2]: row[2] for row in stored}


async def measure(kills):
    generator, seeds, interrupted, sound = random.Random(0), itertools.count(), 0, True
    with TemporaryDirectory() as folder:
        async with StandIn(servers=20) as discord:
            for _ in range(kills):
                # The bot itself is the first to open the file after each kill.
                async with BotProcess(discord, folder, workers=2) as bot:
                    sound &= bot.query("PRAGMA integrity_check") == [("ok",)]
                    burst = [
                        await discord.say(member, f"!rhymes {verse(next(seeds))}", generator.choice(discord.guilds))
                        for member in range(1, BURST + 1)
                    ]
                    await until(lambda burst=burst: any(exchange.states for exchange in burst))
                    await asyncio.sleep(generator.uniform(0, 0.4))
                interrupted += not all(exchange.states for exchange in burst)
        confirmed = {one.id for one in discord.exchanges.values() if one.states and "Saved" in one.states[0]["content"]}
        stored = {entry for (entry,) in bot.query("SELECT id FROM submissions")}
        print(f"{kills} kills, {interrupted} in mid-burst: {len(confirmed)} confirmed, {len(confirmed - stored)} lost")
        print(f"{len(stored - confirmed)} more were stored but not yet confirmed")
        verdict(
            nothing_lost=confirmed <= stored,
            sound=sound
            and bot.query("PRAGMA integrity_check") == [("ok",)]
            and not bot.query("PRAGMA foreign_key_check"),
            standings_match=standings_match_entries(bot),
        )


def main(kills: int = 50):
    asyncio.run(measure(kills))


if __name__ == "__main__":
    typer.run(main)
