"""A file whose age shows whether the bot is connected and its event loop is turning."""

import time
from pathlib import Path

from bot.settings import Settings

BEAT_SECONDS = 10
STALE_SECONDS = 60


def pulse_file(settings: Settings) -> Path:
    return settings.data_dir / "-".join(["pulse", *map(str, settings.shard_ids or ())])


def is_healthy(settings: Settings) -> bool:
    try:
        return time.time() - pulse_file(settings).stat().st_mtime < STALE_SECONDS
    except OSError:
        return False
