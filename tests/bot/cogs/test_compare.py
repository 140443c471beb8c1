import re

import pytest

from bot.ranking import EXPLANATION
from tests.bot.bars import DENSE, PLAIN, THIRD
from tests.bot.cogs.scene import FORMS, files, labels, menu_values
from tests.bot.store.helpers import DAY, post


def order(message):
    return re.findall(r"^\*\*\d+\.\*\* (\w+)", message.content, re.MULTILINE)


@pytest.fixture
async def posted(scene):
    await scene.say(scene.ana, f"!rhymes {PLAIN}")
    await scene.say(scene.ben, f"!rhymes {DENSE}")


@pytest.mark.parametrize("form", FORMS)
async def test_leaderboard_profile_and_styles(scene, posted, form):
    board = await scene.run(scene.ana, form, "compare")
    assert order(board) == ["ben", "ana"]
    assert "You are number 2" in board.content
    assert EXPLANATION in board.content

    profile = await scene.run(scene.cy, form, "compare", scene.ana.mention, member=scene.ana)
    assert "1 ranked verse" in profile.content
    assert "My uncle drove" in profile.content
    assert files(profile) == ["progress.png"]
    assert files(await scene.click(scene.cy, profile, "Best verse")) == ["card.png"]

    both = f"{scene.ana.mention} {scene.ben.mention}"
    styles = await scene.run(scene.cy, form, "compare", both, member=scene.ana, rival=scene.ben)
    assert re.search(r"ana +ben\n", styles.content)


async def test_old_verses_leave_the_week_and_month(scene):
    at = scene.now() - 40 * DAY
    await post(scene.env.bot.database, 1, 0.9, guild=scene.guild.id, at=at, version=scene.env.bot.crew.version)
    await scene.say(scene.ana, f"!rhymes {PLAIN}")
    week = await scene.say(scene.ana, "!compare week")
    assert order(week) == order(await scene.run(scene.ana, "slash", "compare", board="month")) == ["ana"]
    await scene.ana.click(week, label="All time")
    assert order(scene.current(week)) == ["name1", "ana"]


async def test_pages(scene):
    for user in range(1, 13):
        await post(scene.env.bot.database, user, user / 20, guild=scene.guild.id, version=scene.env.bot.crew.version)
    board = await scene.say(scene.ana, "!compare")
    await scene.restart()
    await scene.ana.click(board, label="Next")
    assert order(scene.current(board)) == ["name2", "name1"]
    assert "Next" not in labels(scene.current(board))


async def test_empty_and_mistyped(scene):
    assert "Nobody is ranked" in (await scene.say(scene.ana, "!compare")).content
    assert "0 ranked verses" in (await scene.say(scene.ana, f"!compare {scene.ben.mention}")).content
    assert "can't find that member" in (await scene.say(scene.ana, "!compare nobody")).content
    await scene.ana.send_dm("!compare")
    assert "only in a server" in scene.ana.user.dm_channel.last_message.content


async def test_one_servers_data_never_appears_in_another(scene, posted):
    await scene.say(scene.admin, "!pronounce zorp sounds like night")
    other = scene.env.create_guild()
    ana, scene.channel = other.add_member(scene.ana.user), other.create_text_channel("elsewhere")
    await scene.env.settle()
    assert order(await scene.say(ana, "!compare")) == []
    assert "0 ranked verses" in (await scene.say(ana, f"!compare {ana.mention}")).content
    assert "No saved verses" in (await scene.say(ana, "!mybars")).content
    assert "taught me that" not in (await scene.say(ana, "!pronounce zorp")).content
    assert "Saved and ranked" in (await scene.say(ana, f"!rhymes {DENSE}")).content


async def test_figures_from_an_older_detector_are_recomputed(scene):
    database, guild = scene.env.bot.database, scene.guild.id
    for user, (lyrics, wrong) in enumerate([(PLAIN, 0.99), (DENSE, 0.01), ("", 0.5)], 1):
        await post(database, user, wrong, guild=guild, lyrics=lyrics, version="older")
    assert order(await scene.say(scene.ana, "!compare")) == []
    await scene.restart()
    assert order(await scene.say(scene.ana, "!compare")) == ["name2", "name1"]
    assert {row["version"] for row in await scene.stored("submissions")} == {scene.env.bot.crew.version}


@pytest.mark.parametrize("form", FORMS)
async def test_mybars_lists_and_deletes_ones_own(scene, posted, form):
    await scene.say(scene.ana, f"!rhymes {THIRD}")
    listing = await scene.run(scene.ana, form, "mybars")
    assert re.findall("The ferry|My uncle|I was sitting", listing.content) == ["The ferry", "My uncle"]
    newest = menu_values(listing)[0]
    entry = scene.answer(await scene.ana.select(listing, [newest]))
    await scene.ana.click(entry, label="Delete")
    assert [row["lyrics"] for row in await scene.stored("submissions")] == [PLAIN, DENSE]


async def test_a_moderator_strikes_and_restores(scene, posted):
    assert "Only a moderator" in (await scene.say(scene.ana, f"!mybars {scene.ben.mention}")).content
    listing = await scene.say(scene.moderator, f"!mybars {scene.ben.mention}")
    choice = [menu_values(listing)[0]]
    assert {"Strike", "Delete"}.isdisjoint(labels(scene.answer(await scene.ana.select(listing, choice))))
    entry = scene.answer(await scene.moderator.select(listing, choice))
    await scene.moderator.click(entry, label="Strike")
    assert order(await scene.say(scene.ana, "!compare")) == ["ana"]
    await scene.moderator.click(entry, label="Restore")
    assert order(await scene.say(scene.ana, "!compare")) == ["ben", "ana"]
