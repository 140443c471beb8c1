"""The real `barsmith run` process, against the loopback stand-in."""

import re
import shutil

import pytest

from tests.bot.bars import DENSE, PLAIN, THIRD
from tests.standin.process import BotProcess, until
from tests.standin.server import TOKEN

ANA, BEN = 101, 102


def order(board):
    return [int(member) for member in re.findall(r"\*\* member(\d+)", board)]


async def test_two_members_post_and_are_ranked_after_a_restart_from_a_backup(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        assert "Saved and ranked" in await discord.ask(ANA, f"!rhymes {PLAIN}")
        assert "Saved and ranked" in await discord.ask(BEN, f"!rhymes {DENSE}")
        assert (await (await discord.say(ANA, "!verse sunset")).answer("seed"))["uploads"] == ["card.png"]
        assert await bot.command("health") == (0, "healthy\n")
        assert (await bot.command("backup", "copy.db"))[0] == 0
        status, output = await bot.command("run")
        assert (status, "Another Barsmith process" in output) == (78, True)
        bot.process.terminate()
        assert await bot.exit_status() == 0
        assert not re.search(f"pancakes|sunset|{TOKEN}|Traceback|ERROR", bot.log)
        assert (await bot.command("health"))[0] == 1

    async with BotProcess(discord, tmp_path):
        assert order(await discord.ask(ANA, "!compare")) == [BEN, ANA]
        assert order(await discord.ask(ANA, "!compare", discord.guilds[1])) == []

    (restored := tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "copy.db", restored / "barsmith.db")
    async with BotProcess(discord, restored):
        assert order(await discord.ask(ANA, "!compare")) == [BEN, ANA]
    assert discord.command_syncs == 1


@pytest.mark.parametrize(("token", "advice"), [("", "Set DISCORD_TOKEN"), ("wrong", "Discord rejected DISCORD_TOKEN")])
async def test_a_missing_or_wrong_token_gets_one_sentence(discord, tmp_path, token, advice):
    status, output = await BotProcess(discord, tmp_path, token).command("run")
    assert (status, output.startswith(advice), output.count("\n")) == (78, True, 1)


async def test_a_token_reset_while_running_gets_the_same_sentence(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        await discord.gateway.sessions[0].socket.close(code=4004)
        assert await bot.exit_status() == 78
        assert "Discord rejected DISCORD_TOKEN" in bot.log


async def test_without_the_intent_it_starts_and_says_so_once(discord, tmp_path):
    discord.gateway.grants_message_content = False
    async with BotProcess(discord, tmp_path) as bot:
        await (await discord.slash(ANA, "rhymes", bars=PLAIN)).answer("Saved and ranked")
        assert bot.log.count("Message Content intent is off") == 1
        assert "Traceback" not in bot.log


async def test_sigterm_finishes_what_is_in_hand(discord, tmp_path):
    discord.logins_left = 3
    async with BotProcess(discord, tmp_path) as bot:
        assert "Only 3 logins are left" in bot.log
        analyst = bot.workers()[0]
        analyst.suspend()
        in_hand = await discord.slash(ANA, "rhymes", bars=THIRD)
        await until(lambda: in_hand.acknowledged_after)
        for process in (bot.process, analyst):
            process.terminate()
        await bot.logged("Stopping")
        assert "restarting" in await discord.ask(BEN, f"!rhymes {PLAIN}")
        analyst.resume()
        await in_hand.answer("Saved and ranked")
        assert await bot.exit_status() == 0
        assert bot.query("SELECT user_id FROM submissions") == [(ANA,)]


async def test_two_shards_on_postgres_rank_as_one_process_on_sqlite_did(discord, tmp_path, postgres_url):
    async def boards():
        return [await discord.ask(ANA, "!compare", guild) for guild in discord.guilds]

    async with BotProcess(discord, tmp_path) as bot:
        for guild, members in zip(discord.guilds, [(ANA, BEN), (BEN, ANA)], strict=True):
            for member, bars in zip(members, (PLAIN, DENSE), strict=True):
                await discord.ask(member, f"!rhymes {bars}", guild)
        on_sqlite = await boards()
    assert (await bot.command("move-database", postgres_url))[0] == 0
    first, second = (
        BotProcess(discord, tmp_path, database_url=postgres_url, shard_count=2, shard_ids=n) for n in (0, 1)
    )
    async with first, second:
        assert await boards() == on_sqlite
    assert [order(board) for board in on_sqlite] == [[BEN, ANA], [ANA, BEN]]
