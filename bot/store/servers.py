"""Each server's own settings, and whether the bot is still in it."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, select

from bot.store.database import Database, Shards, lock, reads, upsert, writes
from bot.store.schema import servers


class ServerSettings(NamedTuple):
    prefix: str | None = None  # None takes the operator's
    channels: frozenset[int] = frozenset()  # empty allows all
    profanity: bool = False
    mask_slurs: bool = True
    blocked: frozenset[str] = frozenset()
    taught: Mapping[str, str] = {}  # spelling to phones

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"channels": sorted(self.channels), "blocked": sorted(self.blocked)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**stored)._replace(channels=frozenset(stored["channels"]), blocked=frozenset(stored["blocked"]))


class Servers:
    """Settings are read for every message, so they are held in memory. Only a server's own shard changes them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._configured: dict[int | None, ServerSettings] = {}
        self._changing = asyncio.Lock()

    async def load(self, shards: Shards) -> None:
        self._configured = await _load(self._database, shards)

    def get(self, guild_id: int | None) -> ServerSettings:
        return self._configured.get(guild_id) or ServerSettings()

    async def change(self, guild_id: int, edit: Callable[[ServerSettings], ServerSettings]) -> ServerSettings:
        async with self._changing:
            changed = edit(self.get(guild_id))
            await _save(self._database, guild_id, changed)
            self._configured[guild_id] = changed
        return changed

    def drop(self, guild_id: int) -> None:
        self._configured.pop(guild_id, None)


@writes
def set_left(connection: Connection, guild_ids: Collection[int], left_at: int | None) -> None:
    """Record when the bot was removed from servers, or with None that it is in them."""
    lock(connection)
    upsert(connection, servers, [{"guild_id": guild_id, "left_at": left_at} for guild_id in guild_ids])


@reads
def departures(connection: Connection, shards: Shards) -> dict[int, int | None]:
    """Every known server, and when the bot left it."""
    rows = connection.execute(select(servers.c.guild_id, servers.c.left_at).where(shards.hold(servers.c.guild_id)))
    return {row.guild_id: row.left_at for row in rows}


@reads
def _load(connection: Connection, shards: Shards) -> dict[int | None, ServerSettings]:
    configured = select(servers).where(servers.c.settings.is_not(None), shards.hold(servers.c.guild_id))
    return {row.guild_id: ServerSettings.from_json(row.settings) for row in connection.execute(configured)}


@writes
def _save(connection: Connection, guild_id: int, settings: ServerSettings) -> None:
    upsert(connection, servers, [{"guild_id": guild_id, "settings": settings.to_json()}])
