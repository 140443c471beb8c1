"""The shipped verses: a bar a line, a blank line between verses, and `# topic | voice` above each."""

from pathlib import Path
from typing import NamedTuple

from data import DATA

CORPUS = DATA / "corpus"


class CorpusVerse(NamedTuple):
    topic: str
    voice: str
    bars: tuple[str, ...]


def read_corpus(folder: Path = CORPUS) -> list[CorpusVerse]:
    verses = []
    for path in sorted(folder.glob("*.txt")):
        for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
            header, *bars = block.strip().splitlines()
            topic, _, voice = header.removeprefix("#").partition("|")
            verses.append(CorpusVerse(topic.strip(), voice.strip(), tuple(bars)))
    return verses
