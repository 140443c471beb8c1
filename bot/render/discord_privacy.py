"""The privacy policy as the bot tells it, and a person's data as files."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

POLICY = """**Privacy policy**
**What I keep.** When you post your own bars in a server: the bars, their figures, the time, your user id and your \
name there. In battles: your verse, topic, votes and rating. For each server: its settings.
**What I don't keep.** Private drafts, DMs, other people's messages that you ask me about, and messages that aren't \
commands. Logs hold ids and timings, never lyrics.
**What it is for.** Cards, leaderboards, profiles, battles and spotting copies, within that server, whose members can \
see your entries. It is never shown to another server, sold, shared, or used to train a model.
**Your choices.** /mydata sends you all of it, /mybars deletes single entries, and /forgetme erases everything. \
A server's data is erased 30 days after I am removed from it."""


def export_lines(records: Iterable[tuple[str, dict[str, Any]]]) -> list[bytes]:
    """One JSON object for each stored row."""
    return [
        json.dumps(
            {"table": table} | {key: _readable(key, value) for key, value in row.items()}, ensure_ascii=False
        ).encode()
        for table, row in records
    ]


def export_file(lines: list[bytes]) -> bytes:
    return b"[\n" + b",\n".join(lines) + b"\n]\n"


def _readable(key: str, value: object) -> object:
    if isinstance(value, bytes):
        return value.hex()
    if key == "created_at" and isinstance(value, int):
        return datetime.fromtimestamp(value, UTC).isoformat()
    return str(value) if key.split("_")[-1] == "id" else value  # ids overflow many JSON readers' numbers
