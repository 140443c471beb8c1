"""Settings, permissions, intents, rate limits and hostile text."""

import re

import pytest

from engine.text.offensive import censorable_words, is_slur
from tests.bot.bars import COUPLET, HOSTILE, LONG_SONG, PLAIN
from tests.bot.cogs.scene import FORMS, files


@pytest.mark.parametrize("form", FORMS)
async def test_every_setting(scene, form):
    steps = [
        ("show", "", {}, "Channels: all"),
        ("allow", scene.channel.mention, {"channel": scene.channel}, f"Channels: {scene.channel.mention}"),
        ("disallow", scene.channel.mention, {"channel": scene.channel}, "Channels: all"),
        ("everywhere", "", {}, "Channels: all"),
        ("profanity", "on", {"allowed": True}, "verses: on"),
        ("slurs", "show", {"choice": "show"}, "cards: shown"),
        ("block", "Kale", {"words": "Kale"}, "Blocked words: kale" if form == "slash" else "Blocked words: 1"),
        ("unblock", "kale", {"words": "kale"}, "Blocked words: none"),
        ("prefix", "?", {"prefix": "?"}, "Prefix: `?`"),
    ]
    for name, typed, options, expected in steps:
        assert expected in (await scene.run(scene.admin, form, f"config {name}", typed, **options)).content
    await scene.restart()
    assert await scene.say(scene.ana, "!help") is None
    assert "`?rhymes" in (await scene.say(scene.ana, "?help")).content


async def test_config_needs_manage_server(scene):
    for typed in ("!config", "!config prefix ?"):
        assert "Manage Server" in (await scene.say(scene.moderator, typed)).content
    config = next(one for one in await scene.env.bot.tree.fetch_commands() if one.name == "config")
    scene.guild.set_command_permissions(config, {scene.moderator: True})
    assert "Manage Server" in (await scene.run(scene.moderator, "slash", "config prefix", prefix="?")).content
    assert "five characters" in (await scene.say(scene.admin, "!config prefix toolong")).content


async def test_allowed_channels(scene):
    other = scene.guild.create_text_channel("studio")
    await scene.say(scene.admin, f"!config allow {other.mention}")
    assert await scene.say(scene.ana, f"!rhymes {COUPLET}") is None
    refusal = await scene.run(scene.ana, "slash", "rhymes", bars=COUPLET)
    assert refusal.ephemeral
    assert "other channels" in refusal.content
    assert other.mention in (await scene.say(scene.ana, "!help")).content
    assert "erases" in (await scene.say(scene.ana, "!forgetme")).content
    scene.channel = other
    assert files(await scene.say(scene.ana, f"!rhymes {COUPLET}")) == ["card.png"]


async def test_blocked_words_are_masked_wherever_bars_are_shown(scene):
    await scene.say(scene.admin, "!config block uncle thread")
    card = await scene.say(scene.ana, f"!rhymes {PLAIN}")
    shown = [card.attachments[0].description, (await scene.click(scene.ben, card, "Rhymes")).content]
    shown += [(await scene.say(scene.ana, typed)).content for typed in ("!mybars", f"!compare {scene.ana.mention}")]
    await scene.ana.click(card, label="Not mine")
    shown.append((await scene.current(card).attachments[1].read()).decode())
    assert not re.search("uncle|thread", " ".join(shown))
    assert (
        "thread" in (await scene.run(scene.ana, "slash", "rhymes", bars=PLAIN, private=True)).attachments[0].description
    )


@pytest.mark.parametrize("form", ["prefix", "slash"])
async def test_without_attach_files_everything_is_text(scene, form):
    await scene.channel_without("attach_files")
    card = await scene.run(scene.ana, form, "rhymes", PLAIN, bars=PLAIN)
    assert re.search(r"\[thread\][⁰¹²³⁴⁵⁶⁷⁸⁹]+", card.content)
    verse = await scene.run(scene.ana, form, "verse", "rain", topic="rain")
    profile = await scene.run(scene.ana, form, "compare", scene.ana.mention, member=scene.ana)
    assert ("```" in verse.content, "Best verse" in profile.content) == (True, True)
    song = await scene.say(scene.ben, "!rhymes", attachments=[("song.txt", LONG_SONG.encode())])
    await scene.ben.click(song, label="Next")
    assert "page 2 of" in scene.current(song).content
    assert "needs the Attach Files" in (await scene.click(scene.ben, song, "Rhymes")).content
    assert not any(message.attachments for message in scene.channel.history() if message.author.bot)


