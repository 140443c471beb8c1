"""The tables. Ids are Discord's own, so a repeated event cannot make a second row. Times are Unix seconds.

Erasure goes by column name: whatever concerns a server has a `guild_id`, and whatever concerns a person a `user_id`.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

# SQLite's INTEGER holds 64 bits, and as a primary key needs no separate index.
Id = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()

notes = Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", Id, primary_key=True, autoincrement=False),
    Column("settings", JSON(none_as_null=True)),
    Column("left_at", BigInteger),
)

writers = Table(
    "writers",
    metadata,
    Column("guild_id", Id, primary_key=True),
    Column("user_id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Index("writers_by_user", "user_id"),
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("guild_id", Id, nullable=False),
    Column("user_id", Id, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("version", Text, nullable=False),  # the detector that gave the figures
    Column("density", Double, nullable=False),
    Column("ranked", Boolean, nullable=False),  # no flaw, not copied, not struck
    Column("flaw", Text),  # the engine's reason not to rank it
    Column("copied", Text),  # a ranking.Origin
    Column("struck", Boolean, nullable=False),
    Column("features", JSON, nullable=False),
    Column("lyrics", Text, nullable=False),
    Column("fingerprint", LargeBinary, nullable=False),
    Index("submissions_by_writer", "guild_id", "user_id", "id"),
    Index("submissions_by_density", "guild_id", "user_id", "ranked", "version", "density", "created_at"),
    Index("submissions_by_version", "version"),
)

# A sample of each original submission's fingerprint, for finding what a new text may have copied.
marks = Table(
    "marks",
    metadata,
    Column("guild_id", Id, primary_key=True),
    Column("hash", Id, primary_key=True),
    Column("submission_id", Id, ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True),
    Index("marks_by_submission", "submission_id"),
    sqlite_with_rowid=False,
)

bot_hashes = Table("bot_hashes", metadata, Column("hash", Id, primary_key=True, autoincrement=False))

# Kept in step with `submissions`, so that a leaderboard's cost does not grow with them.
standings = Table(
    "standings",
    metadata,
    Column("guild_id", Id, primary_key=True),
    Column("user_id", Id, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("version", Text, nullable=False),
    Column("points", Double, nullable=False),
    Column("verses", Integer, nullable=False),
    Index("standings_by_points", "guild_id", "period", "version", "points", "user_id"),
)

battles = Table(
    "battles",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("guild_id", Id, nullable=False),
    Column("channel_id", Id, nullable=False),
    Column("message_id", Id),  # the latest announcement
    Column("topic", Text),
    Column("minutes", Integer, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("phase", Text, nullable=False),
    Column("deadline", BigInteger),  # none until the phase is announced, and none once it is over
    Column("announced", Boolean, nullable=False),
    Column("ending", Text),
    Index("battles_by_server", "guild_id", "phase"),
    Index("battles_by_deadline", "announced", "deadline"),
)

contestants = Table(
    "contestants",
    metadata,
    Column("battle_id", Id, ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
    Column("side", Integer, primary_key=True),  # 0 challenged 1
    Column("guild_id", Id, nullable=False),
    Column("user_id", Id, nullable=False),
    Column("name", Text, nullable=False),
    Column("lyrics", Text),
    Column("copied", Text),
    Index("contestants_by_user", "user_id"),
)

votes = Table(
    "votes",
    metadata,
    Column("battle_id", Id, ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", Id, primary_key=True),
    Column("guild_id", Id, nullable=False),
    Column("side", Integer, nullable=False),
    Index("votes_by_user", "user_id"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("guild_id", Id, primary_key=True),
    Column("user_id", Id, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
)
