"""The base of every cog."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from discord import app_commands
from discord.ext import commands

from bot.store.database import StoreUnavailable
from bot.workers.process import describe_bug

if TYPE_CHECKING:
    from bot.client import Barsmith

log = logging.getLogger(__name__)

# discord.py's decorators, retyped: mypy cannot solve their own signatures for methods.
command: Callable[..., Callable[[Any], commands.HybridCommand[Any, ..., None]]] = commands.hybrid_command
group: Callable[..., Callable[[Any], commands.HybridGroup[Any, ..., None]]] = commands.hybrid_group


def server_only(callback: Any) -> Any:
    """Offer a slash command only in servers that have added the bot."""
    contexts = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    return contexts(app_commands.allowed_installs(guilds=True, users=False)(callback))


def subcommand(parent: Any, usage: str | None = None) -> Callable[[Any], object]:
    decorate: Callable[[Any], object] = parent.command(usage=usage)
    return decorate


class Feature(commands.Cog):
    def __init__(self, bot: "Barsmith") -> None:
        self.bot = bot
        self.database = bot.database
        self.analysts = bot.crew.analysts
        self.version = bot.crew.version
        self._chores: list[asyncio.Task[None]] = []

    def every(self, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
        """Do a chore once connected, and again at intervals, whether or not it went well."""

        async def repeat() -> None:
            await self.bot.wait_until_ready()
            while True:
                try:
                    await chore()
                except StoreUnavailable:
                    pass  # already logged
                except Exception as error:
                    log.error("A background chore failed: %s", describe_bug(error))
                await asyncio.sleep(seconds)

        self._chores.append(asyncio.create_task(repeat()))

    async def cog_unload(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
