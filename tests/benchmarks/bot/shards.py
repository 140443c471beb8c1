"""The same posts to one process on SQLite and to two shard processes on PostgreSQL. Run it under .ci/postgres."""

import asyncio
import os
import random
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory

import typer

from tests.benchmarks.bot.common import verdict, verse
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

SERVERS, MEMBERS = 10, 15


async def play(discord, guild, posts):
    """One server's posts in order, a few of them copies, and then each of its boards as each member sees it."""
    generator = random.Random(guild)
    for _ in range(posts):
        await discord.ask(generator.randint(1, MEMBERS), f"!rhymes {verse(generator.randrange(4 * posts))}", guild)
    spans = ("week", "month", "all")
    return [await discord.ask(member + 1, f"!compare {span}", guild) for member in range(MEMBERS) for span in spans]


async def boards(posts, *processes):
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        discord = await stack.enter_async_context(StandIn(SERVERS))
        for settings in processes:
            await stack.enter_async_context(BotProcess(discord, folder, rate_limit=10**6, **settings))
        played = await asyncio.gather(*(play(discord, guild, posts // SERVERS) for guild in discord.guilds))
    return [board for server in played for board in server]


async def measure(posts):
    shared = {"database_url": os.environ["TEST_POSTGRES_URL"], "shard_count": 2}
    single = await boards(posts, {})
    sharded = await boards(posts, shared | {"shard_ids": 0}, shared | {"shard_ids": 1})
    same = sum(first == second for first, second in zip(single, sharded, strict=True))
    print(f"{posts} posts in {SERVERS} servers: {same} of {len(single)} leaderboards are identical")
    verdict(identical=single == sharded, filled=all("**10.**" in board for board in single))


def main(posts: int = 1000):
    asyncio.run(measure(posts))


if __name__ == "__main__":
    typer.run(main)
