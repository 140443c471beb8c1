"""Running the bot and looking after its database."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.limits import Refusal

# From sysexits.h, so that a service manager can tell what a restart might cure.
EXIT_UNAVAILABLE = 69
EXIT_MISCONFIGURED = 78


def run() -> None:
    """Start the Discord bot, with the token in DISCORD_TOKEN."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy loads; the workers inherit it
    import asyncio
    import logging

    import discord

    from bot.runner import Unreachable, serve
    from bot.settings import load_settings

    try:
        settings = load_settings()
        token = settings.token.get_secret_value().strip() if settings.token else ""
        if not (token and token.isascii() and token.isprintable()):
            raise Refusal("Set DISCORD_TOKEN, in the environment or in .env, to your bot's token from Discord.")
        # Only our own logger follows the setting: discord.py's debug lines hold whole messages.
        discord.utils.setup_logging(level=logging.WARNING)
        logging.getLogger("bot").setLevel(settings.log_level)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        asyncio.run(serve(settings, token))
    except (Refusal, Unreachable) as error:
        print(error, file=sys.stderr)
        raise typer.Exit(EXIT_MISCONFIGURED if isinstance(error, Refusal) else EXIT_UNAVAILABLE) from None


def backup(
    target: Annotated[Path | None, typer.Argument(help="A new file, or a folder.", show_default="this folder")] = None,
) -> None:
    """Copy the SQLite database, even while the bot is running."""
    from datetime import UTC, datetime

    from bot.settings import load_settings
    from bot.store.transfer import back_up

    target = target or Path()
    if target.is_dir():
        target /= f"barsmith-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    back_up(load_settings().database, target)
    print(target)


def move_database(
    target: Annotated[
        str, typer.Argument(envvar="BARSMITH_DATABASE_URL", help="An empty database: postgresql://USER@HOST/NAME.")
    ],
    source: Annotated[Path | None, typer.Option(help="The SQLite file.", show_default="the bot's own")] = None,
) -> None:
    """Copy the SQLite database into PostgreSQL. Stop the bot first; the file is kept."""
    import asyncio

    from bot.settings import load_settings
    from bot.store.transfer import move_to_postgres

    for table, rows in asyncio.run(move_to_postgres(source or load_settings().sqlite_file, target)).items():
        print(f"{table}: {rows} rows")
    print("Moved. Start the bot with BARSMITH_DATABASE_URL set to the new database.", file=sys.stderr)


def health() -> None:
    """Exit with 0 if a bot with these settings is running and connected to Discord."""
    from bot.health import is_healthy
    from bot.settings import load_settings

    if not is_healthy(load_settings()):
        raise Refusal("The bot is not running, or not connected to Discord; see its log.")
    print("healthy")
