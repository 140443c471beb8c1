import pytest

from tests.standin.server import StandIn


@pytest.fixture
async def discord():
    async with StandIn(servers=2) as standin:
        yield standin
