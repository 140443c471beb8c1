"""/rhymes while idle, and again with the neural writer's line kept full."""

import asyncio
import itertools

import typer

from tests.benchmarks.bot.common import TOPICS, finished, longest_heartbeat_gap, milliseconds, running, verdict, verse

LINE = 5  # one being written and four waiting
HEARTBEAT_SECONDS = 1


async def post_bars(discord, members, count):
    exchanges = []
    for member in itertools.islice(members, count):
        exchanges.append(await finished(await discord.slash(member, "rhymes", bars=verse(member)), "Saved"))
        await asyncio.sleep(0.05)
    return exchanges


async def keep_asking(discord, members, pause):
    for member in members:
        await finished(await discord.slash(member, "verse", topic=TOPICS[member % len(TOPICS)]), "seed")
        await asyncio.sleep(pause)


async def measure(count):
    members = iter(range(1, 100_000))
    async with running(neural=True, heartbeat=HEARTBEAT_SECONDS) as (discord, bot):
        await post_bars(discord, members, 10)
        idle = await post_bars(discord, members, count)
        # Two more askers than places: those who find the line full get the n-gram writer, and ask again.
        askers = [asyncio.create_task(keep_asking(discord, members, 0.5)) for _ in range(LINE + 2)]
        await asyncio.sleep(2)
        busy = await post_bars(discord, members, count)
        memory = bot.megabytes()
        for asker in askers:
            asker.cancel()
        await asyncio.sleep(0.5)
    answers = [state["content"] for exchange in discord.exchanges.values() for state in exchange.states]
    slowest = max(exchange.acknowledged_after or float("inf") for exchange in discord.exchanges.values())
    gap = longest_heartbeat_gap(discord)
    quiet, loaded = milliseconds(idle, 95), milliseconds(busy, 95)
    turned_away = sum("line is full" in answer for answer in answers)
    print(f"95th percentile: {quiet:.0f} ms idle, {loaded:.0f} ms with the line full ({loaded / quiet:.2f} times)")
    print(f"{sum('By the neural' in answer for answer in answers)} neural verses; {turned_away} found the line full")
    print(f"slowest of {len(discord.exchanges)} acknowledgements: {1000 * slowest:.0f} ms")
    print(f"longest gap between heartbeats asked for every {HEARTBEAT_SECONDS} s: {gap:.2f} s; memory {memory:.0f} MB")
    verdict(line_was_full=turned_away > 0, within_three_times=loaded <= 3 * quiet, acknowledged_in_time=slowest < 3)


def main(samples: int = 200):
    asyncio.run(measure(samples))


if __name__ == "__main__":
    typer.run(main)
