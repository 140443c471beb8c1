"""A saved file's bytes as text."""

import codecs

from engine.limits import Refusal


def decode(raw: bytes) -> str:
    """Read any of the encodings that Notepad saves in. A UTF-8 BOM is kept, so that offsets match the file."""
    encodings = ["utf-16"] if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise Refusal("That file is not plain text: save your bars as a .txt file in UTF-8 and send it again.")
