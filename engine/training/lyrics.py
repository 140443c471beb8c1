"""Streams a folder of lyrics as bars of words."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from engine.limits import Refusal
from engine.phonetics.lexicon import spell
from engine.text.decoding import encoding_of
from engine.text.markup import rapped_text
from engine.text.reader import tokens_of

BLOCK = 15_000  # characters read at once, plus the rest of the line
HEADING = re.compile(r"^\ufeff?#.*", re.MULTILINE)

Progress = Callable[[str, float], None]  # a stage's name, and the share of it that is done


class Lyrics:
    """Every .txt file under a folder, read like pasted bars. A blank line or a `# heading` parts verses."""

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
            for block in _blocks(path):
                done += len(block)
                self._progress(stage, done / size)
                rapped, _ = rapped_text(HEADING.sub("", block.removesuffix("\n")))
                yield from map(tokens_of, rapped.split("\n"))
            yield []
        self._progress(stage, 1)


def _blocks(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as raw:
            encoding = encoding_of(raw.read(4 * BLOCK))
        with path.open(encoding=encoding, errors="replace") as file:
            while block := file.read(BLOCK) + file.readline(BLOCK):
                yield block
    except OSError as error:
        raise Refusal(f"Cannot read {str(path)!r}: {error.strerror}.") from error
    except Refusal as refusal:
        raise Refusal(f"{str(path)!r} is not plain text: save it as UTF-8 or move it out of the folder.") from refusal
