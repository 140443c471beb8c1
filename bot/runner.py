"""The life of `barsmith run`: start, stay connected, and stop without dropping anything."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot import health
from bot.client import Barsmith
from bot.settings import Settings
from bot.store import erasure
from bot.store.database import StoreUnavailable
from bot.store.opening import open_database
from bot.workers.crew import start_crew
from engine.limits import Refusal

log = logging.getLogger(__name__)

GRACE_SECONDS = 50
APOLOGY_SECONDS = 5
SPARE_LOGINS = 50
TOKEN_REVOKED = 4004
INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, read_message_history=True
)


class Unreachable(Exception):
    """Discord or the database did not answer at start-up. The message is for the operator."""


async def serve(settings: Settings, token: str) -> None:
    async with open_database(settings.database) as database, start_crew(settings) as crew:
        with suppress(StoreUnavailable):
            await erasure.scrub(database, whatever_the_size=True)
        stop = _stop_on_signals()
        try:
            await _run(Barsmith(settings, database, crew), token, stop)
        except discord.PrivilegedIntentsRequired:
            log.warning(
                "The Message Content intent is off, so prefix commands will go unheard; slash commands, mentions "
                "and DMs all work. To change that, turn it on under Bot in the Developer Portal and restart."
            )
            await _run(Barsmith(settings, database, crew, message_content=False), token, stop)


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _run(bot: Barsmith, token: str, stop: asyncio.Event) -> None:
    async with bot:
        with _failures_explained():
            await bot.login(token)
        connection = asyncio.create_task(_connect(bot))
        stopping = asyncio.create_task(stop.wait())
        neural = asyncio.create_task(bot.crew.desk.run_neural_writers(bot.settings.verse_workers))
        tasks = [connection, stopping, neural, asyncio.create_task(_beat(bot))]
        try:
            await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
            if connection.done():
                with _failures_explained():
                    return connection.result()
            log.info("Stopping once the requests in hand are done.")
            await bot.gate.drain(GRACE_SECONDS)
            neural.cancel()  # whoever still waits for a verse is told so
            await bot.gate.drain(APOLOGY_SECONDS)
            await bot.close()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


@contextmanager
def _failures_explained() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != TOKEN_REVOKED:
            raise Refusal(f"Discord refused the connection with code {error.code}; check the shard settings.") from None
        raise Refusal(
            "Discord rejected DISCORD_TOKEN; reset the token under Bot in the Developer Portal and copy it again."
        ) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, StoreUnavailable) as error:
        place = "The database" if isinstance(error, StoreUnavailable) else "Discord"
        raise Unreachable(f"{place} could not be reached; check the network and start again.") from None


async def _connect(bot: Barsmith) -> None:
    # Discord resets the token of a bot that uses up a day's logins, as one in a crash loop would.
    logins = await bot.fetch_session_start_limits()
    if logins.remaining < SPARE_LOGINS:
        log.warning(
            "Only %d logins are left today; waiting %d s for more.", logins.remaining, logins.reset_after / 1000
        )
        await asyncio.sleep(logins.reset_after / 1000)
    await bot.connect()


async def _beat(bot: Barsmith) -> None:
    await bot.wait_until_ready()
    invite = discord.utils.oauth_url(bot.application_id or 0, permissions=INVITE_PERMISSIONS)
    log.info("Ready in %d servers. Invite link: %s", len(bot.guilds), invite)
    pulse = health.pulse_file(bot.settings)
    try:
        while True:
            if not any(shard.is_closed() for shard in bot.shards.values()):
                with suppress(OSError):
                    await asyncio.to_thread(pulse.parent.mkdir, mode=0o700, parents=True, exist_ok=True)
                    await asyncio.to_thread(pulse.touch)
            await asyncio.sleep(health.BEAT_SECONDS)
    finally:
        pulse.unlink(missing_ok=True)
