import json

import pytest

from bot.cogs import privacy
from bot.store import servers
from tests.bot.bars import DENSE, PLAIN, THIRD
from tests.bot.cogs.scene import FORMS
from tests.bot.store.helpers import DAY, post


async def lyrics_in(message):
    return [row["lyrics"] for row in json.loads(await message.attachments[0].read()) if row["table"] == "submissions"]


@pytest.mark.parametrize("form", FORMS)
async def test_mydata_reaches_only_its_owner(scene, form):
    assert "nothing stored" in (await scene.run(scene.ana, form, "mydata")).content
    await scene.say(scene.ana, f"!rhymes {PLAIN}")
    await scene.say(scene.ben, f"!rhymes {DENSE}")
    answer = await scene.run(scene.ana, form, "mydata")
    assert answer.ephemeral if form == "slash" else answer.attachments == []
    assert await lyrics_in(answer if form == "slash" else scene.ana.user.dm_channel.last_message) == [PLAIN]


async def test_mydata_with_dms_closed(scene):
    await scene.say(scene.ana, f"!rhymes {PLAIN}")
    scene.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    shown = await scene.click(scene.ana, await scene.say(scene.ana, "!mydata"), "Show it to me here")
    assert shown.ephemeral
    assert await lyrics_in(shown) == [PLAIN]


async def test_a_large_export_comes_in_parts(scene, monkeypatch):
    monkeypatch.setattr(privacy, "PART_BYTES", 1000)
    for bars in (PLAIN, DENSE, THIRD):
        await scene.say(scene.ana, f"!rhymes {bars}")
    await scene.say(scene.ana, "!mydata")
    parts = [await lyrics_in(part) for part in scene.ana.user.dm_channel.history()]
    assert [part for part in parts if part] == [[PLAIN], [DENSE], [THIRD]]


@pytest.mark.parametrize("form", FORMS)
async def test_forgetme_asks_first_and_then_leaves_nothing_on_disk(scene, tmp_path, form):
    await scene.say(scene.ana, f"!rhymes {PLAIN}")
    await scene.say(scene.ben, f"!rhymes {DENSE}")
    await scene.ana.click(await scene.run(scene.ana, form, "forgetme"), label="Keep it")
    question = await scene.run(scene.ana, form, "forgetme")
    if form != "slash":
        assert "someone else's" in (await scene.click(scene.ben, question, "Erase everything")).content
    assert len(await scene.stored("submissions")) == 2
    await scene.ana.click(question, label="Erase everything")
    assert scene.current(question, scene.ana).content == "Everything I had stored about you is erased."
    on_disk = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert (b"pancakes" in on_disk, b"landlord" in on_disk) == (False, True)


async def test_a_servers_data_goes_thirty_days_after_removal(scene):
    database, version = scene.env.bot.database, scene.env.bot.crew.version
    gone, leaving, missed, returned = 1, 2, 3, scene.guild.id
    for guild, left_at in [
        (gone, scene.now() - 30 * DAY),
        (leaving, scene.now() - 29 * DAY),
        (missed, None),
        (returned, 0),
    ]:
        await post(database, 1, guild=guild, version=version)
        await servers.set_left(database, [guild], left_at)
    await scene.restart()
    assert {row["guild_id"] for row in await scene.stored("submissions")} == {leaving, missed, returned}
    assert {row["guild_id"] for row in await scene.stored("servers") if row["left_at"]} == {leaving, missed}


async def test_leaving_a_server_starts_its_thirty_days(scene):
    await scene.env.bot.get_guild(scene.guild.id).leave()
    await scene.env.settle()
    assert [row["left_at"] for row in await scene.stored("servers")] == [pytest.approx(scene.now(), abs=60)]


@pytest.mark.parametrize("form", FORMS)
async def test_help_shows_every_command_and_leads_to_the_policy(scene, form):
    text = (await scene.run(scene.ana, form, "help")).content
    assert all(name in text for name in (command.name for command in scene.env.bot.commands))
    assert "scheme:" in (await scene.run(scene.ana, form, "help", "verse", name="verse")).content
    assert "What I keep" in (await scene.run(scene.ana, form, "privacy")).content
