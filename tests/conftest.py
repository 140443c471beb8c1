import pytest
from hypothesis import settings

from engine.engine import Engine

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def engine():
    return Engine(model="none")
