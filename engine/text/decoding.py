"""A saved file's bytes as text, in any of the encodings that Notepad offers."""

import codecs

from engine.limits import Refusal

_NOT_TEXT = "That file is not plain text: save your bars as a .txt file in UTF-8 and send it again."


def encoding_of(start: bytes) -> str:
    """The encoding of a file that starts with these bytes."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in start:
        raise Refusal(_NOT_TEXT)
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(raw: bytes) -> str:
    """A UTF-8 BOM is kept, so that offsets match the file."""
    try:
        # The line break shows a last lone byte, such as a Windows-1252 é, to be no start of a UTF-8 letter.
        text = raw.decode(encoding_of(raw + b"\n"))
    except UnicodeDecodeError as error:
        raise Refusal(_NOT_TEXT) from error
    if "\0" in text:
        raise Refusal(_NOT_TEXT)
    return text
