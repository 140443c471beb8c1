from bot.store import copies, submissions
from tests.bot.store.helpers import GUILD, OTHER_GUILD, VERSION, board, hashes, post

ORIGINAL = hashes("original")


async def test_resubmissions_and_near_copies_are_kept_but_not_ranked(database):
    await post(database, 1, runs=ORIGINAL)
    assert (await post(database, 1, runs=ORIGINAL)).copied == "own"
    assert (await post(database, 2, runs=ORIGINAL[:50] + hashes(1, 50))).copied == "member"
    assert await board(database) == [(1, 30)]


async def test_a_reused_hook_is_no_copy(database):
    await post(database, 1, runs=ORIGINAL)
    assert (await post(database, 1, runs=ORIGINAL[:25] + hashes(1, 75))).reason is None


async def test_a_patchwork_of_several_verses_is_a_copy(database):
    for user in range(4):
        await post(database, user, runs=hashes(user))
    assert (await post(database, 9, runs=[run for user in range(4) for run in hashes(user)[:25]])).copied == "member"


async def test_growing_an_unranked_sketch_is_allowed_only_to_its_author(database):
    await post(database, 1, runs=ORIGINAL[:60], flaw="Too short.")
    assert (await post(database, 2, runs=ORIGINAL)).copied == "member"
    assert (await post(database, 1, runs=ORIGINAL)).reason is None


async def test_copies_are_judged_within_a_server_but_the_bots_verses_everywhere(database):
    await post(database, 1, runs=ORIGINAL)
    await copies.remember_bot_verse(database, frozenset(hashes("bot")))
    assert (await post(database, 2, runs=ORIGINAL, guild=OTHER_GUILD)).reason is None
    assert (await post(database, 2, runs=hashes("bot"), guild=OTHER_GUILD)).copied == "bot"


async def test_a_struck_entry_cannot_be_posted_again_but_a_deleted_one_can(database):
    entry = await post(database, 1, runs=ORIGINAL)
    await submissions.strike(database, GUILD, entry.id, True, VERSION)
    assert (await post(database, 1, runs=ORIGINAL)).copied == "own"
    await submissions.remove(database, GUILD, 1, entry.id, VERSION)
    assert (await post(database, 1, runs=ORIGINAL)).reason is None


async def test_the_longest_text_fits_in_one_query(database):
    await post(database, 1, runs=hashes(1, 15_000))
    assert (await post(database, 2, runs=hashes(1, 15_000))).copied == "member"