async def test_slurs_are_masked_unless_the_server_says_otherwise(scene):
    slur = next(word for word in censorable_words() if is_slur(word))
    await scene.channel_without("attach_files")

    async def shown():
        return re.sub(r"[^a-z\s*]", "", (await scene.say(scene.ana, f"!rhymes {COUPLET}\nyou {slur} again")).content)

    assert f"you {slur[0]}***" in await shown()
    await scene.say(scene.admin, "!config slurs show")
    assert f"you {slur} again" in await shown()


async def test_without_embed_links_nothing_changes(scene):
    await scene.channel_without("embed_links")
    card = await scene.say(scene.ana, f"!rhymes {PLAIN}")
    assert (files(card), card.embeds) == (["card.png"], [])


async def test_without_read_message_history_the_answer_is_not_a_reply(scene):
    await scene.channel_without("read_message_history")
    card = await scene.say(scene.ana, "!rhymes", reply_to=await scene.ben.send(scene.channel, PLAIN))
    assert card.reference is None
    assert "thread" in (await scene.click(scene.ana, card, "Rhymes")).content


@pytest.mark.parametrize("permission", ["send_messages", "view_channel", "send_messages_in_threads"])
async def test_where_the_bot_cannot_speak_it_says_so_once_and_slash_still_works(scene, permission):
    await scene.channel_without(permission)
    if permission == "send_messages_in_threads":
        await (await scene.env.bot.get_channel(scene.channel.id).send("A cypher")).create_thread(name="cypher")
        await scene.env.settle()
        scene.channel = scene.channel.threads[0]
    for _ in range(2):
        assert await scene.say(scene.ana, f"!rhymes {PLAIN}") is None
    assert await scene.stored("submissions") == []
    assert len(scene.ana.user.dm_channel.history()) == 1
    assert "Saved and ranked" in (await scene.run(scene.ana, "slash", "rhymes", bars=PLAIN)).content
    assert "Send Messages" in (await scene.run(scene.ana, "slash", "battle", rival=scene.ben)).content


@pytest.mark.parametrize("message_content", [False])
async def test_without_the_message_content_intent(scene):
    assert await scene.say(scene.ana, f"!rhymes {PLAIN}") is None
    assert "Saved and ranked" in (await scene.run(scene.ana, "mention", "rhymes", PLAIN)).content
    assert "`/rhymes" in (await scene.say(scene.ana, scene.env.bot.user.mention)).content


async def test_commands_can_be_user_installed_unless_they_need_a_server(scene):
    tree = scene.env.bot.tree
    installs = {command.name: command.to_dict(tree)["integration_types"] for command in tree.get_commands()}
    assert {name for name, kinds in installs.items() if 1 not in kinds} == {"compare", "mybars", "battle", "config"}


async def test_a_flood_is_answered_once(scene):
    answers = [await scene.say(scene.ana, "!privacy") for _ in range(24)]
    assert "too fast" in answers[20].content
    assert answers[21:] == [None] * 3
    assert (await scene.run(scene.ana, "slash", "rhymes", bars=COUPLET)).ephemeral
    assert "What I keep" in (await scene.say(scene.ben, "!privacy")).content


@pytest.mark.parametrize("denied", [(), ("attach_files",)])
async def test_hostile_text_stays_text(scene, denied):
    await scene.channel_without(*denied)
    vandal = scene.join("vandal", nick="@everyone **a**`<@1>\x1b[31m")
    for typed in (f"rhymes {HOSTILE}\n{PLAIN}", f"verse rain {HOSTILE}", f"suggest {HOSTILE}", f"pronounce {HOSTILE}"):
        await vandal.send(scene.channel, f"!{typed}")
    for typed in ("compare", f"compare {vandal.mention}", "mybars", f"battle {scene.ben.mention} {HOSTILE}"):
        await vandal.send(scene.channel, f"!{typed}")
    answers = [message for message in scene.channel.history() if message.author.bot]
    assert len(answers) >= 8
    for answer in answers:
        outside_code = re.sub(r"\\.|```\n[^`]*```|`[^`\n]+`", "", answer.content)
        assert not re.search(r"`|\*\*(a|bold)\*\*|<@1>|<#2>|\]\(|https://", outside_code), answer.content
        assert not re.search("@everyone|\x1b", answer.content)
    sent = [request.json for request in scene.env.http_requests if "content" in (request.json or {})]
    assert [body["allowed_mentions"] for body in sent] == [{"parse": []}] * len(answers)


async def test_an_upload_that_discord_forbids_falls_back_to_text(scene):
    scene.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    card = await scene.say(scene.ana, f"!rhymes {PLAIN}")
    assert ("Saved and ranked" in card.content, "[thread]" in card.content, files(card)) == (True, True, [])
