"""Spotting resubmissions, near-copies and the bot's own verses."""

import heapq
import struct
from collections import Counter

from sqlalchemy import Connection, func, insert, or_, select

from bot.ranking import COPIED_SHARE, Origin
from bot.store.database import lock, upsert, writes
from bot.store.schema import bot_hashes, marks, submissions

Fingerprint = frozenset[int]

LEAST_MARKS = 16
HASHES_PER_MARK = 10
MOST_SOURCES = 24


def pack(fingerprint: Fingerprint) -> bytes:
    return struct.pack(f"<{len(fingerprint)}q", *fingerprint)


def unpack(packed: bytes) -> Fingerprint:
    return frozenset(struct.unpack(f"<{len(packed) // 8}q", packed))


def find_origin(connection: Connection, guild_id: int, user_id: int, fingerprint: Fingerprint) -> Origin | None:
    """Where a text mostly comes from, if too much of it is known. Pieces of several sources add up."""
    if not fingerprint:
        return None
    hashes = list(fingerprint)
    likeliest = (
        select(marks.c.submission_id)
        .where(marks.c.guild_id == guild_id, marks.c.hash.in_(hashes))
        .group_by(marks.c.submission_id)
        .order_by(func.count().desc(), marks.c.submission_id)
        .limit(MOST_SOURCES)
    )
    sources = select(submissions.c.user_id, submissions.c.fingerprint).where(
        submissions.c.id.in_(likeliest),
        # Growing one's own unranked sketch into a verse is no resubmission.
        or_(submissions.c.user_id != user_id, submissions.c.flaw.is_(None)),
    )
    known: dict[int, Origin] = {}
    for author, packed in sorted(connection.execute(sources), key=lambda source: source[0] == user_id):
        known |= dict.fromkeys(fingerprint & unpack(packed), "own" if author == user_id else "member")
    known |= dict.fromkeys(connection.scalars(select(bot_hashes).where(bot_hashes.c.hash.in_(hashes))), "bot")
    if len(known) < COPIED_SHARE * len(fingerprint):
        return None
    return max(sorted(Counter(known.values()).items()), key=lambda tally: tally[1])[0]


def mark(connection: Connection, guild_id: int, submission_id: int, fingerprint: Fingerprint) -> None:
    """Index a text by its smallest hashes. A search uses all of the new text's, so a few are enough."""
    sample = heapq.nsmallest(max(LEAST_MARKS, len(fingerprint) // HASHES_PER_MARK), fingerprint)
    if sample:
        rows = [{"guild_id": guild_id, "hash": value, "submission_id": submission_id} for value in sample]
        connection.execute(insert(marks), rows)


@writes
def remember_bot_verse(connection: Connection, fingerprint: Fingerprint) -> None:
    lock(connection)
    upsert(connection, bot_hashes, [{"hash": value} for value in fingerprint])
