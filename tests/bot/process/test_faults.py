"""Faults at Discord and in the workers. One real process goes through them all."""

import asyncio

import psutil
import pytest
import pytest_asyncio

from tests.bot.bars import COUPLET, DENSE, LONG_SONG, PLAIN
from tests.standin import payloads
from tests.standin.process import BotProcess, until
from tests.standin.server import StandIn

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest_asyncio.fixture(scope="module", loop_scope="module", autouse=True)
async def bot(discord, tmp_path_factory):
    async with BotProcess(discord, tmp_path_factory.mktemp("bot")) as running:
        yield running
    assert "hit a bug" not in running.log


def rows_by(bot, member):
    return bot.query(f"SELECT count(*) FROM submissions WHERE user_id = {member}")[0][0]


async def test_a_repeated_event_is_stored_and_answered_once(discord, bot):
    exchanges = [await discord.say(1, f"!rhymes {PLAIN}"), await discord.slash(1, "rhymes", bars=DENSE)]
    for exchange in exchanges:
        await discord.repeat(exchange)
        await exchange.answer()
        await discord.repeat(exchange)
    await discord.ask(1, f"!rhymes {COUPLET}")
    assert ([len(exchange.states) for exchange in exchanges], rows_by(bot, 1)) == ([1, 1], 3)


async def test_a_4000_character_message(discord, bot):
    assert "Saved" in await discord.ask(2, f"!rhymes {LONG_SONG}"[:4000])
    for command in ("verse", "suggest", "pronounce", "next", "battle", "help"):
        assert "went wrong" not in await discord.ask(2, f"!{command} {LONG_SONG}"[:4000])


@pytest.mark.parametrize("status", [429, 500, 502])
async def test_rate_limits_and_server_errors_are_retried_to_one_answer(discord, bot, status):
    discord.faults.append(status)
    exchange = await discord.say(status, f"!rhymes {COUPLET}")
    await bot.logged(f"Request {exchange.id}: rhymes took")
    assert (exchange.messages, exchange.states[0]["uploads"], rows_by(bot, status)) == (1, ["card.png"], 1)


async def test_a_reply_that_discord_drops_ends_in_a_true_message(discord, bot):
    discord.faults.append(503)
    assert "check /mybars" in await discord.ask(3, f"!rhymes {COUPLET}")


async def test_a_resume_replays_what_was_missed(discord):
    await discord.gateway.drop(resumable=True)
    exchange = await discord.say(4, f"!rhymes {COUPLET}")
    await until(lambda: discord.gateway.resumes)
    await exchange.answer("Saved")
    assert exchange.messages == 1


async def test_a_killed_worker_is_replaced_and_its_user_told(discord, bot):
    analyst = bot.workers()[0]
    analyst.suspend()
    exchange = await discord.slash(5, "rhymes", bars=COUPLET)
    await until(lambda: exchange.acknowledged_after)
    await discord.ask(5, "!privacy")  # by now the job has reached the worker
    analyst.kill()
    await exchange.answer("send it again")
    assert rows_by(bot, 5) == 0
    assert "Saved" in await discord.ask(5, f"!rhymes {COUPLET}")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's limits on another process")
async def test_a_disk_that_takes_no_writes_never_gives_a_false_saved(discord, bot):
    process = bot.family()[0]
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
    answer = await discord.ask(10, f"!rhymes {COUPLET}")
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert ("Not saved" in answer, rows_by(bot, 10)) == (True, 0)
    assert "Saved" in await discord.ask(10, f"!rhymes {COUPLET}")


async def test_a_user_install_elsewhere_stores_nothing(discord, bot):
    elsewhere = payloads.guild_id(99)
    card = await (await discord.slash(6, "rhymes", elsewhere, bars=PLAIN)).answer("Nothing is saved")
    assert (card["uploads"], rows_by(bot, 6)) == (["card.png", "bars.txt"], 0)


async def test_double_clicks_on_a_battle(discord, bot):
    rival = payloads.member_id(8)
    challenge = await discord.say(7, f"!battle <@{rival}>")
    invitation = await challenge.answer("challenges you")
    clicks = await asyncio.gather(*(discord.click(rival, invitation, "Accept") for _ in range(2)))
    await until(lambda: discord.announcements and any(click.states for click in clicks))
    assert ["already moved on" in state["content"] for click in clicks for state in click.states] == [True]

    call_to_write = discord.announcements[0]
    await asyncio.gather(
        *(discord.enter(member, call_to_write, "handin", bars) for member, bars in [(7, PLAIN), (rival, DENSE)])
    )
    await until(lambda: len(discord.announcements) == 2)
    votes = [await discord.click(voter, discord.announcements[1], "Vote for member7") for voter in [*range(20, 40)] * 2]
    await asyncio.gather(*(vote.answer("Your one vote") for vote in votes))
    assert (bot.query("SELECT count(*) FROM votes"), len(discord.announcements)) == ([(20,)], 2)


async def test_a_fresh_session_keeps_working(discord):
    await discord.gateway.drop(resumable=False)
    await until(lambda: discord.gateway.identifies == 2)
    assert "Saved" in await discord.ask(9, f"!rhymes {COUPLET}")
    assert discord.command_syncs == 1
