import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from bot.chat.cards import DETAILS
from tests.bot.bars import COUPLET, DENSE, LONG_SONG, PLAIN
from tests.bot.cogs.scene import FORMS, files, labels


@pytest.mark.parametrize("form", FORMS)
async def test_bars_are_saved_and_answered_with_a_card(scene, form):
    card = await scene.run(scene.ana, form, "rhymes", PLAIN, bars=PLAIN.replace("\n", " / "))
    assert "**ana**" in card.content
    assert "AABBCCDD" in card.content
    assert "Saved and ranked" in card.content
    assert Image.open(BytesIO(await card.attachments[0].read())).width == 1080
    assert "ana" in card.attachments[0].description
    assert [row["user_id"] for row in await scene.stored("submissions")] == [scene.ana.id]


@pytest.mark.parametrize("typed", ["!Rhymes\n{}", "! rhymes {}", "!rhymes```\n{}\n```", "!rhyme {}", '!rhymes "‘{}'])
async def test_ways_of_typing_the_command(scene, typed):
    assert "scheme `AA`" in (await scene.say(scene.ana, typed.format(COUPLET))).content


async def test_the_form_takes_4000_characters_even_across_a_restart(scene):
    shown = await scene.ana.slash(scene.channel, "rhymes")
    await scene.restart()
    card = scene.answer(await scene.ana.submit_modal(shown, {"bars": LONG_SONG[:4000]}))
    assert files(card) == ["card.png"]
    assert [len(row["lyrics"]) for row in await scene.stored("submissions")] == [4000]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_a_text_file(scene, encoding):
    upload = ("message.txt", PLAIN.replace("\n", "\r\n").encode(encoding))
    assert "AABBCCDD" in (await scene.say(scene.ana, "!rhymes", attachments=[upload])).content


async def test_a_text_file_as_a_slash_option(scene):
    assert "AABBCCDD" in (await scene.run(scene.ana, "slash", "rhymes", file=("a.txt", PLAIN.encode()))).content


@pytest.mark.parametrize(
    ("upload", "advice"),
    [
        (None, "Put your bars after the command"),
        (("big.txt", b"a" * (128 * 1024 + 1)), "128 KiB"),
        (("long.txt", b"one more bar\n" * 601), "600"),
        (("noise.txt", b"\x00\x81\x8d"), "not plain text"),
        (("photo.png", b"\x89PNG"), "plain text files"),
    ],
    ids=["nothing", "big", "long", "binary", "picture"],
)
async def test_bad_input_gets_one_sentence_and_stores_nothing(scene, upload, advice):
    answer = await scene.say(scene.ana, "!rhymes", attachments=[upload] if upload else [])
    assert advice in answer.content
    assert "\n" not in answer.content
    assert await scene.stored("submissions") == []


@pytest.mark.parametrize("way", ["reply", "menu"])
async def test_a_posted_message_is_stored_only_for_its_author(scene, way):
    posted = await scene.ana.send(scene.channel, PLAIN)

    async def ask(member):
        if way == "reply":
            return await scene.say(member, "!rhymes", reply_to=posted)
        return scene.answer(await member.context_menu(scene.channel, "Show rhymes", posted))

    card = await ask(scene.ben)
    assert "**ana**" in card.content
    assert "Not saved" in card.content
    assert await scene.stored("submissions") == []
    assert "Saved and ranked" in (await ask(scene.ana)).content


async def test_a_forwarded_message_is_read_but_not_stored(scene):
    forwarded = await scene.ben.forward(await scene.ana.send(scene.channel, PLAIN), scene.channel)
    assert "AABBCCDD" in (await scene.say(scene.ben, "!rhymes", reply_to=forwarded)).content
    assert await scene.stored("submissions") == []


