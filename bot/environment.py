"""The engine's own settings. They skip pydantic, whose import takes longer than a whole `barsmith rhymes`."""

import os
from pathlib import Path

from engine.engine import Engine


def path_setting(name: str) -> Path | None:
    value = os.environ.get(f"BARSMITH_{name}")
    return Path(value).expanduser() if value else None


def build_engine() -> Engine:
    """An engine as the BARSMITH_* variables describe it. Nothing is loaded until it is used."""
    return Engine(
        matrices=path_setting("MATRICES"),
        words=path_setting("WORDS"),
        models=path_setting("MODELS"),
        model=os.environ.get("BARSMITH_MODEL") or None,
    )
