"""Small facts that the bot keeps about itself between runs."""

from sqlalchemy import Connection, select

from bot.store.database import lock, reads, upsert, writes
from bot.store.schema import notes


@reads
def recall(connection: Connection, key: str) -> str | None:
    value: str | None = connection.scalar(select(notes.c.value).where(notes.c.key == key))
    return value


@writes
def note(connection: Connection, key: str, value: str) -> None:
    lock(connection)
    upsert(connection, notes, [{"key": key, "value": value}])
