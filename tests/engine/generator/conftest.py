import pytest

from tests.engine.generator.judging import make_writers


@pytest.fixture(scope="package")
def writers():
    return make_writers(model="none")
