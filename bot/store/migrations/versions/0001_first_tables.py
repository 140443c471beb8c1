"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "battles",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("channel_id", Id, nullable=False),
        sa.Column("message_id", Id, nullable=True),
        sa.Column("topic", sa.Text(), nullable=True),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("phase", sa.Text(), nullable=False),
        sa.Column("deadline", sa.BigInteger(), nullable=True),
        sa.Column("announced", sa.Boolean(), nullable=False),
        sa.Column("ending", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("battles_by_deadline", "battles", ["announced", "deadline"], unique=False)
    op.create_index("battles_by_server", "battles", ["guild_id", "phase"], unique=False)
    op.create_table(
        "bot_hashes", sa.Column("hash", Id, autoincrement=False, nullable=False), sa.PrimaryKeyConstraint("hash")
    )
    op.create_table(
        "notes",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_table(
        "ratings",
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id"),
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", Id, autoincrement=False, nullable=False),
        sa.Column("settings", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("left_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.create_table(
        "standings",
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("points", sa.Double(), nullable=False),
        sa.Column("verses", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "period"),
    )
    op.create_index(
        "standings_by_points", "standings", ["guild_id", "period", "version", "points", "user_id"], unique=False
    )
    op.create_table(
        "submissions",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("density", sa.Double(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("flaw", sa.Text(), nullable=True),
        sa.Column("copied", sa.Text(), nullable=True),
        sa.Column("struck", sa.Boolean(), nullable=False),
        sa.Column("features", sa.JSON(), nullable=False),
        sa.Column("lyrics", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "submissions_by_density",
        "submissions",
        ["guild_id", "user_id", "ranked", "version", "density", "created_at"],
        unique=False,
    )
    op.create_index("submissions_by_version", "submissions", ["version"], unique=False)
    op.create_index("submissions_by_writer", "submissions", ["guild_id", "user_id", "id"], unique=False)
    op.create_table(
        "writers",
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id"),
    )
    op.create_index("writers_by_user", "writers", ["user_id"], unique=False)
    op.create_table(
        "contestants",
        sa.Column("battle_id", Id, nullable=False),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("lyrics", sa.Text(), nullable=True),
        sa.Column("copied", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["battle_id"], ["battles.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("battle_id", "side"),
    )
    op.create_index("contestants_by_user", "contestants", ["user_id"], unique=False)
    op.create_table(
        "marks",
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("hash", Id, nullable=False),
        sa.Column("submission_id", Id, nullable=False),
        sa.ForeignKeyConstraint(["submission_id"], ["submissions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "hash", "submission_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("marks_by_submission", "marks", ["submission_id"], unique=False)
    op.create_table(
        "votes",
        sa.Column("battle_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["battle_id"], ["battles.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("battle_id", "user_id"),
    )
    op.create_index("votes_by_user", "votes", ["user_id"], unique=False)
