"""A simulated server with the bot in it."""

import discord

from tests.bot.store.helpers import dump

FORMS = ("prefix", "mention", "slash")


def labels(message):
    return [getattr(item, "label", None) for item in _controls(message)]


def menu_values(message):
    return [option.value for option in _controls(message)[0].options]


def _controls(message):
    return [item for row in getattr(message, "message", message).components for item in row.children]


def files(message):
    return [attachment.filename for attachment in message.attachments]


class Scene:
    def __init__(self, env, build):
        self.env, self._build = env, build
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("bars")
        self.ana, self.ben, self.cy = (self.join(name) for name in ("ana", "ben", "cy"))
        self.moderator = self.join("moderator", manage_messages=True)
        self.admin = self.join("admin", manage_guild=True)

    def join(self, name, nick=None, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return self.guild.add_member(self.env.create_user(name), roles=roles, nick=nick)

    async def channel_without(self, *permissions):
        denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        self.channel = self.guild.create_text_channel("limited", overwrites={self.env.bot.user: denied})
        await self.env.settle()

    async def restart(self):
        await self.env.restart_bot(self._build())

    async def say(self, member, content, **more):
        """The bot's last answer to a message, if any."""
        sent = await member.send(self.channel, content, **more)
        return self.channel.last_message if self.channel.last_message.id != sent.id else None

    async def run(self, member, form, name, typed="", /, **options):
        """A command in one of its forms: `typed` follows it in a message, and `options` are the slash form's."""
        if form == "slash":
            return self.answer(await member.slash(self.channel, name, **options))
        prefix = "!" if form == "prefix" else f"{self.env.bot.user.mention} "
        return await self.say(member, f"{prefix}{name.removesuffix(' show')} {typed}".strip())

    async def click(self, member, message, label):
        return self.answer(await member.click(message, label=label))

    def answer(self, result):
        assert result.acknowledged
        return result.followups[-1] if result.followups else result.response

    def current(self, message, viewer=None):
        """A message as it now stands."""
        return next(one for one in self.channel.history(viewer=viewer) if one.id == message.id)

    def now(self):
        return int(self.env.now().timestamp())

    async def stored(self, table):
        return (await dump(self.env.bot.database))[table]
