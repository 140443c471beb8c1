"""One request and its answer, whether it came as a message, a slash command, a menu entry, a button or a form."""

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from bot.chat.reply import Reply
from bot.render.discord_masking import Masking
from bot.render.discord_text import clip, one_line
from bot.store.servers import ServerSettings
from engine.limits import Refusal

if TYPE_CHECKING:
    from bot.client import Barsmith

UNKNOWN_MESSAGE = 10008
NAME_LIMIT = 32


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


def name_of(user: discord.abc.User) -> str:
    return clip(one_line(user.display_name).strip(), NAME_LIMIT) or "someone"


def permissions_in(channel: object) -> discord.Permissions:
    """The bot's own. Where they cannot be known, everything is assumed and Discord has the last word."""
    if isinstance(channel, discord.Thread) and channel.parent:
        permissions = channel.permissions_for(channel.guild.me)
        permissions.send_messages = permissions.send_messages_in_threads
        return permissions
    if isinstance(channel, discord.abc.GuildChannel):
        return channel.permissions_for(channel.guild.me)
    return discord.Permissions.all()


class Call:
    """Unlike `Context.send`, this never turns a private answer into a public one when an interaction expires."""

    def __init__(self, bot: "Barsmith", origin: discord.Message | discord.Interaction) -> None:
        self.bot = bot
        self.id = origin.id
        self.channel = origin.channel
        self.message = origin if isinstance(origin, discord.Message) else origin.message  # typed, or clicked on
        self.interaction = None if isinstance(origin, discord.Message) else origin
        self.user = origin.author if isinstance(origin, discord.Message) else origin.user
        # Through a user install the bot is called in servers that it has not joined. It keeps nothing for those.
        self.guild_id = origin.guild.id if origin.guild and bot.get_guild(origin.guild.id) else None
        self.permissions = permissions_in(self.channel)
        if self.interaction and self.interaction.app_permissions.value:
            self.permissions = self.interaction.app_permissions
        self.private = False
        self._in_place = False
        self._sent: discord.Message | discord.WebhookMessage | None = None
        self._showing = asyncio.Lock()

    @property
    def settings(self) -> ServerSettings:
        return self.bot.servers.get(self.guild_id)

    @property
    def masking(self) -> Masking:
        """What to hide of members' words when showing them here."""
        with_bot = self.interaction.context.dm_channel if self.interaction else not self.guild_id
        return Masking() if with_bot else Masking(self.settings.mask_slurs, self.settings.blocked)

    @property
    def user_permissions(self) -> discord.Permissions:
        if self.interaction:
            return self.interaction.permissions
        if isinstance(self.user, discord.Member) and isinstance(
            self.channel, discord.abc.GuildChannel | discord.Thread
        ):
            return self.channel.permissions_for(self.user)
        return discord.Permissions.none()

    @property
    def is_moderator(self) -> bool:
        return self.user_permissions.manage_messages or self.user_permissions.manage_guild

    def require_server(self) -> int:
        if self.guild_id is None:
            raise Refusal("That works only in a server that has added me.")
        return self.guild_id

    def require_moderator(self, deed: str) -> int:
        guild_id = self.require_server()
        if not self.is_moderator:
            raise Refusal(f"Only a moderator (Manage Messages or Manage Server) can {deed}.")
        return guild_id

    async def acknowledge(self, *, private: bool = False) -> None:
        """Meet an interaction's three-second deadline, before any work. The answer will be a new message."""
        if self.interaction and not self.interaction.response.is_done():
            self.private = private
            await self.interaction.response.defer(ephemeral=private, thinking=True)

    async def acknowledge_in_place(self) -> None:
        """Like `acknowledge`, but the answer will replace the message that was clicked."""
        assert self.interaction and self.message
        self._in_place = True
        self.private = self.message.flags.ephemeral
        await self.interaction.response.defer()

    async def acknowledge_turn(self, owner_id: str) -> None:
        """For a page turn: its owner's message changes, and anyone else gets a copy of their own."""
        if self.message and (self.message.flags.ephemeral or owner_id == str(self.user.id)):
            await self.acknowledge_in_place()
        else:
            await self.acknowledge(private=True)

    async def open_form(self, form: discord.ui.Modal) -> None:
        assert self.interaction
        await self.interaction.response.send_modal(form)

    async def show(self, reply: Reply | str) -> discord.Message | None:
        """Send the answer, or replace it if there is one already."""
        reply = Reply(reply) if isinstance(reply, str) else reply
        async with self._showing:
            try:
                if self._sent:
                    return await self._sent.edit(**reply.to_edit())
                if self.interaction and self.interaction.response.is_done():
                    return await self.interaction.edit_original_response(**reply.to_edit())
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
            self._sent = await self.add(reply)
            return self._sent

    async def add(self, reply: Reply) -> discord.Message | None:
        """Send a further message, as private as the answer."""
        if self.interaction is None:
            assert self.message
            arguments = reply.to_send()
            if self.permissions.read_message_history:
                arguments["reference"] = self.message.to_reference(fail_if_not_exists=False)
            return await self.message.channel.send(**arguments)
        if self.interaction.response.is_done():
            return await self.interaction.followup.send(**reply.to_send(), ephemeral=self.private, wait=True)
        await self.interaction.response.send_message(**reply.to_send(), ephemeral=self.private)
        return None

    async def apologise(self, sentence: str) -> None:
        """Say why there is no answer: privately where that is still possible, and never over a clicked message."""
        if self.interaction and (self._in_place or not self.interaction.response.is_done()):
            self.private = True
            await self.add(Reply(sentence))
        else:
            await self.show(sentence)


class Context(commands.Context["Barsmith"]):
    @cached_property
    def call(self) -> Call:
        return Call(self.bot, self.interaction or self.message)
