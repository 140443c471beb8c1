"""The operator's settings, from the environment. docs/operating.md describes each."""

import os
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from engine.limits import Refusal

PREFIX_PATTERN = r"[^\s`@#/\\<]{1,5}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BARSMITH_", env_ignore_empty=True, frozen=True)

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    data_dir: Path = Field(default_factory=lambda: user_data_path("barsmith", appauthor=False))
    database_url: SecretStr | None = None
    prefix: str = Field(default="!", pattern=f"^{PREFIX_PATTERN}$")
    workers: int = Field(default_factory=lambda: min(2, os.cpu_count() or 1), ge=1, le=64)
    verse_workers: int = Field(default=1, ge=1, le=16)
    verse_queue: int = Field(default=4, ge=0, le=50)
    rate_limit: int = Field(default=20, ge=1)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = None
    privacy_url: str | None = Field(default=None, pattern=r"^https?://[^\s<>]{1,200}$")
    contact: str | None = Field(default=None, max_length=100)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, folder: Path) -> Path:
        return folder.expanduser()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_on_commas(cls, value: object) -> object:
        return sorted(set(value.replace(",", " ").split())) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids is not None and not (
            self.shard_ids and set(self.shard_ids) <= set(range(self.shard_count or 0))
        ):
            raise ValueError("BARSMITH_SHARD_IDS needs BARSMITH_SHARD_COUNT, and each id must be below that count")
        return self

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir / "barsmith.db"

    @property
    def database(self) -> str:
        """The database's URL."""
        if self.database_url:
            return self.database_url.get_secret_value()
        return f"sqlite:///{self.sqlite_file}"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        name = f"BARSMITH_{problem['loc'][0]}".upper() if problem["loc"] else "the settings"
        raise Refusal(f"Correct {name}: {problem['msg'].removeprefix('Value error, ')}.") from None
