"""Handing a person their data, and erasing a person or a server."""

from collections.abc import AsyncIterator
from typing import Any

from sqlalchemy import Connection, Table, delete, select, union

from bot.store import battles, schema
from bot.store.database import Database, lock, reads, upsert, writes

# Rebuilding holds up writers for about a second at this size. A larger file waits for the next start.
LARGEST_LIVE_REBUILD = 128 * 2**20
BATCH_ROWS = 200
SCRUB_NOTE = "scrub"

Record = tuple[str, dict[str, Any]]


async def export_person(database: Database, user_id: int) -> AsyncIterator[list[Record]]:
    """Every row about a person, with its table's name, a batch at a time."""
    for guild_id in await _servers_of(database, user_id):
        for table in reversed(_tables_with("user_id")):
            query = select(table).filter_by(guild_id=guild_id, user_id=user_id).order_by(*table.primary_key)
            if table is schema.contestants:
                query = query.join(schema.battles).add_columns(*schema.battles.c["topic", "phase", "ending"])
            offset = 0
            while True:
                async with database.connect() as connection:
                    rows = list(await connection.execute(query.offset(offset).limit(BATCH_ROWS)))
                yield [(table.name, row._asdict()) for row in rows]
                offset += BATCH_ROWS
                if len(rows) < BATCH_ROWS:
                    break


async def erase_person(database: Database, user_id: int) -> None:
    """Delete a person's rows in every server. Follow it with `scrub`."""
    for guild_id in await _servers_of(database, user_id):
        await _erase_member(database, guild_id, user_id)


async def erase_server(database: Database, guild_id: int) -> None:
    """Delete a server's rows, the bulk of them in batches so that other servers' writes are not held up."""
    while await _erase_some_of_server(database, guild_id):
        pass


async def scrub(database: Database, *, whatever_the_size: bool = False) -> bool:
    """Leave no trace of erased rows in a SQLite file or its log, and return whether that is done.

    SQLite zeroes a row as it deletes it, but can leave a stale copy in a page from which it once moved that row.
    Only rebuilding the file removes those.
    """
    if database.path is None:
        return True
    affordable = whatever_the_size or database.path.stat().st_size <= LARGEST_LIVE_REBUILD

    def clean(connection: Connection) -> bool:
        due = connection.scalar(select(schema.notes.c.value).filter_by(key=SCRUB_NOTE))
        if due and affordable:
            connection.exec_driver_sql("VACUUM")
            connection.execute(delete(schema.notes).filter_by(key=SCRUB_NOTE))
        blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        return not blocked and (affordable or not due)

    return await database.as_writer(clean)


@writes
def _erase_member(connection: Connection, guild_id: int, user_id: int) -> None:
    lock(connection, guild_id)
    battles.withdraw(connection, guild_id, user_id)
    _erase_rows(connection, guild_id=guild_id, user_id=user_id)


@writes
def _erase_some_of_server(connection: Connection, guild_id: int) -> bool:
    """Whether there is more to do."""
    lock(connection, guild_id)
    some = select(schema.submissions.c.id).filter_by(guild_id=guild_id).limit(BATCH_ROWS)
    if connection.execute(delete(schema.submissions).where(schema.submissions.c.id.in_(some))).rowcount:
        return True
    _erase_rows(connection, guild_id=guild_id)
    return False


def _erase_rows(connection: Connection, **owner: int) -> None:
    for table in _tables_with(*owner):
        connection.execute(delete(table).filter_by(**owner))
    upsert(connection, schema.notes, [{"key": SCRUB_NOTE, "value": "due"}])


def _tables_with(*columns: str) -> list[Table]:
    return [table for table in reversed(schema.metadata.sorted_tables) if set(columns) <= set(table.c.keys())]


@reads
def _servers_of(connection: Connection, user_id: int) -> list[int]:
    """Anyone with rows in a server is one of its writers, or has voted there."""
    query = union(*(select(table.c.guild_id).filter_by(user_id=user_id) for table in (schema.writers, schema.votes)))
    return sorted(connection.scalars(query))
