import asyncio
import random

from bot.ranking import Figures, points
from bot.store import standings, submissions
from bot.store.database import Shards
from bot.store.standings import Board
from bot.store.submissions import Writer
from tests.bot.store.helpers import DAY, GUILD, NOW, OTHER_GUILD, VERSION, board, dump, post


async def test_steady_work_beats_one_lucky_verse(database):
    for density in (0.7, 0.1, 0.1):
        await post(database, 1, density)
    for _ in range(3):
        await post(database, 2, 0.35)
    assert await board(database) == [(2, 105), (1, 90)]


async def test_practice_never_costs_points(database):
    for density in (0.4,) * 5 + (0.05,) * 3:
        await post(database, 1, density)
    assert await board(database) == [(1, 200)]


async def test_periods_are_calendar_weeks_and_months(database):
    for days_ago, density in ((0, 0.1), (5, 0.2), (15, 0.4)):
        await post(database, 1, density, at=NOW - days_ago * DAY)
    assert [await board(database, span) for span in ("week", "month", "all")] == [[(1, 10)], [(1, 30)], [(1, 70)]]


async def test_pages_and_own_place_agree_even_on_ties(database):
    for user in range(1, 14):
        await post(database, user, user // 2 / 10)
    everyone = Board(GUILD, "all", VERSION)
    (first, more), (second, no_more) = [await standings.read_page(database, everyone, page) for page in (0, 1)]
    assert (len(first), more, len(second), no_more) == (10, True, 3, False)
    assert [await standings.find(database, everyone, row.user_id) for row in first + second] == first + second


async def test_standings_match_the_entries_after_any_changes(database):
    generator, kept = random.Random(1), {}
    for _ in range(120):
        if kept and generator.random() < 0.4:
            entry = kept.pop(generator.choice(sorted(kept)))
            if generator.random() < 0.5:
                await submissions.remove(database, GUILD, entry.user_id, entry.id, VERSION)
            else:
                await submissions.strike(database, GUILD, entry.id, True, VERSION)
        else:
            entry = await post(database, generator.randint(1, 4), generator.randint(1, 60) / 100)
            kept[entry.id] = entry
    users = {entry.user_id for entry in kept.values()}
    expected = {user: round(points([one.density for one in kept.values() if one.user_id == user])) for user in users}
    assert dict(await board(database)) == dict(await board(database, "week")) == expected


async def test_simultaneous_posts_are_all_counted(database):
    await asyncio.gather(*(post(database, 1, 0.2) for _ in range(5)))
    assert await board(database) == [(1, 100)]


async def test_the_same_id_is_stored_once(database):
    figures = Figures(VERSION, 0.3, None, {}, frozenset({1, 2}))
    first, second = await asyncio.gather(
        *(submissions.submit(database, 9, Writer(GUILD, 1, "a"), "bars", figures, NOW) for _ in range(2))
    )
    assert first == second
    assert len((await dump(database))["submissions"]) == 1


async def test_an_entry_cannot_be_reached_from_another_server_or_deleted_by_another_member(database):
    entry = await post(database, 1)
    assert await submissions.fetch(database, OTHER_GUILD, entry.id) is None
    assert await submissions.strike(database, OTHER_GUILD, entry.id, True, VERSION) is None
    assert await submissions.remove(database, GUILD, 2, entry.id, VERSION) is None
    assert (await board(database), await board(database, guild=OTHER_GUILD)) == ([(1, 30)], [])


async def test_a_board_never_mixes_detector_versions(database):
    old = [await post(database, user, 0.5, version="old") for user in (1, 1, 2)]
    await post(database, 1, 0.1)
    assert await board(database) == [(1, 10)]
    await submissions.refigure(database, old[0], Figures(VERSION, 0.2, None, {}, frozenset()))
    assert await board(database) == [(1, 30)]
    assert {entry.id for entry in await submissions.outdated(database, VERSION, Shards(), 10)} == {old[1].id, old[2].id}


async def test_each_shard_rescores_only_its_own_servers(database):
    entries = [await post(database, 1, guild=guild, version="old") for guild in (GUILD, OTHER_GUILD)]
    assert [await submissions.outdated(database, VERSION, Shards(2, (shard,)), 10) for shard in (0, 1)] == [
        [entry] for entry in entries
    ]
