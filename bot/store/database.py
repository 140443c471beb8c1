"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import asyncpg
from sqlalchemy import URL, BigInteger, ColumnElement, Table, event, exc, func, literal, make_url, select, true
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from engine.limits import Refusal

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 5.0
SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
OUTAGES = (exc.DBAPIError, exc.TimeoutError, asyncpg.PostgresError, asyncpg.InterfaceError, OSError)


class StoreUnavailable(Exception):
    """The database is locked, full or out of reach. The message is for the operator."""


class Shards(NamedTuple):
    """The servers that this process looks after."""

    total: int | None = None
    ids: tuple[int, ...] | None = None

    def hold(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        return true() if self.ids is None else (guild_id // (1 << 22) % self.total).in_(self.ids)


def parse_url(text: str) -> URL:
    """A database's URL as operators write it, with the async driver filled in."""
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgresql", "postgres"):
        query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
        return url.set(drivername="postgresql+asyncpg", query=query)
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return URL.create("sqlite+aiosqlite", database=str(Path(url.database or "").expanduser().resolve()))
    raise Refusal("Write the database's URL as postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH.")


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


class Database:
    def __init__(self, url: URL, patience: float = PATIENCE_SECONDS) -> None:
        self.path = sqlite_path(url)
        self._patience = patience
        self._sqlite_writer = asyncio.Lock()
        arguments: dict[str, Any] = {"timeout": patience}
        if self.path is None:
            arguments["server_settings"] = {"lock_timeout": str(int(patience * 1000))}
        self._engine = create_async_engine(
            url,
            connect_args=arguments,
            hide_parameters=True,
            max_overflow=0,
            pool_timeout=2 * patience,
            pool_pre_ping=self.path is None,
        )
        if self.path:
            event.listen(self._engine.sync_engine, "connect", _prepare_sqlite)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        async with _outages_reported(), self._engine.connect() as connection:
            yield connection

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[AsyncConnection]:
        """A connection outside any transaction. On SQLite, this process's other writers wait their turn."""
        async with _outages_reported(), AsyncExitStack() as stack:
            if self.path:
                async with asyncio.timeout(2 * self._patience):
                    await stack.enter_async_context(self._sqlite_writer)
            yield await stack.enter_async_context(self._engine.connect())

    @asynccontextmanager
    async def write(self, guild_id: int = 0) -> AsyncIterator[AsyncConnection]:
        """A transaction, durable once the block ends. One server's transactions run one after another."""
        async with self.alone() as connection:
            if self.path:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                await connection.execute(select(func.pg_advisory_xact_lock(literal(guild_id, BigInteger))))
            yield connection
            await connection.commit()

    async def close(self) -> None:
        await self._engine.dispose()


async def upsert(connection: AsyncConnection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Insert rows. Where one exists already, overwrite the columns given."""
    if not rows:
        return
    statement = (sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert)(table)
    changes = {name: statement.excluded[name] for name in rows[0] if not table.c[name].primary_key}
    if changes:
        await connection.execute(statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes), rows)
    else:
        await connection.execute(statement.on_conflict_do_nothing(), rows)


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # `Database.write` begins transactions, so they can hold DDL too
    cursor = connection.cursor()
    for pragma in SQLITE_PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


@asynccontextmanager
async def _outages_reported() -> AsyncIterator[None]:
    try:
        yield
    except (exc.IntegrityError, exc.ProgrammingError):
        raise
    except OUTAGES as error:
        cause = error.orig if isinstance(error, exc.DBAPIError) else error
        # Only the first line: PostgreSQL quotes row values on later ones.
        summary = str(cause).partition("\n")[0] or "timed out"
        log.warning("The database is unavailable: %s", summary)
        raise StoreUnavailable(summary) from None
