"""Battles, votes and ratings. Every move is one transaction, so double clicks and restarts cannot split one."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, and_, func, or_, select

from bot.battle import rules
from bot.battle.rules import Battle, Contestant, Rating
from bot.store import copies
from bot.store.database import Shards, lock, reads, upsert, writes
from bot.store.schema import battles, contestants, ratings, votes, writers
from engine.limits import Refusal


@reads
def check_free(connection: Connection, guild_id: int, user_ids: list[int]) -> None:
    _check_free(connection, guild_id, user_ids)


@writes
def start(connection: Connection, battle: Battle) -> None:
    people = [one for one in battle.contestants if battle.rated or one.side == 0]  # the bot fights any number at once
    lock(connection, battle.guild_id)
    _check_free(connection, battle.guild_id, [one.user_id for one in people])
    names = [{"guild_id": battle.guild_id, "user_id": one.user_id, "name": one.name} for one in people]
    upsert(connection, writers, names)
    _save(connection, battle)


@reads
def fetch(connection: Connection, guild_id: int, battle_id: int) -> Battle:
    return _load(connection, guild_id, battle_id)


@writes
def move(connection: Connection, guild_id: int, battle_id: int, make: Callable[[Battle], Battle]) -> Battle:
    lock(connection, guild_id)
    before = _load(connection, guild_id, battle_id)
    after = make(before)
    if after != before:
        _save(connection, after)
    if after.ending == "voted" != before.ending and after.rated and any(after.tally):
        _rate(connection, after)
    return after


@writes
def hand_in(
    connection: Connection, battle: Battle, user_id: int, lyrics: str, fingerprint: copies.Fingerprint, now: int
) -> Battle:
    lock(connection, battle.guild_id)
    copied = copies.find_origin(connection, battle.guild_id, user_id, fingerprint)
    after = rules.hand_in(_load(connection, battle.guild_id, battle.id), user_id, lyrics, copied, now)
    _save(connection, after)
    return after


@writes
def vote(connection: Connection, guild_id: int, battle_id: int, user_id: int, side: int, now: int) -> Contestant:
    """Cast or move a member's one vote, and return whom it is for."""
    lock(connection, guild_id)
    battle = _load(connection, guild_id, battle_id)
    rules.check_may_vote(battle, user_id, now)
    ballot = {"battle_id": battle_id, "guild_id": guild_id, "user_id": user_id, "side": side}
    upsert(connection, votes, [ballot])
    return battle.contestants[side]


@reads
def needing_attention(connection: Connection, shards: Shards, now: int) -> list[tuple[int, int]]:
    """The server and id of each battle whose time is up, or whose phase is yet to be announced."""
    waiting = or_(~battles.c.announced, and_(battles.c.announced, battles.c.deadline <= now))
    query = select(battles.c.guild_id, battles.c.id).where(waiting, shards.hold(battles.c.guild_id))
    return [(row.guild_id, row.id) for row in connection.execute(query)]


@reads
def rating(connection: Connection, guild_id: int, user_id: int) -> Rating | None:
    return _rating(connection, guild_id, user_id)


@reads
def best_rated(connection: Connection, guild_id: int, offset: int, limit: int) -> list[tuple[str, Rating]]:
    query = (
        select(writers.c.name, *ratings.c[Rating._fields])
        .join_from(ratings, writers, and_(*(ratings.c[key] == writers.c[key] for key in ("guild_id", "user_id"))))
        .where(ratings.c.guild_id == guild_id)
        .order_by(ratings.c.mu.desc(), ratings.c.user_id)
    )
    return [(name, Rating(*rest)) for name, *rest in connection.execute(query.offset(offset).limit(limit))]


def withdraw(connection: Connection, guild_id: int, user_id: int) -> None:
    """Before a person's rows are erased: call off their open battle, and drop the topics that they wrote."""
    theirs = select(contestants.c.battle_id, contestants.c.side).filter_by(guild_id=guild_id, user_id=user_id)
    for battle_id, side in list(connection.execute(theirs)):
        battle = _load(connection, guild_id, battle_id)
        if battle.phase != "over":
            battle = battle.enter("over", "withdrawn")
        _save(connection, battle._replace(topic=battle.topic if side else None))


def _check_free(connection: Connection, guild_id: int, user_ids: list[int]) -> None:
    fighting = select(contestants.c.name).join(battles).where(battles.c.guild_id == guild_id, battles.c.phase != "over")
    if name := connection.scalar(fighting.where(contestants.c.user_id.in_(user_ids)).limit(1)):
        raise Refusal(f"{name} is already in a battle here; try again when it ends.")


def _load(connection: Connection, guild_id: int, battle_id: int) -> Battle:
    row = connection.execute(select(battles).filter_by(id=battle_id, guild_id=guild_id)).first()
    if row is None:
        raise Refusal("This battle is over.")
    sides = select(*contestants.c[Contestant._fields]).filter_by(battle_id=battle_id).order_by(contestants.c.side)
    both = tuple(Contestant(*side) for side in connection.execute(sides))
    count = select(votes.c.side, func.count().label("votes")).filter_by(battle_id=battle_id).group_by(votes.c.side)
    tally = {counted.side: counted.votes for counted in connection.execute(count)}
    return Battle(**row._asdict(), contestants=both, tally=(tally.get(0, 0), tally.get(1, 0)))


def _save(connection: Connection, battle: Battle) -> None:
    upsert(connection, battles, [{column.name: getattr(battle, column.name) for column in battles.c}])
    keys: dict[str, Any] = {"battle_id": battle.id, "guild_id": battle.guild_id}
    upsert(connection, contestants, [keys | one._asdict() for one in battle.contestants])


def _rating(connection: Connection, guild_id: int, user_id: int) -> Rating | None:
    query = select(*ratings.c[Rating._fields]).filter_by(guild_id=guild_id, user_id=user_id)
    row = connection.execute(query).first()
    return Rating(*row) if row else None


def _rate(connection: Connection, battle: Battle) -> None:
    before = [_rating(connection, battle.guild_id, one.user_id) or Rating() for one in battle.contestants]
    rows = [
        {"guild_id": battle.guild_id, "user_id": one.user_id, **after._asdict()}
        for one, after in zip(battle.contestants, rules.rate(before, battle.tally), strict=True)
    ]
    upsert(connection, ratings, rows)
