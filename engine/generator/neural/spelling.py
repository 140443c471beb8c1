"""Which runs of the model's tokens spell a word. The search can write nothing else."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from engine.generator.vocabulary import Vocabulary

TOKENIZER_FILE = "tokenizer.json"
SPELLINGS_FILE = "spellings.json"
# The first outputs. The marks are never written, but a model that wants one must be able to say so.
MARKS = ("\n", ",", ".", "!", "?", "-", ' "')
BREAK, COMMA = 0, 1
UNFINISHED = -1
OPENING_ZIPF = 3.0  # rarer words never open a bar, which saves their capitalised tokens

Piece = tuple[int, ...]  # a word's tokens, or the first few, as numbers of the graph's outputs


def load_tokenizer(path: Path | str) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # tokenizers 1.0 added this step


def write_spellings(folder: Path, rows: Iterable[list[str]]) -> list[int]:
    """Tokenise each row of a words file. Returns the tokens that the graph must score."""
    tokenizer = load_tokenizer(folder / TOKENIZER_FILE)
    outputs: dict[int, int] = {}

    def piece(text: str) -> list[int]:
        return [outputs.setdefault(token, len(outputs)) for token in tokenizer.encode(text).ids]

    for mark in MARKS:
        piece(mark)
    words = {
        word: [piece(f" {written}"), piece(word.capitalize()) if float(zipf) >= OPENING_ZIPF else []]
        for word, written, _, zipf, _ in rows
    }
    (folder / SPELLINGS_FILE).write_text(json.dumps({"outputs": list(outputs), "words": words}), encoding="utf-8")
    return list(outputs)


class Spellings:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        stored = json.loads((folder / SPELLINGS_FILE).read_text(encoding="utf-8"))
        self.tokens: list[int] = stored["outputs"]
        self.inner: list[Piece] = [()] * len(vocabulary.words)  # each word after a space
        self.opening = [BREAK] * len(vocabulary.words)  # each word's first token at the start of a bar
        self.word_of: dict[Piece, int] = {}
        for spelling, pieces in stored["words"].items():
            if (word := vocabulary.index.get(spelling)) is not None:
                self.inner[word] = tuple(pieces[0])
                self.opening[word] = next(iter(pieces[1]), BREAK)
                for piece in filter(None, pieces):
                    for length in range(1, len(piece)):
                        self.word_of.setdefault(tuple(piece[:length]), UNFINISHED)
                    self.word_of[tuple(piece)] = word
        lengths = np.array([len(piece) for piece in self.inner])
        self.spelled = lengths > 0
        self.first = np.array([piece[0] if piece else BREAK for piece in self.inner])
        self.follows_space = set(self.first[self.spelled].tolist())
        # Until the model is asked, a word's later tokens are as likely as the word is among all that start alike.
        frequency = 10**vocabulary.zipfs
        self.rest = np.where(lengths > 1, np.log(frequency / np.bincount(self.first, frequency)[self.first]), 0)
