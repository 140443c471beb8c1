import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.store import transfer
from bot.store.database import Shards, StoreUnavailable, parse_url
from bot.store.opening import open_database
from bot.store.schema import metadata
from bot.store.servers import Servers
from engine.limits import Refusal
from tests.bot.store.helpers import GUILD, board, dump, fill, post

# One file for each released format, made by `fill`. They are never rewritten.
SAMPLES = sorted((Path(__file__).parent / "formats").glob("*.db"))


async def refusal_to_open(url):
    with pytest.raises(Refusal) as caught:
        async with open_database(url):
            pass
    return str(caught.value)


async def test_the_migrations_build_the_schema(database):
    async with database.connect() as connection:
        assert await connection.run_sync(lambda it: compare_metadata(MigrationContext.configure(it), metadata)) == []


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
async def test_every_released_format_opens_whole(sample, tmp_path, sqlite_url):
    with closing(sqlite3.connect(shutil.copy(sample, tmp_path / "barsmith.db"))) as old:
        tables = [name for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        counts = {name: old.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}
    async with open_database(sqlite_url) as database:
        rows = await dump(database)
        assert all(
            len(rows[name]) == count > 0 for name, count in counts.items() if name not in ("notes", "alembic_version")
        )
        assert rows["submissions"][0]["lyrics"] == "lyrics1 “café” 🎤"
        assert await board(database) == [(2, 20), (1, 10)]
        servers = Servers(database)
        await servers.load(Shards())
        assert servers.get(GUILD).taught == {"zay": "Z EY1"}


async def test_a_new_file_is_owner_only_and_in_wal_mode(tmp_path):
    async with open_database(f"sqlite:///{tmp_path}/new/barsmith.db") as database:
        await post(database, 1)
        modes = {path.name: path.stat().st_mode & 0o777 for path in database.path.parent.iterdir()}
    assert "barsmith.db-wal" in modes
    assert set(modes.values()) == {0o600}


async def test_a_second_bot_on_one_file_is_refused(sqlite_url):
    async with open_database(sqlite_url):
        assert "Another Barsmith process" in await refusal_to_open(sqlite_url)


async def test_two_processes_may_migrate_one_postgres_at_once(postgres_url):
    async def start(user):
        async with open_database(postgres_url) as database:
            return await post(database, user)

    assert [entry.reason for entry in await asyncio.gather(start(1), start(2))] == [None, None]


async def test_a_newer_database_is_refused(database_url):
    async with open_database(database_url) as database, database.connect() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        await connection.commit()
    assert "newer release" in await refusal_to_open(database_url)


async def test_other_files_are_refused_and_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database " * 100)
    assert "could not be opened" in await refusal_to_open(f"sqlite:///{tmp_path}/notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "not a database " * 100
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert "another program's tables" in await refusal_to_open(f"sqlite:///{tmp_path}/other.db")


async def test_a_wrong_password_is_refused_without_showing_it(postgres_url):
    url = parse_url(postgres_url).set(password="swordfish").render_as_string(hide_password=False)
    message = await refusal_to_open(url)
    assert "could not be opened" in message
    assert "swordfish" not in message


@pytest.mark.parametrize(
    "url", ["", "barsmith.db", "mysql://localhost/x", "sqlite://", "postgresql://localhost:port/x"]
)
def test_bad_urls_are_refused(url):
    with pytest.raises(Refusal, match="postgresql://"):
        parse_url(url)


async def test_a_full_disk_stores_nothing_and_recovers(sqlite_url):
    async with open_database(sqlite_url) as database:
        # At its page limit, SQLite acts as it does on a full disk.
        await database.as_writer(lambda it: it.exec_driver_sql("PRAGMA max_page_count = 1").scalar())
        with pytest.raises(StoreUnavailable, match="full"):
            await post(database, 1, lyrics="x" * 30_000)
        assert not any((await dump(database)).values())
        await database.as_writer(lambda it: it.exec_driver_sql("PRAGMA max_page_count = 100000").scalar())
        await post(database, 1)
        assert await board(database) == [(1, 30)]


async def test_a_backup_of_a_live_database_restores(sqlite_url, tmp_path):
    async with open_database(sqlite_url) as database:
        await fill(database)
        transfer.back_up(sqlite_url, tmp_path / "copy.db")
        with pytest.raises(Refusal, match="already exists"):
            transfer.back_up(sqlite_url, tmp_path / "copy.db")
        with pytest.raises(Refusal, match="No backup was made"):
            transfer.back_up(sqlite_url, tmp_path / "missing" / "copy.db")
        async with open_database(f"sqlite:///{tmp_path}/copy.db") as restored:
            assert await dump(restored) == await dump(database)
            assert restored.path.stat().st_mode & 0o777 == 0o600


async def test_moving_to_postgres_keeps_every_row_and_never_overwrites(sqlite_url, postgres_url):
    async with open_database(sqlite_url) as source:
        await fill(source)
        before = await dump(source)
    assert (await transfer.move_to_postgres(source.path, postgres_url))["submissions"] == 4
    with pytest.raises(Refusal, match="already holds"):
        await transfer.move_to_postgres(source.path, postgres_url)
    async with open_database(postgres_url) as target:
        assert await dump(target) == before
