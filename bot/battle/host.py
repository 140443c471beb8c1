"""Moving battles along. A phase is stored first and announced second, so a restart just picks up what is left."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import discord

from bot.battle import rules, wording
from bot.battle.rules import Battle
from bot.chat import cards
from bot.chat.call import now, permissions_in
from bot.chat.errors import DELIVERY_FAILURES, summarise
from bot.chat.reply import Reply, Upload
from bot.render.discord_masking import Masking
from bot.render.discord_text import plain
from bot.store import battles
from bot.store.database import StoreUnavailable
from bot.workers import analysing
from bot.workers.analysing import Page, Sheet
from bot.workers.pool import Busy
from bot.workers.process import WorkerBug, WorkerLost
from engine.limits import Refusal

if TYPE_CHECKING:
    from bot.client import Barsmith

log = logging.getLogger(__name__)

MOST_PAGES = 5  # for each side, as a message holds ten files


class Host:
    def __init__(self, bot: "Barsmith") -> None:
        self._bot = bot
        self._database = bot.database
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def attend_all(self) -> None:
        for guild_id, battle_id in await battles.needing_attention(self._database, self._bot.own_shards, now()):
            await self.attend(guild_id, battle_id)

    async def attend(self, guild_id: int, battle_id: int) -> None:
        """End a battle whose time is up, and announce its phase if that is still to do. What fails is tried later."""
        async with self._locks.setdefault(battle_id, asyncio.Lock()):
            try:
                battle = await battles.move(self._database, guild_id, battle_id, partial(rules.run_out, now=now()))
                if not battle.announced:
                    await self._announce(battle)
            except (*DELIVERY_FAILURES, StoreUnavailable, WorkerLost, Busy) as failure:
                log.warning("Battle %d will be announced later: %s", battle_id, summarise(failure))

    async def _announce(self, battle: Battle) -> None:
        channel = self._bot.get_partial_messageable(battle.channel_id, guild_id=battle.guild_id)
        deadline = battle.deadline_from(now())
        try:
            for number, reply in enumerate(await self._messages(battle, deadline or 0)):
                # Discord drops a repeat of a recent nonce, so a retry does not post twice.
                sent = await channel.send(**reply.to_send(), nonce=f"{battle.id}{battle.phase[0]}{number}")
        except (discord.HTTPException, Refusal, WorkerBug) as failure:
            if _may_pass(failure):
                raise
            log.warning("Battle %d is off, as it cannot be announced: %s", battle.id, summarise(failure))
            changes = battle.enter("over", battle.ending or "withdrawn")._replace(announced=True)
        else:
            changes = battle._replace(announced=True, deadline=deadline, message_id=sent.id)

        def record(current: Battle) -> Battle:
            if current.phase != battle.phase:
                return current._replace(message_id=changes.message_id)
            return changes._replace(contestants=current.contestants, topic=current.topic)

        await battles.move(self._database, battle.guild_id, battle.id, record)
        if battle.message_id:
            with suppress(*DELIVERY_FAILURES):  # its buttons refuse a late click anyway
                await channel.get_partial_message(battle.message_id).edit(view=None)

    async def _messages(self, battle: Battle, deadline: int) -> list[Reply]:
        if battle.phase == "voting":
            return await self._reveal(battle, deadline)
        if battle.phase == "over":
            return [Reply(await self._result(battle))]
        text, buttons = wording.opening(battle, deadline)
        return [Reply(text, controls=buttons)]

    async def _reveal(self, battle: Battle, deadline: int) -> list[Reply]:
        settings = self._bot.servers.get(battle.guild_id)
        as_picture = permissions_in(self._bot.get_channel(battle.channel_id)).attach_files
        uploads: list[Upload] = []
        texts, figures = [], []
        for one in battle.contestants:
            sheet = Sheet(one.lyrics or "", one.name, settings.taught, Masking(settings.mask_slurs, settings.blocked))
            pages = await self._pages(sheet, as_picture)
            figures.append(pages[0].figures)
            for page in pages:
                uploads += cards.picture_of(page, f"side{one.side + 1}-page{page.number + 1}")
                texts += [] if as_picture else [Reply(f"**{plain(one.name)}**\n{page.text}")]
        text, buttons = wording.ballot(battle, deadline, figures)
        return [*texts, Reply(text, uploads, buttons)]

    async def _pages(self, sheet: Sheet, as_picture: bool) -> list[Page]:
        pages: list[Page] = []
        while not pages or len(pages) < min(pages[0].pages, MOST_PAGES):
            pages.append(await self._bot.crew.analysts.run(analysing.render, sheet, len(pages), as_picture))
        return pages

    async def _result(self, battle: Battle) -> str:
        figures, ratings = [], []
        for one in battle.contestants if battle.ending == "voted" else ():
            figures.append((await self._bot.crew.analysts.run(analysing.measure, one.lyrics or ""))[0])
            ratings.append(await battles.rating(self._database, battle.guild_id, one.user_id) if battle.rated else None)
        return wording.result(battle, figures, ratings)


def _may_pass(failure: Exception) -> bool:
    if isinstance(failure, discord.HTTPException):
        return failure.status >= 500 or failure.status == 429
    return isinstance(failure, Busy)
