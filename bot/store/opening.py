"""Opening a database for a bot: claim it, create it if need be, and migrate it."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import Connection, inspect

from bot.store.database import PATIENCE_SECONDS, Database, StoreUnavailable, lock, parse_url, writes
from engine.limits import Refusal


@asynccontextmanager
async def open_database(url: str, patience: float = PATIENCE_SECONDS) -> AsyncIterator[Database]:
    database = Database(parse_url(url), patience)
    async with AsyncExitStack() as stack:
        try:
            if database.path:
                stack.enter_context(_claim(database.path))
            stack.push_async_callback(database.close)
            await _migrate(database)
        except (StoreUnavailable, OSError) as error:
            place = database.path or "BARSMITH_DATABASE_URL"
            raise Refusal(f"The database could not be opened ({error}); check {place}.") from None
        yield database


def _alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.store:migrations")
    return config


@contextmanager
def _claim(path: Path) -> Iterator[None]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    claim = FileLock(f"{path}.lock", mode=0o600, blocking=False)
    try:
        claim.acquire()
    except Timeout:
        raise Refusal(f"Another Barsmith process is using {path}; stop it first.") from None
    try:
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives its log files the same mode
        yield
    finally:
        claim.release()


@writes
def _migrate(connection: Connection) -> None:
    lock(connection)
    config = _alembic_config(connection)
    current = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if current is None and inspect(connection).get_table_names():
        raise Refusal("That database holds another program's tables; give Barsmith an empty one.")
    if current is not None and current not in known:
        raise Refusal("That database is from a newer release of Barsmith; upgrade, or restore an older backup.")
    command.upgrade(config, "head")
