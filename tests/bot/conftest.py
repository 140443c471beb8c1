import os
import uuid

import asyncpg
import pytest
from sqlalchemy import make_url

from bot.store.opening import open_database

# `.ci/postgres` sets this. The store's tests then run on both databases.
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture
async def postgres_url():
    if not POSTGRES:
        pytest.skip("needs PostgreSQL: run under .ci/postgres")
    name = f"barsmith_{uuid.uuid4().hex}"
    admin = await asyncpg.connect(POSTGRES)
    await admin.execute(f"CREATE DATABASE {name}")
    yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'barsmith.db'}"


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def database(database_url):
    async with open_database(database_url) as opened:
        yield opened
