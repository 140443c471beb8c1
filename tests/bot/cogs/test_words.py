import pytest

from tests.bot.bars import PLAIN
from tests.bot.cogs.scene import FORMS


@pytest.mark.parametrize("form", FORMS)
async def test_suggestions_are_grouped_and_paged(scene, form):
    first = await scene.run(scene.ana, form, "suggest", "all night topic: boxing", phrase="all night", topic="boxing")
    text = first.content
    assert text.startswith("**Rhymes for** `all night` **about** `boxing`")
    assert "fight" in text
    assert "__1 syllable__" in text or "__2 syllables__" in text
    await scene.restart()
    await scene.ana.click(first, label="Next")
    second = scene.current(first).content
    assert second != text
    assert second.split("\n")[0] == text.split("\n")[0]


async def test_autocomplete(scene):
    choices = await scene.ana.autocomplete(scene.channel, "suggest", "phrase", "oran")
    assert "orange" in [choice["value"] for choice in choices]


async def test_suggestions_follow_the_servers_word_settings(scene):
    async def suggested():
        return (await scene.say(scene.ana, "!suggest bit")).content

    assert "**hit**" in await suggested()
    assert "shit" not in await suggested()
    await scene.say(scene.admin, "!config profanity on")
    await scene.say(scene.admin, "!config block hit")
    assert "**hit**" not in await suggested()
    assert "shit" in await suggested()
    assert "masked here" in (await scene.say(scene.ana, "!suggest hit")).content


@pytest.mark.parametrize("form", FORMS)
async def test_a_moderator_teaches_a_word_and_has_it_forgotten(scene, form):
    async def pronounce(member, typed="", **options):
        return (await scene.run(member, form, "pronounce", f"zorp {typed}", word="zorp", **options)).content

    guess = await pronounce(scene.ana)
    assert "a guess" in guess
    assert "Only a moderator" in await pronounce(scene.ana, "sounds like night", sounds_like="night")
    await pronounce(scene.moderator, "sounds like night", sounds_like="night")
    await scene.restart()
    assert "taught me that" in await pronounce(scene.ana)
    await pronounce(scene.moderator, "forget", forget=True)
    assert await pronounce(scene.ana) == guess


async def test_a_taught_word_changes_cards_but_not_ranks(scene):
    bars = PLAIN.replace("complain", "zorp")
    before = await scene.say(scene.ana, f"!rhymes {bars}")
    await scene.say(scene.moderator, "!pronounce zorp rhymes with rain")
    after = await scene.say(scene.ana, f"!rhymes {bars}")
    assert "`AABB" not in before.content
    assert "`AABB" in after.content
    assert len({row["density"] for row in await scene.stored("submissions")}) == 1
