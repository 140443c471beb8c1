import random
import sqlite3
from contextlib import closing

import pytest

from bot.store import battles, erasure, submissions
from bot.store.opening import open_database
from tests.bot.store.helpers import GUILD, OTHER_GUILD, VERSION, dump, fill, open_vote, post


def rows_where(tables, column, value):
    return [(name, row) for name, rows in tables.items() for row in rows if row.get(column) == value]


@pytest.mark.parametrize("user", [1, 3])
async def test_a_person_is_exported_whole_and_then_erased_from_every_table(database, user):
    await fill(database)
    before = await dump(database)
    assert all(before.values())
    exported = [record async for batch in erasure.export_person(database, user) for record in batch]
    assert sorted(name for name, _ in exported) == sorted(name for name, _ in rows_where(before, "user_id", user))

    await erasure.erase_person(database, user)
    after = await dump(database)
    assert rows_where(after, "user_id", user) == []
    assert rows_where(after, "user_id", 2) == rows_where(before, "user_id", 2)
    assert not any(f"{kind}{user}" in repr(after) for kind in ("lyrics", "name", "verse", "topic"))
    assert {mark["submission_id"] for mark in after["marks"]} == {entry["id"] for entry in after["submissions"]}


async def test_erasing_a_contestant_calls_the_battle_off(database):
    battle = await open_vote(database, 1, 2)
    await erasure.erase_person(database, 2)
    battle = await battles.fetch(database, GUILD, battle.id)
    assert (battle.phase, battle.ending, battle.announced) == ("over", "withdrawn", False)


async def test_erasing_a_server_leaves_the_others(database):
    await fill(database)
    before = await dump(database)
    await erasure.erase_server(database, GUILD)
    after = await dump(database)
    assert rows_where(after, "guild_id", GUILD) == []
    assert rows_where(after, "guild_id", OTHER_GUILD) == rows_where(before, "guild_id", OTHER_GUILD)


async def test_nothing_readable_is_left_in_the_file_or_its_log(sqlite_url, tmp_path):
    leaver, generator = 0x0123_4567_89AB_CDEF, random.Random(2)

    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.suffix != ".db-shm")

    async with open_database(sqlite_url) as database:
        others = []
        for _ in range(80):
            await post(database, leaver, lyrics="a secret line " * generator.randint(1, 400))
            others.append(await post(database, 2, lyrics="another line " * generator.randint(1, 100)))
        for entry in generator.sample(others, 60):  # moves the leaver's rows from page to page
            await submissions.remove(database, GUILD, 2, entry.id, VERSION)
        traces = (b"a secret line", leaver.to_bytes(8, "big"), f"name{leaver}".encode())
        assert all(trace in on_disk() for trace in traces)
        await erasure.erase_person(database, leaver)
        assert await erasure.scrub(database)
        assert not any(trace in on_disk() for trace in traces)


async def test_a_scrub_that_a_reader_blocks_says_so(sqlite_url):
    async with open_database(sqlite_url, patience=0.2) as database:
        await post(database, 1)
        with closing(sqlite3.connect(database.path)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM submissions").fetchall()
            await erasure.erase_person(database, 1)
            assert not await erasure.scrub(database)
        assert await erasure.scrub(database)
