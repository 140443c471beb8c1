"""The Discord client: it loads the cogs and routes every event to them through the gate."""

import hashlib
import json
import logging
import re
import sys
import time
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import controls, errors
from bot.chat.call import Call, Context
from bot.chat.gate import Gate
from bot.cogs.battle import Battles
from bot.cogs.compare import Compare
from bot.cogs.config import Config
from bot.cogs.entries import Entries
from bot.cogs.help import Help
from bot.cogs.privacy import Privacy
from bot.cogs.rhymes import Rhymes
from bot.cogs.upkeep import Upkeep
from bot.cogs.verse import Verses
from bot.cogs.words import Words
from bot.settings import Settings
from bot.store import notes
from bot.store.database import Database, Shards
from bot.store.servers import Servers
from bot.workers.crew import Crew
from bot.workers.process import describe_bug
from engine.limits import Refusal

log = logging.getLogger(__name__)

COGS = (Rhymes, Verses, Compare, Words, Battles, Entries, Privacy, Config, Help, Upkeep)


class Tree(app_commands.CommandTree["Barsmith"]):
    async def interaction_check(self, interaction: discord.Interaction["Barsmith"]) -> bool:
        return self.client.gate.is_first_sight(interaction.id)

    async def on_error(self, interaction: discord.Interaction["Barsmith"], error: app_commands.AppCommandError) -> None:
        await errors.report(Call(self.client, interaction), error)


class Barsmith(commands.AutoShardedBot):
    def __init__(self, settings: Settings, database: Database, crew: Crew, *, message_content: bool = True) -> None:
        sharding: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            lambda _bot, message: self.prefixes_in(message.guild.id if message.guild else None),
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            case_insensitive=True,
            strip_after_prefix=True,
            help_command=None,
            tree_cls=Tree,
            **sharding,
        )
        self.settings = settings
        self.database = database
        self.crew = crew
        self.own_shards = Shards(settings.shard_count, settings.shard_ids)
        self.servers = Servers(database)
        self.gate = Gate(settings.rate_limit)
        self.refiguring = False  # stored figures are being brought up to a new detector
        self.handlers: dict[str, controls.Handler] = {}

    def prefixes_in(self, guild_id: int | None) -> list[str]:
        assert self.user
        return [f"<@{self.user.id}>", f"<@!{self.user.id}>", self.servers.get(guild_id).prefix or self.settings.prefix]

    def usable_prefix(self, guild_id: int | None) -> str:
        """The one to show in examples."""
        return self.prefixes_in(guild_id)[-1] if self.intents.message_content else "/"

    async def setup_hook(self) -> None:
        await self.servers.load(self.own_shards)
        self.add_check(self._admit, call_once=True)
        for cog in (make(self) for make in COGS):
            await self.add_cog(cog)
            self.handlers |= controls.handlers_in(cog)
        if 0 in (self.settings.shard_ids or [0]):
            await self._sync_commands()

    async def get_context(self, origin: discord.Message | discord.Interaction, /, *, cls: Any = Context) -> Any:
        return await super().get_context(origin, cls=cls)

    async def on_message(self, message: discord.Message, /) -> None:
        if message.author.bot:
            return
        ctx: Context = await self.get_context(message)
        if ctx.prefix and not ctx.command:
            self._guess_command(ctx)
        if ctx.command and self.gate.is_first_sight(message.id):
            started = time.perf_counter()
            await self.invoke(ctx)
            log.debug("Request %d: %s took %.0f ms", message.id, ctx.command, 1000 * (time.perf_counter() - started))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        if "custom_id" not in data or not self.gate.is_first_sight(interaction.id):
            return
        call = Call(self, interaction)
        async with errors.reporting(call):
            action, *arguments = data["custom_id"].split(controls.SEPARATOR)
            if action not in self.handlers:
                raise Refusal("That button no longer works; run the command again.")
            await self.gate.admit(call, anywhere=True, click=True)
            await self.handlers[action](call, *arguments, *controls.entered_values(data))

    async def on_command_error(self, ctx: commands.Context[Any], error: commands.CommandError, /) -> None:
        assert isinstance(ctx, Context)
        self.gate.hold()
        usage = ctx.command.usage if ctx.command else None
        await errors.report(ctx.call, error, usage and self.usable_prefix(ctx.call.guild_id) + usage)

    async def on_error(self, event_method: str, /, *_arguments: Any, **_options: Any) -> None:
        if error := sys.exception():
            log.error("%s failed: %s", event_method, describe_bug(error))

    async def _admit(self, ctx: Context) -> bool:
        anywhere = bool(ctx.command and (ctx.command.root_parent or ctx.command).extras.get("anywhere"))
        try:
            await self.gate.admit(ctx.call, anywhere=anywhere)
        except Refusal as refusal:
            raise commands.CommandInvokeError(refusal) from None  # a check may raise only discord.py's own errors
        return True

    def _guess_command(self, ctx: Context) -> None:
        """A bare mention asks for help, and a code fence may touch a command's name."""
        if not ctx.invoked_with and (ctx.prefix or "").startswith("<@"):
            ctx.command = self.get_command("help")
        elif name := re.match(r"[A-Za-z]+(?=`)", ctx.invoked_with or ""):
            ctx.command = self.get_command(name[0])
            ctx.view.index = ctx.view.previous + name.end()

    async def _sync_commands(self) -> None:
        """Register the slash commands, only if they have changed: Discord rations that."""
        definitions = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True)
        digest = hashlib.sha256(definitions.encode()).hexdigest()
        key = f"commands {self.application_id}"
        if await notes.recall(self.database, key) != digest:
            try:
                await self.tree.sync()
            except discord.HTTPException as failure:
                log.error("Slash commands will be registered at the next start: %s", errors.summarise(failure))
            else:
                await notes.note(self.database, key, digest)
