import itertools
import random

from sqlalchemy import select

from bot.battle.rules import Battle, Contestant
from bot.ranking import Figures, period_at
from bot.store import battles, copies, schema, servers, standings, submissions
from bot.store.standings import Board
from bot.store.submissions import Writer

GUILD, OTHER_GUILD = 7 << 50, (7 << 50) + (1 << 22)
NOW = 1_800_000_000  # Friday 15 January 2027
DAY = 24 * 3600
VERSION = "1"

ids = itertools.count(1 << 60)


def hashes(seed, count=100):
    generator = random.Random(seed)
    return [generator.getrandbits(63) - 2**62 for _ in range(count)]


async def post(
    database, user, density=0.3, *, guild=GUILD, at=NOW, runs=None, flaw=None, version=VERSION, lyrics="bars"
):
    entry_id = next(ids)
    figures = Figures(version, density, flaw, {"rhyme_density": density}, frozenset(runs or hashes(entry_id)))
    return await submissions.submit(database, entry_id, Writer(guild, user, f"name{user}"), lyrics, figures, at)


async def board(database, span="all", *, guild=GUILD, at=NOW, version=VERSION):
    rows, _ = await standings.read_page(database, Board(guild, period_at(span, at).key, version), 0)
    return [(row.user_id, round(row.points)) for row in rows]


async def open_vote(database, first, second, guild=GUILD):
    sides = tuple(Contestant(side, user, f"name{user}", f"verse{user}") for side, user in enumerate((first, second)))
    battle = Battle(next(ids), guild, 5, f"topic{first}", 30, True, sides, "voting", NOW + 60, True)
    await battles.start(database, battle)
    return battle


async def fill(database):
    """Put a row in every table. Users 1 and 2 are in two servers, and user 3 has only voted."""
    for guild in (GUILD, OTHER_GUILD):
        for user in (1, 2):
            await post(database, user, user / 10, guild=guild, lyrics=f"lyrics{user} “café” 🎤")
        battle = await open_vote(database, 1, 2, guild)
        await battles.vote(database, guild, battle.id, 3, 0, NOW)
        await battles.move(database, guild, battle.id, lambda it: it.enter("over", "voted")._replace(announced=True))
        await servers.Servers(database).change(guild, lambda it: it._replace(prefix="?", taught={"zay": "Z EY1"}))
    await copies.remember_bot_verse(database, frozenset(hashes("bot")))


async def dump(database):
    async with database.connect() as connection:
        return {
            table.name: [row._asdict() for row in await connection.execute(select(table).order_by(*table.primary_key))]
            for table in schema.metadata.sorted_tables
            if table is not schema.notes
        }
