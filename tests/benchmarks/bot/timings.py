"""Every feature, from the event leaving the stand-in to the finished answer reaching it."""

import asyncio
import itertools
import statistics
import time
from io import BytesIO

import typer
from PIL import Image

from tests.benchmarks.bot.common import TOPICS, WORDS, finished, milliseconds, running, verdict, verse
from tests.standin.payloads import member_id

ANA, BEN = member_id(1), member_id(2)


def seconds_to_save(png):
    picture = Image.open(BytesIO(png)).convert("RGB")
    assert picture.width == 1080
    started = time.perf_counter()
    picture.save(BytesIO(), "PNG")
    return time.perf_counter() - started


async def card_ratio(discord, samples):
    exchanges, saves = [], []
    for seed in range(samples):
        exchanges.append(await finished(await discord.say(member_id(seed % 20 + 1), f"!rhymes {verse(seed)}"), "Saved"))
        saves.append(1000 * seconds_to_save(discord.latest_upload))
    reply, save = milliseconds(exchanges), statistics.median(saves)
    print(f"16-bar !rhymes: {reply:.1f} ms; Pillow saving that card: {save:.1f} ms; ratio {reply / save:.2f}\n")
    return reply / save


def features(discord, card):
    """Each feature's name, how to ask for it given a seed, and what its finished answer holds."""

    def typed(make):
        return lambda seed: discord.say(ANA, make(seed))

    def attached(bars):
        return lambda seed: discord.say(ANA, "!rhymes", attachment=verse(seed, bars)[:30_000].encode())

    def topic(seed):
        return TOPICS[seed % len(TOPICS)]

    async def erase(seed):
        await discord.ask(seed, f"!rhymes {verse(seed)}")
        return await discord.click(seed, await (await discord.say(seed, "!forgetme")).answer(), "Erase everything")

    return [
        ("`!rhymes`, 2 bars", typed(lambda seed: f"!rhymes {verse(seed, 2)}"), "Saved"),
        ("`!rhymes`, 16 bars", typed(lambda seed: f"!rhymes {verse(seed)}"), "Saved"),
        ("`/rhymes`, 16 bars", lambda seed: discord.slash(ANA, "rhymes", bars=verse(seed)), "Saved"),
        ("`!rhymes`, a file of 80 bars", attached(80), "Saved"),
        ("`!rhymes`, a file of 500 bars", attached(500), "Saved"),
        ("Rhymes button", lambda _: discord.click(ANA, card, "Rhymes"), "**Rhymes"),
        ("Coach me button", lambda _: discord.click(ANA, card, "Coach me"), "**Coach"),
        ("`!suggest`", typed(lambda seed: f"!suggest {WORDS[seed % len(WORDS)]}"), "Rhymes for"),
        ("`!suggest` with a topic", typed(lambda seed: f"!suggest station topic: {topic(seed)}"), "Rhymes for"),
        ("`!pronounce`", typed(lambda seed: f"!pronounce {WORDS[seed % 3]}"), "I hear"),
        ("`!compare`", typed(lambda _: "!compare"), "leaderboard"),
        ("`!compare @a`", typed(lambda _: f"!compare <@{ANA}>"), "Best verse"),
        ("`!compare @a @b`", typed(lambda _: f"!compare <@{ANA}> <@{BEN}>"), "ranked verse"),
        ("`!mybars`", typed(lambda _: "!mybars"), "Saved verses"),
        ("`/mydata`", lambda _: discord.slash(BEN, "mydata"), "Everything"),
        ("`!forgetme`, once confirmed", erase, "is erased"),
        (
            "`!battle @rival`",
            lambda seed: discord.say(seed, f"!battle <@{member_id(seed)}>"),
            "challenges",
        ),
        ("`!verse`, n-gram", typed(lambda seed: f"!verse {topic(seed)} writer: ngram"), "seed"),
        ("`!verse`, n-gram, 32 bars", typed(lambda seed: f"!verse {topic(seed)} writer: ngram bars: 32"), "seed"),
        ("`!next`, neural", typed(lambda seed: f"!next {verse(seed, 4)}"), "By the neural"),
        ("`!verse`, neural", typed(lambda seed: f"!verse {topic(seed)}"), "By the neural"),
    ]


async def measure(samples, neural):
    seeds = itertools.count(1000)
    async with running(neural=neural, rate_limit=10**6) as (discord, bot):
        ratio = await card_ratio(discord, 5 * samples)
        card = await (await discord.say(ANA, f"!rhymes {verse(next(seeds))}")).answer()
        print("| Request | Median (ms) | Slowest (ms) |\n|---|--:|--:|")
        for name, ask, expected in features(discord, card):
            count = (3 if neural else 0) if "neural" in name else samples
            if exchanges := [await finished(await ask(next(seeds)), expected) for _ in range(count)]:
                print(f"| {name} | {milliseconds(exchanges):.0f} | {milliseconds(exchanges, 100):.0f} |", flush=True)
        if neural:
            written = max(discord.exchanges.values(), key=lambda exchange: exchange.id)
            print(f"\nthe last verse was shown in {len(written.states)} steps over {written.seconds:.1f} s")
        each = ", ".join(f"{process.memory_info().rss / 1e6:.0f}" for process in [bot.family()[0], *bot.workers()])
        print(f"\nmemory: {(memory := bot.megabytes()):.0f} MB (main, analysts, n-gram, neural: {each})")
    verdict(card_within_twice=ratio <= 2, under_1500_mb=memory < 1500)


def main(samples: int = 20, neural: bool = True):
    asyncio.run(measure(samples, neural))


if __name__ == "__main__":
    typer.run(main)
