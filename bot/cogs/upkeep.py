"""Background work: re-scoring after a detector change, and erasing servers that removed the bot."""

import logging

import discord
from discord.ext import commands

from bot.chat.call import now
from bot.chat.feature import Feature
from bot.ranking import Figures
from bot.store import erasure, servers, submissions
from bot.workers import analysing
from bot.workers.pool import Busy
from bot.workers.process import WorkerBug, WorkerLost
from engine.limits import Refusal

log = logging.getLogger(__name__)

KEPT_SECONDS = 30 * 24 * 3600
BATCH_ENTRIES = 100


class Upkeep(Feature):
    async def cog_load(self) -> None:
        self._troublesome: set[int] = set()
        self.every(60, self.refigure)
        self.every(3600, self.sweep)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.set_left(self.database, [guild.id], None)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await servers.set_left(self.database, [guild.id], now())

    async def sweep(self) -> None:
        """Catch up on joins and removals missed while offline, then erase what is due."""
        known = await servers.departures(self.database, self.bot.own_shards)
        present = {guild.id for guild in self.bot.guilds}  # includes those in an outage
        absent = {guild_id: left_at for guild_id, left_at in known.items() if guild_id not in present}
        await servers.set_left(self.database, [one for one in present if known.get(one, 0) is not None], None)
        await servers.set_left(self.database, [one for one, left_at in absent.items() if left_at is None], now())
        for guild_id, left_at in absent.items():
            if left_at is not None and now() - left_at >= KEPT_SECONDS:
                await erasure.erase_server(self.database, guild_id)
                self.bot.servers.drop(guild_id)
                log.info("Erased the data of server %d.", guild_id)
        await erasure.scrub(self.database)

    async def refigure(self) -> None:
        """One entry at a time, so members' requests come first. Each is committed, so a restart loses nothing."""
        while batch := await submissions.outdated(self.database, self.version, self.bot.own_shards, BATCH_ENTRIES):
            self.bot.refiguring = True
            for entry in batch:
                if (figures := await self._measure(entry)) is None:
                    return
                await submissions.refigure(self.database, entry, figures)
        self.bot.refiguring = False

    async def _measure(self, entry: submissions.Entry) -> Figures | None:
        """None means try later. An entry that fails twice is set aside, so that it cannot hold up the rest."""
        try:
            return (await self.analysts.run(analysing.measure, entry.lyrics))[0]
        except Busy:
            return None
        except Refusal as refusal:
            flaw = str(refusal)
        except (WorkerLost, WorkerBug) as error:
            log.error("Entry %d could not be re-scored: %s", entry.id, error)
            if entry.id not in self._troublesome:
                self._troublesome.add(entry.id)
                return None
            flaw = "I could not analyse these bars again after an upgrade."
        return Figures(self.version, 0.0, flaw, {}, frozenset())
