import pytest


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.setenv("BARSMITH_MODEL", "none")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
