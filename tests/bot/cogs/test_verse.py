import pytest

from bot.chat import progress
from bot.chat.call import Call
from bot.render.discord_text import read_block
from tests.bot.bars import COUPLET
from tests.bot.cogs.scene import FORMS, files
from tests.standin.process import until


def bars_in(message):
    return read_block(message.content).split("\n")


@pytest.mark.parametrize("form", FORMS)
async def test_a_verse_is_copyable_text_beside_a_card(scene, form):
    options = {"topic": "the sunset", "scheme": "ABAB", "syllables": "8", "voice": "comic", "seed": 7}
    verse = await scene.run(
        scene.ana, form, "verse", "the sunset scheme: ABAB Syllables:8 voice: comic seed: 7", **options
    )
    assert "`the sunset`" in verse.content
    assert "n-gram writer (the neural writer" in verse.content
    assert "seed 7" in verse.content
    assert len(bars_in(verse)) == 4
    assert files(verse) == ["card.png"]


async def test_the_same_seed_gives_the_same_verse(scene):
    first, second = [await scene.say(member, "!verse rain seed: 3 writer: ngram") for member in (scene.ana, scene.ben)]
    assert first.content == second.content
    assert "neural" not in first.content


async def test_another_keeps_the_topic_and_form_across_a_restart(scene):
    verse = await scene.say(scene.ana, "!verse don’t stop the music scheme: A-A, B-B bars: 8 syllables: 9 - 11 seed: 1")
    await scene.restart()
    another = await scene.click(scene.ben, verse, "Another")
    assert "`don’t stop the music`" in another.content
    assert len(bars_in(another)) == 8
    assert bars_in(another) != bars_in(verse)
    assert "**Rhymes**" in (await scene.click(scene.ben, verse, "Rhymes")).content


async def test_the_longest_verse_arrives_whole(scene):
    await scene.say(scene.ana, "!verse money bars: 32 syllables: 20 seed: 1")
    parts = scene.channel.history()[1:]
    assert len(parts) > 1
    assert sum(len(bars_in(part)) for part in parts) == 32
    assert "**Figures**" in (await scene.click(scene.ana, parts[0], "Figures")).content


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("", "`!verse sunset"),
        ("qzxqzxq", "topic"),
        ("rain scheme: 1234", "AABB"),
        ("rain bars: many", "couldn't read"),
        (f"<@{10**17}>", "in words"),
        ("rain bars: 99", "32"),
        ("rain writer: poet", "neural or ngram"),
        ("rain " * 50, "200"),
    ],
)
async def test_a_bad_request_gets_one_sentence(scene, typed, advice):
    answer = await scene.say(scene.ana, f"!verse {typed}")
    assert advice in answer.content
    assert "\n" not in answer.content


async def test_the_bots_own_verse_is_not_ranked_and_is_kept_only_as_hashes(scene):
    verse = await scene.say(scene.ana, "!verse ocean seed: 2")
    assert await scene.stored("submissions") == await scene.stored("writers") == []
    assert "not ranked" in (await scene.say(scene.ben, f"!rhymes {read_block(verse.content)}")).content
    assert [row["copied"] for row in await scene.stored("submissions")] == ["bot"]


async def test_blocked_words_stay_out_of_verses(scene):
    ending = bars_in(await scene.say(scene.ana, "!verse winter seed: 5"))[0].split()[-1].lower()
    await scene.say(scene.admin, f"!config block {ending}")
    assert ending not in " ".join(bars_in(await scene.say(scene.ana, "!verse winter seed: 5"))).lower().split()
    assert "isn't allowed" in (await scene.say(scene.ana, f"!verse {ending}")).content


@pytest.mark.parametrize("form", [*FORMS, "form"])
async def test_next_offers_three_different_bars(scene, form):
    if form == "form":
        shown = await scene.ana.slash(scene.channel, "next", private=True)
        answer = scene.answer(await scene.ana.submit_modal(shown, {"bars": COUPLET}))
        assert answer.ephemeral
    else:
        answer = await scene.run(scene.ana, form, "next", COUPLET, bars=COUPLET)
    assert len(set(bars_in(answer))) == 3
    assert await scene.stored("submissions") == []


async def test_progress_shows_the_place_then_bars_and_outlives_a_deleted_message(scene, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_EDITS", 0)
    call = Call(scene.env.bot, await scene.ana.send(scene.channel, "a request"))

    async def shown(text):
        await until(lambda: text in scene.channel.last_message.content)
        return scene.channel.last_message

    async with progress.Progress(call, "A verse") as watcher:
        watcher.placed(2)
        first = await shown("number 2 in line")
        watcher.placed(0)
        for bar in ("one bar", "another bar"):
            watcher.wrote(bar)
        assert (await shown("one bar\nanother bar")).id == first.id
        await scene.moderator.delete(first)
    await call.show("The finished verse")
    assert [message.content for message in scene.channel.history()] == ["a request", "The finished verse"]


async def test_a_command_deleted_before_its_answer_is_still_answered(scene):
    message = await scene.ana.send(scene.channel, "a request")
    await scene.ana.delete(message)
    await Call(scene.env.bot, message).show("The answer")
    assert scene.channel.last_message.content == "The answer"
