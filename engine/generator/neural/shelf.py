"""Where prepared models are kept, and how one gets there."""

import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from engine.generator.neural.family import MODELS, NO_MODEL, Model
from engine.generator.vectors import SHIPPED_WORDS, WORDS_FILE
from engine.limits import Refusal

FORMAT = 1  # raise it when the prepared files change
SIZES_FILE = "sizes.txt"

Loaded = TypeVar("Loaded")


class ModelShelf:
    def __init__(self, root: Path | None, size: str | None) -> None:
        self._size = (size or "default").lower()
        if self._size not in (*MODELS, NO_MODEL):
            raise Refusal(f"BARSMITH_MODEL must be one of {', '.join(MODELS)} or {NO_MODEL}.")
        self._root = root
        self.model = MODELS.get(self._size)

    @cached_property
    def folder(self) -> Path:
        """Named for all that goes into it, so that an upgrade never loads a stale model."""
        from platformdirs import user_cache_path

        checksum = zlib.crc32(f"{FORMAT} {self.model and self.model.repository}".encode())
        for path in (SHIPPED_WORDS / WORDS_FILE, self.model and self.model.adapter):
            checksum = zlib.crc32(path.read_bytes(), checksum) if path else checksum
        return (self._root or user_cache_path("barsmith") / "models") / f"{self._size}-{checksum:08x}"

    @property
    def ready(self) -> bool:
        """Whether every prepared file is there and whole."""
        try:
            return self.model is not None and (self.folder / SIZES_FILE).read_bytes() == _sizes(self.folder)
        except OSError:
            return False

    def open(self, load: Callable[[Path, Model], Loaded]) -> Loaded | None:
        """None if the files prove damaged; they are then prepared afresh when next asked for."""
        try:
            return load(self.folder, self.model) if self.model else None
        except Refusal:
            with suppress(OSError):
                (self.folder / SIZES_FILE).unlink()
            return None

    def prepare(self, show_progress: bool) -> None:
        if self.model is None or self.ready:
            return
        from filelock import FileLock

        from engine.generator.neural.conversion import convert

        partial = self.folder.with_suffix(".partial")
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder.parent / f"{self._size}.lock"):
                if self.ready:
                    return
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                try:
                    convert(self.model, partial, show_progress)
                    (partial / SIZES_FILE).write_bytes(_sizes(partial))
                    shutil.rmtree(self.folder, ignore_errors=True)
                    partial.rename(self.folder)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
        except OSError as error:
            raise Refusal(
                f"Cannot save the language model in {self.folder.parent} ({error.strerror}): "
                "set BARSMITH_MODELS to a writable folder with room for it."
            ) from error


def _sizes(folder: Path) -> bytes:
    files = sorted(path for path in folder.iterdir() if path.name != SIZES_FILE and not path.name.startswith("."))
    return "".join(f"{path.name} {path.stat().st_size}\n" for path in files).encode()
