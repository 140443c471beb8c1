"""Mixed commands from 1,000 members in 100 servers, at a steady rate."""

import asyncio
import random
import time

import typer

from tests.benchmarks.bot.common import (
    TOPICS,
    WORDS,
    finished,
    longest_heartbeat_gap,
    milliseconds,
    running,
    verdict,
    verse,
)

MEMBERS, SERVERS = 1000, 100
MOST_UNANSWERED = 100
# Each command's share in 50, and what its finished answer holds.
MIX = {"rhymes": (40, "Saved"), "suggest": (5, "Rhymes for"), "compare": (4, "leaderboard"), "verse": (1, "seed")}


def script(count):
    generator = random.Random(0)
    kinds = [kind for kind, (share, _) in MIX.items() for _ in range(share)] * (count // 50)
    generator.shuffle(kinds)
    for number, kind in enumerate(kinds):
        argument = {"rhymes": verse(number), "suggest": generator.choice(WORDS), "verse": generator.choice(TOPICS)}
        yield number % MEMBERS + 1, kind, f"!{kind} {argument.get(kind, '')}"


def processor_seconds(bot):
    return [sum(process.cpu_times()[:2]) for process in [bot.family()[0], *bot.workers()]]


async def measure(count, rate, neural):
    commands = list(script(count))
    async with running(SERVERS, neural=neural, heartbeat=1) as (discord, bot):
        room, waits, memory = asyncio.Semaphore(MOST_UNANSWERED), {kind: [] for kind in MIX}, []
        writing = set()
        started, spent_before = time.perf_counter(), processor_seconds(bot)
        for number, (member, kind, content) in enumerate(commands):
            await asyncio.sleep(started + number / rate - time.perf_counter())
            await room.acquire()
            while kind == "verse" and member in writing:  # one verse at a time is part of a member's limit
                member = (member + SERVERS - 1) % MEMBERS + 1
            exchange = await discord.say(member, content, discord.guilds[member % SERVERS])
            waits[kind].append(wait := asyncio.create_task(finished(exchange, MIX[kind][1])))
            wait.add_done_callback(lambda _: room.release())
            if kind == "verse":
                writing.add(member)
                wait.add_done_callback(lambda _, member=member: writing.discard(member))
            if number == len(commands) // 2:
                memory.append(bot.megabytes())
        done = {"rhymes": await asyncio.gather(*waits["rhymes"])}
        seconds = time.perf_counter() - started
        memory.append(bot.megabytes())
        spent = [after - before for before, after in zip(spent_before, processor_seconds(bot), strict=True)]
        done = {kind: await asyncio.gather(*tasks) for kind, tasks in waits.items()}
        stored = {entry for (entry,) in bot.query("SELECT id FROM submissions")}
        [(ranked,)] = bot.query("SELECT count(*) FROM submissions WHERE ranked")
        size = (bot.folder / "barsmith.db").stat().st_size

    print(f"{len(commands)} commands in {seconds:.0f} s: {len(done['rhymes']) / seconds:.1f} !rhymes a second")
    for kind, exchanges in done.items():
        print(f"!{kind}: median {milliseconds(exchanges):.0f} ms, 95th percentile {milliseconds(exchanges, 95):.0f} ms")
    each = ", ".join(f"{1000 * used / len(commands):.1f}" for used in spent)
    print(f"processor ms a command (main, analysts, n-gram, neural): {each}")
    print(f"longest gap between heartbeats asked for every second: {longest_heartbeat_gap(discord):.2f} s")
    print(f"neural verses: {sum('By the neural' in one.states[-1]['content'] for one in done['verse'])}")
    print(f"memory: {memory[0]:.0f} MB halfway, {memory[1]:.0f} MB at the end ({memory[1] / memory[0] - 1:+.1%})")
    print(f"{len(stored)} rows, {ranked} ranked, {size / len(stored):.0f} bytes each")
    verdict(
        answered_once=all(exchange.messages == 1 for exchange in discord.exchanges.values()),
        no_row_lost=stored == {exchange.id for exchange in done["rhymes"]},
        memory_steady=memory[1] <= 1.1 * memory[0],
    )


def main(commands: int = 10_000, rate: float = 63.0, neural: bool = True):
    """RATE is commands a second. The sender slows down if 100 are unanswered."""
    asyncio.run(measure(commands, rate, neural))


if __name__ == "__main__":
    typer.run(main)
