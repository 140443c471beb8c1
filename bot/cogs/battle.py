"""!battle, and its buttons."""

import random
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle import rules, wording
from bot.battle.host import Host
from bot.battle.rules import DEFAULT_MINUTES, MAX_BATTLE_BARS, Battle, Contestant
from bot.chat import controls, verses
from bot.chat.call import Call, Context, name_of, now, permissions_in
from bot.chat.controls import handles
from bot.chat.feature import Feature, command, server_only
from bot.chat.inputs import storable
from bot.chat.progress import Progress
from bot.chat.reply import Reply
from bot.render.discord_text import plain
from bot.store import battles
from bot.store.database import StoreUnavailable
from bot.workers import analysing
from engine.generator.verse import VerseRequest
from engine.limits import Refusal

TICK_SECONDS = 15
MINUTES = range(2, 24 * 60 + 1)
BOT_TOPICS = ("money", "the city", "ambition", "loyalty", "winter", "the night", "fame", "home")


class BattleOptions(commands.FlagConverter, case_insensitive=True):
    topic: str | None = commands.flag(positional=True, default=None, description="What both must write about")
    minutes: int = commands.flag(default=DEFAULT_MINUTES, description="Time to write, and again to vote")


class Battles(Feature):
    async def cog_load(self) -> None:
        self.host = Host(self.bot)
        self.every(TICK_SECONDS, self.host.attend_all)

    @command(usage="battle @rival money")
    @server_only
    @app_commands.describe(rival="Whom to challenge. It can be me")
    async def battle(self, ctx: Context, rival: discord.Member, *, options: BattleOptions) -> None:
        """Challenge a member, or me, and let the server vote."""
        call, against_bot = ctx.call, rival == self.bot.user
        guild_id = call.require_server()
        if rival == call.user or (rival.bot and not against_bot):
            raise Refusal("Challenge another member, or me.")
        if options.minutes not in MINUTES:
            raise Refusal(f"Give from {MINUTES[0]} to {MINUTES[-1]} minutes.")
        if not permissions_in(call.channel).send_messages:
            raise Refusal("I need the Send Messages permission here to host a battle.")
        topic = verses.checked_topic(call, options.topic or "") or None
        await call.acknowledge()
        sides = (Contestant(0, call.user.id, name_of(call.user)), Contestant(1, rival.id, name_of(rival)))
        battle = Battle(call.id, guild_id, ctx.channel.id, topic, options.minutes, not against_bot, sides)
        if against_bot:
            battle = await self._with_bot_verse(call, battle)
        deadline = battle.deadline_from(now()) or 0
        await battles.start(self.database, battle._replace(announced=True, deadline=deadline))
        text, buttons = wording.opening(battle, deadline)
        if sent := await call.show(Reply(text, controls=buttons)):
            with suppress(StoreUnavailable):  # the id serves only to take the buttons off later
                await battles.move(
                    self.database, guild_id, battle.id, lambda it: it._replace(message_id=it.message_id or sent.id)
                )

    @handles("accept")
    async def accept(self, call: Call, battle_id: str) -> None:
        await self._answer(call, int(battle_id), rules.accept)

    @handles("decline")
    async def decline(self, call: Call, battle_id: str) -> None:
        await self._answer(call, int(battle_id), rules.decline)

    @handles("write")
    async def open_form(self, call: Call, battle_id: str) -> None:
        battle = await battles.fetch(self.database, call.require_server(), int(battle_id))
        draft = rules.check_may_write(battle, call.user.id, now()).lyrics
        await call.open_form(controls.bars_form("Your battle verse", "handin", battle_id, draft=draft))

    @handles("handin")
    async def hand_in(self, call: Call, battle_id: str, bars: str) -> None:
        arrived, lyrics = now(), storable(bars)
        await call.acknowledge(private=True)
        battle = await battles.fetch(self.database, call.require_server(), int(battle_id))
        figures, count = await self.analysts.run(analysing.measure, lyrics)
        if count > MAX_BATTLE_BARS:
            raise Refusal(f"A battle verse is at most {MAX_BATTLE_BARS} bars, and that is {count}; cut it down.")
        battle = await battles.hand_in(self.database, battle, call.user.id, lyrics, figures.fingerprint, arrived)
        waiting = " You can replace it until your rival's is in too." if battle.phase == "writing" else ""
        await call.show(f"Your verse is in.{waiting}")
        await self.host.attend(battle.guild_id, battle.id)

    @handles("vote")
    async def vote(self, call: Call, battle_id: str, side: str) -> None:
        await call.acknowledge(private=True)
        choice = await battles.vote(
            self.database, call.require_server(), int(battle_id), call.user.id, int(side), now()
        )
        await call.show(f"Your one vote is for **{plain(choice.name)}**. You can change it until the vote ends.")

    async def _answer(self, call: Call, battle_id: int, move: Callable[[Battle, int, int], Battle]) -> None:
        guild_id, arrived = call.require_server(), now()
        await call.acknowledge_in_place()
        await battles.move(self.database, guild_id, battle_id, lambda battle: move(battle, call.user.id, arrived))
        await self.host.attend(guild_id, battle_id)

    async def _with_bot_verse(self, call: Call, battle: Battle) -> Battle:
        """The bot accepts at once, and writes before it can see the other verse."""
        await battles.check_free(self.database, battle.guild_id, [call.user.id])
        topic = battle.topic or random.choice(BOT_TOPICS)
        progress = Progress(call, "**Challenge accepted.** I'll write mine first.", show_bars=False)
        lyrics = "\n".join((await verses.commission(call, VerseRequest(topic, voice="battle"), progress)).bars)
        figures, _ = await self.analysts.run(analysing.measure, lyrics)
        await verses.remember(call, figures.fingerprint)
        challenger, bot = battle.contestants
        return battle._replace(topic=topic, contestants=(challenger, bot._replace(lyrics=lyrics))).enter("writing")
