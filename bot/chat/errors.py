"""The one place where errors become replies."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.call import Call
from bot.render.discord_text import clip, plain, quoted
from bot.store.database import StoreUnavailable
from bot.workers.process import WorkerLost, describe_bug
from engine.limits import Refusal

log = logging.getLogger(__name__)

WRAPPERS = (commands.CommandInvokeError, commands.HybridCommandError, app_commands.CommandInvokeError)
DELIVERY_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
DEAD_INTERACTION = (10015, 10062, 40060, 50027)
AUTOMOD_BLOCK = (200000, 200001)


class Ignored(commands.CheckFailure):
    """A request that rightly gets no answer."""


@asynccontextmanager
async def reporting(call: Call) -> AsyncIterator[None]:
    try:
        yield
    except Exception as error:
        await report(call, error)


async def report(call: Call, error: Exception, example: str | None = None) -> None:
    while isinstance(error, WRAPPERS):
        error = error.original
    if sentence := _explain(call, error, example):
        try:
            await call.apologise(sentence)
        except DELIVERY_FAILURES as failure:
            log.warning("Request %d could not be told of its error: %s", call.id, summarise(failure))


def summarise(failure: Exception) -> str:
    """A delivery failure for the log. Its own message can hold a URL with an interaction's token."""
    if isinstance(failure, discord.HTTPException):
        return f"HTTP {failure.status}, code {failure.code}"
    return type(failure).__name__


def _explain(call: Call, error: Exception, example: str | None) -> str | None:
    hint = f"try {quoted(example)}." if example else "see /help."
    match error:
        case Ignored():
            return None
        case Refusal():
            return plain(call.masking.apply(clip(str(error), 800)))
        case commands.MemberNotFound() | commands.UserNotFound() | commands.ConversionError(original=TimeoutError()):
            return f"I can't find that member, so mention them: {hint}"
        case commands.BadFlagArgument() | commands.MissingFlagArgument() | commands.TooManyFlags():
            return f"I couldn't read the {quoted(error.flag.name)} option; {hint}"
        case commands.MissingRequiredArgument() | commands.MissingRequiredFlag():
            return f"That needs a little more; {hint}"
        case commands.UserInputError() | app_commands.TransformerError():
            return f"I couldn't read that; {hint}"
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return "That command has just changed; reload Discord and try again."
        case StoreUnavailable():
            return "I can't use my database right now, so that didn't go through; try again in a minute."
        case WorkerLost():
            log.warning("Request %d lost its %s worker, which is being replaced.", call.id, error)
            return "My worker stopped before it finished that; please send it again."
        case _ if isinstance(error, DELIVERY_FAILURES):
            log.warning("Request %d failed at Discord: %s", call.id, summarise(error))
            return _explain_delivery(error)
    log.error("Request %d hit a bug: %s", call.id, describe_bug(error))
    return f"Something went wrong on my side; if it keeps happening, give my operator the number {call.id}."


def _explain_delivery(failure: Exception) -> str | None:
    code = failure.code if isinstance(failure, discord.HTTPException) else None
    if code in AUTOMOD_BLOCK:
        return "This server's AutoMod blocked my reply."
    if code in DEAD_INTERACTION or isinstance(failure, discord.Forbidden):
        return None  # another try would fail too, and Discord bans bots that pile those up
    return "Discord had trouble with that request; try again, and check /mybars if you were posting bars."
