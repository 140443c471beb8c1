"""Small facts that the bot keeps about itself between runs."""

from sqlalchemy import select

from bot.store.database import Database, upsert
from bot.store.schema import notes


async def recall(database: Database, key: str) -> str | None:
    async with database.read() as connection:
        value: str | None = await connection.scalar(select(notes.c.value).where(notes.c.key == key))
    return value


async def note(database: Database, key: str, value: str) -> None:
    async with database.write() as connection:
        await upsert(connection, notes, [{"key": key, "value": value}])
