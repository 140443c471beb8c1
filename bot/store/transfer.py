"""Copying a whole database: to a backup file, or from SQLite to PostgreSQL."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, insert, select

from bot.store.database import parse_url, sqlite_path
from bot.store.opening import open_database
from bot.store.schema import metadata, notes
from engine.limits import Refusal

BATCH_ROWS = 2000


def back_up(url: str, target: Path) -> None:
    """Copy a SQLite database as of one instant, while the bot runs. The copy appears whole or not at all."""
    source = sqlite_path(parse_url(url))
    if source is None:
        raise Refusal("Back up a PostgreSQL database with pg_dump.")
    _require_file(source)
    if target.exists():
        raise Refusal(f"{target} already exists; give the backup a new name.")
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "backup.db")
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(source)) as connection:
                connection.execute("VACUUM INTO ?", (str(partial),))
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"No backup was made ({error}); check the folder and its free space.") from None


async def move_to_postgres(source_file: Path, target_url: str) -> dict[str, int]:
    """Copy every row into an empty PostgreSQL database, in one transaction. Returns the rows in each table."""
    _require_file(source_file)
    if sqlite_path(parse_url(target_url)):
        raise Refusal("Give the target as postgresql://USER:PASSWORD@HOST/NAME.")
    moved = {}
    async with (
        open_database(f"sqlite:///{source_file}") as source,
        open_database(target_url) as target,
        source.connect() as reader,
        target.connect() as writer,
    ):
        for table in (table for table in metadata.sorted_tables if table is not notes):
            count = select(func.count()).select_from(table)
            if await writer.scalar(count):
                raise Refusal("The PostgreSQL database already holds Barsmith's data; give an empty one.")
            async for rows in (await reader.stream(select(table))).partitions(BATCH_ROWS):
                await writer.execute(insert(table), [row._asdict() for row in rows])
            moved[table.name] = await writer.scalar(count) or 0
        await writer.commit()
    return moved


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise Refusal(f"There is no database at {path}; check BARSMITH_DATA_DIR.")
