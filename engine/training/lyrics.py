"""Streams a folder of lyrics as bars of words."""

import codecs
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path

from engine.limits import Refusal
from engine.phonetics.lexicon import spell
from engine.text.reader import tokens_of

LONGEST_LINE = 2000  # characters; a longer one is read in pieces
SNIFFED_BYTES = 1 << 16
REPORT_EVERY = 5000  # lines

Progress = Callable[[str, float], None]  # a stage's name, and the share of it that is done


class Lyrics:
    """Every .txt file under a folder: a bar a line. A blank line, a `# heading` or a `[heading]` parts verses."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        self._files = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".txt" and path.is_file())
        if not self._files:
            raise Refusal(f"There are no .txt files in {str(folder)!r}: point me at a folder of lyrics, a bar a line.")
        self._progress = progress
        self.spell = lru_cache(200_000)(spell)

    def bars(self, stage: str) -> Iterator[list[str]]:
        """Each bar's words as typed, and an empty list between verses."""
        size, done = sum(path.stat().st_size for path in self._files), 0
        for path in self._files:
            try:
                with path.open(encoding=_encoding(path), errors="replace") as file:
                    for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE), "")):
                        done += len(line)
                        if number % REPORT_EVERY == 0:
                            self._progress(stage, done / size)
                        text = line.strip()
                        heading = text.startswith("#") or (text.startswith("[") and text.endswith("]"))
                        yield [] if heading else tokens_of(text)
            except OSError as error:
                raise Refusal(f"Cannot read {str(path)!r}: {error.strerror}.") from error
            yield []
        self._progress(stage, 1)


def _encoding(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(SNIFFED_BYTES)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in start:
        raise Refusal(f"{str(path)!r} is not plain text: save it as UTF-8 or move it out of the folder.")
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"
