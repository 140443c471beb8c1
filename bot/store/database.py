"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import asyncpg
from sqlalchemy import (
    URL,
    BigInteger,
    ColumnElement,
    Connection,
    Executable,
    Table,
    create_engine,
    event,
    exc,
    func,
    literal,
    make_url,
    select,
    true,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from engine.limits import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
R = TypeVar("R")

PATIENCE_SECONDS = 5.0  # for a lock or a connection
LINE_PATIENCES = 4  # for a turn behind this process's other work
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
    """Queries are plain functions of a connection, which `reads` and `writes` make awaitable."""

    def __init__(self, url: URL, patience: float = PATIENCE_SECONDS) -> None:
        self.path = sqlite_path(url)
        self._patience = patience
        arguments: dict[str, Any] = {"timeout": patience}
        if self.path is None:
            arguments["server_settings"] = {"lock_timeout": str(int(patience * 1000))}
        options = {"connect_args": arguments, "hide_parameters": True, "pool_timeout": LINE_PATIENCES * patience}
        self._engine = create_async_engine(url, max_overflow=0, pool_pre_ping=self.path is None, **options)
        # SQLite has one writer at a time, so each transaction runs whole on one thread. Through aiosqlite it would
        # change threads dozens of times while holding the lock, and on a busy machine each change costs milliseconds.
        self._writer_thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite-writer")
        self._writer = create_engine(url.set(drivername="sqlite"), **options) if self.path else None
        if self._writer:
            for engine in (self._engine.sync_engine, self._writer):
                event.listen(engine, "connect", _prepare_sqlite)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        async with _outages_reported(), self._engine.connect() as connection:
            yield connection

    async def as_writer(self, work: Callable[[Connection], R]) -> R:
        """Run work that changes the database, and begins and commits its own transaction if it wants one."""
        if (writer := self._writer) is None:
            async with self.connect() as connection:
                return await connection.run_sync(work)
        give_up_at = time.monotonic() + LINE_PATIENCES * self._patience

        def in_turn() -> R:
            if time.monotonic() > give_up_at:
                raise TimeoutError
            with writer.connect() as connection:
                return work(connection)

        async with _outages_reported():
            return await asyncio.get_running_loop().run_in_executor(self._writer_thread, in_turn)

    async def close(self) -> None:
        await self._engine.dispose()
        if self._writer:
            await asyncio.get_running_loop().run_in_executor(self._writer_thread, self._writer.dispose)
        self._writer_thread.shutdown()


def reads(query: Callable[Concatenate[Connection, P], R]) -> Callable[Concatenate[Database, P], Coroutine[Any, Any, R]]:
    async def run(database: Database, /, *arguments: P.args, **options: P.kwargs) -> R:
        async with database.connect() as connection:
            return await connection.run_sync(query, *arguments, **options)

    return run


def writes(
    change: Callable[Concatenate[Connection, P], R],
) -> Callable[Concatenate[Database, P], Coroutine[Any, Any, R]]:
    """One transaction, which is durable once the call returns."""

    async def run(database: Database, /, *arguments: P.args, **options: P.kwargs) -> R:
        def transact(connection: Connection) -> R:
            if database.path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            result = change(connection, *arguments, **options)
            connection.commit()
            return result

        return await database.as_writer(transact)

    return run


def lock(connection: Connection, guild_id: int = 0) -> None:
    """Have one server's transactions, or with no id those of no server, run in turn, as SQLite's all do."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(literal(guild_id, BigInteger))))


def upsert(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Insert rows. Where one exists already, overwrite the columns given."""
    if rows:
        connection.execute(_upsert(connection.dialect.name, table, tuple(rows[0])), rows)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    statement = (sqlite.insert if dialect == "sqlite" else postgresql.insert)(table)
    if changes := {name: statement.excluded[name] for name in columns if not table.c[name].primary_key}:
        return statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    return statement.on_conflict_do_nothing()


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # `writes` begins transactions, so they can hold DDL too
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
