import pytest

from tests.bot.bars import DENSE, LONG_SONG, PLAIN, THIRD
from tests.bot.cogs.scene import FORMS, files, labels

TWO_MINUTES_AND_A_TICK = 140


async def challenge(scene, form="prefix"):
    typed = f"{scene.ben.mention} family minutes: 2"
    return await scene.run(scene.ana, form, "battle", typed, rival=scene.ben, topic="family", minutes=2)


async def hand_in(scene, member, call_to_write, bars):
    form = await member.click(call_to_write, label="Hand in my verse")
    return scene.answer(await member.submit_modal(form, {"bars": bars}))


async def accepted(scene):
    await scene.ben.click(await challenge(scene), label="Accept")
    return scene.channel.last_message


async def revealed(scene):
    call_to_write = await accepted(scene)
    await hand_in(scene, scene.ana, call_to_write, PLAIN)
    await hand_in(scene, scene.ben, call_to_write, DENSE)
    return scene.channel.last_message


async def result(scene, seconds=TWO_MINUTES_AND_A_TICK):
    await scene.env.advance_time(seconds)
    return scene.channel.last_message.content


@pytest.mark.parametrize("form", FORMS)
async def test_a_whole_battle_with_a_restart_in_every_phase(scene, form):
    invitation = await challenge(scene, form)
    await scene.restart()
    assert "challenged" in (await scene.click(scene.ana, invitation, "Accept")).content
    assert "two contestants" in (await scene.click(scene.cy, invitation, "Decline")).content
    await scene.ben.click(invitation, label="Accept")
    call_to_write = scene.channel.last_message
    assert labels(scene.current(invitation)) == []

    await hand_in(scene, scene.ana, call_to_write, THIRD)
    await scene.restart()
    assert "two contestants" in (await scene.click(scene.cy, call_to_write, "Hand in my verse")).content
    assert (await hand_in(scene, scene.ana, call_to_write, PLAIN)).ephemeral
    assert not any(message.attachments for message in scene.channel.history(viewer=scene.ben))
    await hand_in(scene, scene.ben, call_to_write, DENSE)
    ballot = scene.channel.last_message
    assert files(ballot) == ["side1-page1.png", "side2-page1.png"]
    assert "thread" in ballot.attachments[0].description
    assert ballot.content.count("density") == 2

    await scene.cy.click(ballot, label="Vote for ben")
    await scene.restart()
    for voter in (scene.cy, scene.cy, scene.moderator):
        await voter.click(ballot, label="Vote for ana")
    await scene.admin.click(ballot, label="Vote for ben")
    assert "Contestants don't vote" in (await scene.click(scene.ben, ballot, "Vote for ben")).content
    await scene.restart()
    assert "**ana** wins, 2 to 1" in await result(scene)

    await scene.restart()
    assert sum("wins" in message.content for message in scene.channel.history()) == 1
    ratings = (await scene.say(scene.cy, "!compare battles")).content.split("\n")
    assert "ana" in ratings[1]
    assert "1 won, 0 lost" in ratings[1]
    assert await scene.stored("submissions") == []


async def test_declining_and_withdrawing(scene):
    await scene.ben.click(await challenge(scene), label="Decline")
    assert "ben declined" in scene.channel.last_message.content
    await scene.ana.click(await challenge(scene), label="Decline")
    assert "withdrew" in scene.channel.last_message.content


async def test_an_unanswered_challenge_lapses(scene):
    await challenge(scene)
    assert "already in a battle" in (await scene.say(scene.cy, f"!battle {scene.ben.mention}")).content
    assert "didn't answer" in await result(scene, 16 * 60)


@pytest.mark.parametrize(
    ("bars", "outcome"), [(PLAIN, "**ana** handed in a verse, and wins"), (None, "Neither")], ids=["one", "both"]
)
async def test_no_shows(scene, bars, outcome):
    call_to_write = await accepted(scene)
    if bars:
        await hand_in(scene, scene.ana, call_to_write, bars)
    late = await scene.ben.click(call_to_write, label="Hand in my verse")
    assert outcome in await result(scene)
    assert "over" in scene.answer(await scene.ben.submit_modal(late, {"bars": DENSE})).content
    assert await scene.stored("ratings") == []


@pytest.mark.parametrize("voted", [True, False])
async def test_ties(scene, voted):
    ballot = await revealed(scene)
    if voted:
        await scene.cy.click(ballot, label="Vote for ana")
        await scene.admin.click(ballot, label="Vote for ben")
    assert ("a tie, 1 to 1" if voted else "Nobody voted") in await result(scene)
    assert [row["draws"] for row in await scene.stored("ratings")] == [1, 1] * voted


async def test_a_battle_against_the_bot(scene):
    call_to_write = await scene.say(scene.ana, f"!battle {scene.env.bot.user.mention} minutes: 2")
    assert "at most 32 bars" in (await hand_in(scene, scene.ana, call_to_write, LONG_SONG[:3000])).content
    await hand_in(scene, scene.ana, call_to_write, PLAIN)
    ballot = scene.channel.last_message
    assert len(files(ballot)) == 2
    await scene.cy.click(ballot, label="Vote for ana")
    assert "**ana** wins, 1 to 0" in await result(scene)


async def test_a_reveal_that_discord_fails_is_tried_again(scene):
    call_to_write = await accepted(scene)
    await hand_in(scene, scene.ana, call_to_write, PLAIN)
    scene.env.inject_error("POST", "/channels/*/messages", status=503)
    assert "Your verse is in" in (await hand_in(scene, scene.ben, call_to_write, DENSE)).content
    assert [row["announced"] for row in await scene.stored("battles")] == [False]
    await scene.restart()
    assert "Vote for ana" in labels(scene.channel.last_message)


async def test_a_battle_in_a_lost_channel_ends(scene):
    invitation = await challenge(scene)
    scene.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    await scene.ben.click(invitation, label="Accept")
    assert [(row["phase"], row["announced"]) for row in await scene.stored("battles")] == [("over", True)]


async def test_forgetme_calls_off_a_battle(scene):
    await revealed(scene)
    await scene.ana.click(await scene.say(scene.ana, "!forgetme"), label="Erase everything")
    assert "withdrew" in await result(scene, 20)
    assert [row["user_id"] for row in await scene.stored("contestants")] == [scene.ben.id]


async def test_the_reveal_falls_back_to_text(scene):
    await scene.channel_without("attach_files")
    ballot = await revealed(scene)
    first, second = [message.content for message in scene.channel.history(viewer=scene.cy)[-3:-1]]
    assert ("uncle" in first, "landlord" in second, files(ballot)) == (True, True, [])


async def test_bad_challenges(scene):
    for typed, advice in [
        ("", "`!battle @rival"),
        (scene.ana.mention, "another member"),
        (f"{scene.ben.mention} minutes: 0", "1440"),
    ]:
        assert advice in (await scene.say(scene.ana, f"!battle {typed}")).content
