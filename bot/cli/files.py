"""Reading what a command is pointed at."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from engine.limits import MAX_FILE_BYTES, Refusal
from engine.text.decoding import decode

STDIN = Path("-")


@contextmanager
def open_input(path: Path) -> Iterator[BinaryIO]:
    if path == STDIN:
        yield sys.stdin.buffer
        return
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal(f"Cannot read {str(path)!r}: {error.strerror}.") from error
    with file:
        yield file


def read_input(path: Path | str) -> str:
    """One text, from a file or from standard input for `-`."""
    with open_input(Path(path)) as file:
        raw = file.read(MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise Refusal(f"That file is over the limit of {MAX_FILE_BYTES // 1024} KiB: split it into parts.")
    return decode(raw)


def filled_lines(text: str) -> Iterator[str]:
    """The lines that are not blank, whatever their line endings."""
    return filter(str.strip, io.StringIO(text.removeprefix("\ufeff"), newline=None))


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a batch file that are not blank."""
    with open_input(path) as file:
        return filled_lines(decode(file.read()))