async def test_private_drafts_and_dms_are_not_stored(scene):
    typed = await scene.run(scene.ana, "slash", "rhymes", bars=PLAIN, private=True)
    form = await scene.ana.slash(scene.channel, "rhymes", private=True)
    entered = scene.answer(await scene.ana.submit_modal(form, {"bars": PLAIN}))
    assert typed.ephemeral
    assert entered.ephemeral
    assert scene.channel.history(viewer=scene.ben) == []
    await scene.ana.send_dm(f"!rhymes {PLAIN}")
    assert files(scene.ana.user.dm_channel.last_message) == ["card.png"]
    assert await scene.stored("submissions") == await scene.stored("writers") == []


@pytest.mark.parametrize("message_content", [True, False])
@pytest.mark.parametrize("kind", ["stored", "private", "someone else's"])
async def test_buttons_survive_a_restart(scene, kind):
    if kind == "someone else's":
        posted = await scene.ben.send(scene.channel, PLAIN)
        card = scene.answer(await scene.ana.context_menu(scene.channel, "Show rhymes", posted))
    else:
        card = await scene.run(scene.ana, "slash", "rhymes", bars=PLAIN, private=kind == "private")
    await scene.restart()
    details = await scene.click(scene.ana, card, "Rhymes")
    assert details.ephemeral
    assert "thread" in details.content


async def test_every_detail_opens(scene):
    card = await scene.say(scene.ana, f"!rhymes {DENSE}\nThen I met a florbish")
    details = {label: await scene.click(scene.ben, card, label) for label in DETAILS.values()}
    assert all(label in answer.content for label, answer in details.items())
    assert "florbish" in details["Guessed words"].content
    assert "Bar 9" in details["Coach me"].content


async def test_a_long_song_pages_for_its_owner_and_privately_for_others(scene):
    card = await scene.say(scene.ana, "!rhymes", attachments=[("song.txt", LONG_SONG.encode())])
    first = await card.attachments[0].read()
    copy = await scene.click(scene.ben, card, "Next")
    assert copy.ephemeral
    assert "Previous" not in labels(scene.current(card))
    await scene.ana.click(card, label="Next")
    turned = scene.current(card)
    assert {"Previous", "Not mine"} <= set(labels(turned))
    assert turned.content == card.content
    assert await turned.attachments[0].read() == await copy.attachments[0].read() != first
    assert files(await scene.click(scene.ana, turned, "Rhymes")) == ["rhymes.txt"]


async def test_not_mine_is_for_the_submitter_and_deletes_the_entry(scene):
    card = await scene.say(scene.ana, f"!rhymes {PLAIN}")
    assert "Only the member" in (await scene.click(scene.ben, card, "Not mine")).content
    assert len(await scene.stored("submissions")) == 1
    await scene.ana.click(card, label="Not mine")
    assert await scene.stored("submissions") == await scene.stored("standings") == await scene.stored("marks") == []
    assert "thread" in (await scene.click(scene.ben, scene.current(card), "Rhymes")).content


async def test_unranked_bars_are_shown_with_the_reason(scene):
    await scene.say(scene.ana, f"!rhymes {PLAIN}")
    reworded = PLAIN.upper().replace("UNCLE", "COUSIN").replace("PANCAKES", "WAFFLES").replace("JACKET", "COAT")
    cases = [(scene.ana, PLAIN, "already posted"), (scene.ben, reworded, "another member"), (scene.ben, COUPLET, "")]
    for member, bars, reason in cases:
        card = await scene.say(member, f"!rhymes {bars}")
        assert "not ranked" in card.content
        assert reason in card.content
        assert files(card) == ["card.png"]
    assert {row["user_id"] for row in await scene.stored("standings")} == {scene.ana.id}


async def test_a_locked_database_never_gives_a_false_saved(scene):
    with closing(sqlite3.connect(scene.env.bot.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        card = await scene.say(scene.ana, f"!rhymes {PLAIN}")
        assert "didn't go through" in (await scene.say(scene.admin, "!config prefix ?")).content
    assert "Not saved" in card.content
    assert files(card) == ["card.png"]
    assert "Saved and ranked" in (await scene.say(scene.ana, f"!rhymes {PLAIN}")).content
