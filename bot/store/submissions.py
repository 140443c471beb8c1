"""Members' stored bars and their figures."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, delete, func, insert, or_, select, update

from bot.ranking import COPY_REASONS, STRUCK_REASON, Figures, Origin
from bot.store import copies, standings
from bot.store.database import Shards, lock, reads, upsert, writes
from bot.store.schema import submissions, writers

PAGE_ROWS = 10
PROFILE_VERSES = 100


class Writer(NamedTuple):
    guild_id: int
    user_id: int
    name: str


class Entry(NamedTuple):
    id: int
    guild_id: int
    user_id: int
    created_at: int
    version: str
    density: float
    flaw: str | None
    copied: Origin | None
    struck: bool
    features: Mapping[str, float]
    lyrics: str

    @property
    def reason(self) -> str | None:
        """Why the entry is not ranked."""
        if self.struck:
            return STRUCK_REASON
        return self.flaw or (COPY_REASONS[self.copied] if self.copied else None)

    def row(self) -> dict[str, Any]:
        return self._asdict() | {"ranked": self.reason is None}


class Profile(NamedTuple):
    ranked: int
    best: Entry
    latest: list[Entry]  # oldest first


@writes
def submit(connection: Connection, entry_id: int, writer: Writer, lyrics: str, figures: Figures, now: int) -> Entry:
    """Store bars under their author. Submitting the same id again changes nothing."""
    guild_id, user_id, _ = writer
    lock(connection, guild_id)
    if existing := _fetch(connection, guild_id, entry_id):
        return existing
    copied = copies.find_origin(connection, guild_id, user_id, figures.fingerprint)
    entry = Entry(
        entry_id, guild_id, user_id, now, **_figure_columns(figures), copied=copied, struck=False, lyrics=lyrics
    )
    upsert(connection, writers, [writer._asdict()])
    connection.execute(insert(submissions), entry.row() | {"fingerprint": copies.pack(figures.fingerprint)})
    if copied is None:
        copies.mark(connection, guild_id, entry_id, figures.fingerprint)
    if entry.reason is None:
        standings.refresh(connection, guild_id, user_id, now, figures.version)
    return entry


@reads
def fetch(connection: Connection, guild_id: int, entry_id: int) -> Entry | None:
    return _fetch(connection, guild_id, entry_id)


@reads
def writer_name(connection: Connection, guild_id: int, user_id: int) -> str:
    name = connection.scalar(select(writers.c.name).filter_by(guild_id=guild_id, user_id=user_id))
    return name or "someone"


@reads
def read_page(connection: Connection, guild_id: int, user_id: int, page: int) -> tuple[list[Entry], bool]:
    """One page of a writer's entries, newest first, and whether another follows."""
    query = _entries().filter_by(guild_id=guild_id, user_id=user_id).order_by(submissions.c.id.desc())
    found = _run(connection, query.offset(page * PAGE_ROWS).limit(PAGE_ROWS + 1))
    return found[:PAGE_ROWS], len(found) > PAGE_ROWS


@reads
def profile(connection: Connection, guild_id: int, user_id: int, version: str) -> Profile | None:
    theirs = {"guild_id": guild_id, "user_id": user_id, "ranked": True, "version": version}
    query = _entries().filter_by(**theirs)
    best = _run(connection, query.order_by(submissions.c.density.desc()).limit(1))
    latest = _run(connection, query.order_by(submissions.c.id.desc()).limit(PROFILE_VERSES))
    ranked = connection.scalar(select(func.count()).select_from(submissions).filter_by(**theirs))
    return Profile(ranked or 0, best[0], latest[::-1]) if best and latest else None


@writes
def remove(connection: Connection, guild_id: int, user_id: int, entry_id: int, version: str) -> Entry | None:
    """Delete an entry if it is that user's, and return it."""
    lock(connection, guild_id)
    entry = _fetch(connection, guild_id, entry_id)
    if entry is None or entry.user_id != user_id:
        return None
    connection.execute(delete(submissions).filter_by(id=entry_id))
    standings.refresh(connection, guild_id, user_id, entry.created_at, version)
    return entry


@writes
def strike(connection: Connection, guild_id: int, entry_id: int, struck: bool, version: str) -> Entry | None:
    return _revise(connection, guild_id, entry_id, version, {"struck": struck})


@reads
def outdated(connection: Connection, version: str, shards: Shards, limit: int) -> list[Entry]:
    """Some entries whose figures came from another detector version."""
    differs = or_(submissions.c.version < version, submissions.c.version > version)  # unlike !=, uses the index
    return _run(connection, _entries().where(differs, shards.hold(submissions.c.guild_id)).limit(limit))


@writes
def refigure(connection: Connection, entry: Entry, figures: Figures) -> None:
    _revise(connection, entry.guild_id, entry.id, figures.version, _figure_columns(figures))


def _revise(
    connection: Connection, guild_id: int, entry_id: int, version: str, changes: dict[str, Any]
) -> Entry | None:
    lock(connection, guild_id)
    entry = _fetch(connection, guild_id, entry_id)
    if entry is None:
        return None
    entry = entry._replace(**changes)
    connection.execute(update(submissions).filter_by(id=entry_id), changes | {"ranked": entry.reason is None})
    standings.refresh(connection, guild_id, entry.user_id, entry.created_at, version)
    return entry


def _figure_columns(figures: Figures) -> dict[str, Any]:
    return {name: getattr(figures, name) for name in ("version", "density", "flaw", "features")}


def _entries() -> Select[Any]:
    return select(*submissions.c[Entry._fields])


def _run(connection: Connection, query: Select[Any]) -> list[Entry]:
    return [Entry._make(row) for row in connection.execute(query)]


def _fetch(connection: Connection, guild_id: int, entry_id: int) -> Entry | None:
    return next(iter(_run(connection, _entries().filter_by(id=entry_id, guild_id=guild_id))), None)
