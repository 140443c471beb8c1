import asyncio

import pytest

from bot.battle import rules
from bot.store import battles
from bot.store.database import Shards
from engine.limits import Refusal
from tests.bot.store.helpers import GUILD, NOW, OTHER_GUILD, open_vote


async def finish(database, battle):
    return await battles.move(database, GUILD, battle.id, lambda it: rules.run_out(it, NOW + 60))


async def test_simultaneous_and_repeated_votes_count_once_each(database):
    battle = await open_vote(database, 1, 2)
    ballots = [(voter, voter % 3 == 0) for voter in range(10, 40)] * 2
    await asyncio.gather(*(battles.vote(database, GUILD, battle.id, voter, int(side), NOW) for voter, side in ballots))
    assert (await finish(database, battle)).tally == (20, 10)


async def test_a_battle_ended_twice_at_once_is_rated_once(database):
    battle = await open_vote(database, 1, 2)
    await battles.vote(database, GUILD, battle.id, 3, 1, NOW)
    await asyncio.gather(finish(database, battle), finish(database, battle))
    (winner, high), (loser, low) = await battles.best_rated(database, GUILD, 0, 10)
    assert (winner, high.wins, high.losses, loser, low.wins, low.losses) == ("name2", 1, 0, "name1", 0, 1)
    assert high.mu > rules.Rating().mu > low.mu


@pytest.mark.parametrize(
    ("guild", "voter", "at", "why"),
    [(GUILD, 1, NOW, "Contestants"), (GUILD, 3, NOW + 60, "Time is up"), (OTHER_GUILD, 3, NOW, "over")],
)
async def test_refused_votes(database, guild, voter, at, why):
    battle = await open_vote(database, 1, 2)
    with pytest.raises(Refusal, match=why):
        await battles.vote(database, guild, battle.id, voter, 0, at)


async def test_one_battle_at_a_time_even_when_two_challenges_race(database):
    outcomes = await asyncio.gather(open_vote(database, 1, 2), open_vote(database, 3, 2), return_exceptions=True)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Battle", "Refusal"]


async def test_a_battle_needs_attention_from_its_own_shard_once_due(database):
    battle = await open_vote(database, 1, 2)
    assert await battles.needing_attention(database, Shards(), NOW) == []
    assert await battles.needing_attention(database, Shards(2, (1,)), NOW + 60) == []
    assert await battles.needing_attention(database, Shards(2, (0,)), NOW + 60) == [(GUILD, battle.id)]
