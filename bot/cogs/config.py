"""!config: a server's own settings."""

import re
from collections.abc import Callable
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.call import Context
from bot.chat.feature import Feature, group, server_only, subcommand
from bot.render.discord_text import clip, plain, quoted
from bot.settings import PREFIX_PATTERN
from bot.store.servers import ServerSettings
from engine.limits import MAX_WORD_LETTERS, Refusal

MOST_CHANNELS = 25
MOST_BLOCKED = 500

Channel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | discord.Thread


class Config(Feature):
    async def cog_check(self, ctx: commands.Context[Any]) -> bool:
        assert isinstance(ctx, Context)
        if ctx.call.guild_id is None or not ctx.call.user_permissions.manage_guild:
            raise commands.CommandInvokeError(
                Refusal("Only a member with Manage Server can see or change my settings.")
            )
        return True

    @group(fallback="show", usage="config prefix ?", case_insensitive=True, extras={"anywhere": True})
    @server_only
    @app_commands.default_permissions(manage_guild=True)
    async def config(self, ctx: Context) -> None:
        """See or change this server's settings."""
        await ctx.call.acknowledge(private=True)
        await self._show(ctx, "**Settings**")

    @subcommand(config, usage="config prefix ?")
    @app_commands.describe(prefix="Up to five characters")
    async def prefix(self, ctx: Context, *, prefix: str) -> None:
        """Change what typed commands start with."""
        if not re.fullmatch(PREFIX_PATTERN, prefix) or not prefix.isprintable():
            raise Refusal("A prefix is one to five characters, without spaces, backticks, slashes, @, # or <.")
        await self._change(ctx, lambda settings: settings._replace(prefix=prefix))

    @subcommand(config, usage="config allow #bars")
    @app_commands.describe(channel="The channel, with its threads")
    async def allow(self, ctx: Context, *, channel: Channel) -> None:
        """Keep me to chosen channels, and add this one to them."""
        if len(ctx.call.settings.channels | {channel.id}) > MOST_CHANNELS:
            raise Refusal(f"You can list at most {MOST_CHANNELS} channels; disallow one first.")
        await self._change(ctx, lambda settings: settings._replace(channels=settings.channels | {channel.id}))

    @subcommand(config, usage="config disallow #general")
    @app_commands.describe(channel="A channel on the list")
    async def disallow(self, ctx: Context, *, channel: Channel) -> None:
        """Take a channel off the list of allowed ones."""
        if channel.id not in ctx.call.settings.channels:
            raise Refusal("That channel is not on the list; use config allow to name the ones I may answer in.")
        await self._change(ctx, lambda settings: settings._replace(channels=settings.channels - {channel.id}))

    @subcommand(config)
    async def everywhere(self, ctx: Context) -> None:
        """Let me answer in every channel again."""
        await self._change(ctx, lambda settings: settings._replace(channels=frozenset()))

    @subcommand(config, usage="config profanity on")
    @app_commands.describe(allowed="Whether I may swear")
    async def profanity(self, ctx: Context, allowed: bool) -> None:
        """Allow or forbid profanity in my verses and suggestions."""
        await self._change(ctx, lambda settings: settings._replace(profanity=allowed))

    @subcommand(config, usage="config slurs mask")
    @app_commands.describe(choice="I never write slurs myself, either way")
    async def slurs(self, ctx: Context, choice: Literal["mask", "show"]) -> None:
        """Mask or show slurs in members' bars on public cards."""
        await self._change(ctx, lambda settings: settings._replace(mask_slurs=choice == "mask"))

    @subcommand(config, usage="config block word another")
    @app_commands.describe(words="Words, with spaces or commas between them")
    async def block(self, ctx: Context, *, words: str) -> None:
        """Mask words on cards, and keep them out of my verses."""
        added = _words_in(words)
        if len(ctx.call.settings.blocked | added) > MOST_BLOCKED:
            raise Refusal(f"A server can block at most {MOST_BLOCKED} words; unblock some first.")
        await self._change(ctx, lambda settings: settings._replace(blocked=settings.blocked | added))

    @subcommand(config, usage="config unblock word")
    @app_commands.describe(words="Words, with spaces or commas between them")
    async def unblock(self, ctx: Context, *, words: str) -> None:
        """Take words off the blocked list."""
        removed = _words_in(words)
        await self._change(ctx, lambda settings: settings._replace(blocked=settings.blocked - removed))

    async def _change(self, ctx: Context, edit: Callable[[ServerSettings], ServerSettings]) -> None:
        await ctx.call.acknowledge(private=True)
        await self.bot.servers.change(ctx.call.require_server(), edit)
        await self._show(ctx, "**Settings saved**")

    async def _show(self, ctx: Context, heading: str) -> None:
        call, settings = ctx.call, ctx.call.settings
        blocked = plain(", ".join(sorted(settings.blocked))) or "none"
        if settings.blocked and not call.private:
            blocked = f"{len(settings.blocked)}, which /config show lists privately"
        lines = [
            heading,
            f"Prefix: {quoted(self.bot.prefixes_in(call.guild_id)[-1])}",
            "Channels: " + (" ".join(f"<#{channel}>" for channel in sorted(settings.channels)) or "all"),
            f"Profanity in my verses: {'on' if settings.profanity else 'off'}",
            f"Slurs on public cards: {'masked' if settings.mask_slurs else 'shown'}",
            f"Blocked words: {clip(blocked, 700)}",
            f"Taught words: {clip(plain(', '.join(sorted(settings.taught))), 300) or 'none'}",
            "-# Change them with config prefix, allow, disallow, everywhere, profanity, slurs, block or unblock.",
        ]
        await call.show("\n".join(lines))


def _words_in(text: str) -> frozenset[str]:
    words = frozenset(text.lower().replace("’", "'").replace(",", " ").split())
    if not words or not all(re.fullmatch(rf"[\w'-]{{1,{MAX_WORD_LETTERS}}}", word) for word in words):
        raise Refusal(f"Give plain words of up to {MAX_WORD_LETTERS} letters, with spaces or commas between them.")
    return words
