import pytest

from bot.settings import load_settings
from engine.limits import Refusal


def test_shards_are_a_comma_separated_list(monkeypatch):
    monkeypatch.setenv("BARSMITH_SHARD_COUNT", "4")
    monkeypatch.setenv("BARSMITH_SHARD_IDS", "1, 3")
    assert load_settings().shard_ids == (1, 3)


@pytest.mark.parametrize(
    ("name", "value"), [("WORKERS", "many"), ("SHARD_IDS", "1"), ("PREFIX", "a b"), ("PRIVACY_URL", "x")]
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"BARSMITH_{name}", value)
    with pytest.raises(Refusal, match=f"BARSMITH_{name}"):
        load_settings()


def test_secrets_stay_out_of_the_repr(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "swordfish")
    monkeypatch.setenv("BARSMITH_DATABASE_URL", "postgresql://me:swordfish@localhost/bars")
    assert "swordfish" not in repr(load_settings())
