"""Leaderboards. Each is read from figures of one detector version only."""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, and_, bindparam, delete, func, select, tuple_

from bot.ranking import COUNTED_VERSES, SPANS, period_at, points
from bot.store.database import reads, upsert
from bot.store.schema import ratings, standings, submissions, writers

PAGE_ROWS = 10


class Standing(NamedTuple):
    place: int
    user_id: int
    name: str
    points: float
    verses: int  # those that count
    mu: float | None  # battle skill, once they have fought


class Board(NamedTuple):
    guild_id: int
    period: str
    version: str


def refresh(connection: Connection, guild_id: int, user_id: int, moment: int, version: str) -> None:
    """Bring a writer's standings up to date after a change to an entry that they posted at `moment`."""
    writer = {"guild_id": guild_id, "user_id": user_id, "version": version}
    rows = []
    for period in (period_at(span, moment) for span in SPANS):
        best = list(connection.scalars(_best_densities(), writer | {"start": period.start, "end": period.end}))
        if best:
            rows.append(writer | {"period": period.key, "points": points(best), "verses": len(best)})
        else:
            connection.execute(delete(standings).filter_by(guild_id=guild_id, user_id=user_id, period=period.key))
    upsert(connection, standings, rows)


@reads
def read_page(connection: Connection, board: Board, page: int) -> tuple[list[Standing], bool]:
    """One page of a leaderboard, and whether another follows."""
    query = _rows(board).order_by(standings.c.points.desc(), standings.c.user_id.desc())
    rows = list(connection.execute(query.offset(page * PAGE_ROWS).limit(PAGE_ROWS + 1)))
    found = [Standing._make((place, *row)) for place, row in enumerate(rows, page * PAGE_ROWS + 1)]
    return found[:PAGE_ROWS], len(found) > PAGE_ROWS


@reads
def find(connection: Connection, board: Board, user_id: int) -> Standing | None:
    row = connection.execute(_rows(board).where(standings.c.user_id == user_id)).first()
    if row is None:
        return None
    is_ahead = tuple_(standings.c.points, standings.c.user_id) > (row.points, user_id)
    ahead = connection.scalar(select(func.count()).where(_is_on(board), is_ahead))
    return Standing._make(((ahead or 0) + 1, *row))


def _is_on(board: Board) -> ColumnElement[bool]:
    return and_(*(standings.c[name] == value for name, value in board._asdict().items()))


def _rows(board: Board) -> Select[Any]:
    return _named_standings().where(_is_on(board))


@cache
def _named_standings() -> Select[Any]:
    def same_writer(other: Any) -> ColumnElement[bool]:
        return and_(other.c.guild_id == standings.c.guild_id, other.c.user_id == standings.c.user_id)

    columns = [standings.c.user_id, writers.c.name, standings.c.points, standings.c.verses, ratings.c.mu]
    return select(*columns).select_from(
        standings.join(writers, same_writer(writers)).outerjoin(ratings, same_writer(ratings))
    )


@cache
def _best_densities() -> Select[Any]:
    entry = submissions.c
    return (
        select(entry.density)
        .where(entry.guild_id == bindparam("guild_id"), entry.user_id == bindparam("user_id"))
        .where(entry.ranked, entry.version == bindparam("version"))
        .where(entry.created_at >= bindparam("start"), entry.created_at < bindparam("end"))
        .order_by(entry.density.desc())
        .limit(COUNTED_VERSES)
    )
