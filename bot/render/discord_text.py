"""Discord's limits, and the ways to show anyone's text there so that it stays text."""

import re
import unicodedata
from collections.abc import Iterable

MESSAGE_LIMIT = 2000
ALT_TEXT_LIMIT = 1024
FORM_TEXT_LIMIT = 4000
OPTION_LIMIT = 100  # a menu entry, an autocomplete choice or a custom id
CHOICES_LIMIT = 25
UPLOAD_LIMIT = 10 * 2**20

FENCE = "```"
ZERO_WIDTH_SPACE = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`>#\[\]<]|^[-+]|:(?=//)|(?<=\d)\.(?= )")
_MASS_MENTION = re.compile(r"@(?=everyone|here)")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def length(text: str) -> int:
    """In UTF-16 units, which is never less than Discord counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "surrogatepass")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def one_line(text: str) -> str:
    """Without line breaks, control characters, terminal codes or changes of direction."""
    text = _DIRECTION_MARKS.sub("", _ESCAPE_CODE.sub("", text))
    if text.isprintable():
        return text
    return "".join(" " if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") else letter for letter in text)


def plain(text: str) -> str:
    """One line with its markdown, links, tags and mentions defused. It grows, so measure it afterwards."""
    return _MASS_MENTION.sub("@" + ZERO_WIDTH_SPACE, _MARKUP.sub(r"\\\g<0>", one_line(text).strip()))


def _for_code(text: str) -> str:
    return _MASS_MENTION.sub("@" + ZERO_WIDTH_SPACE, one_line(text).replace("`", "'"))


def quoted(text: str) -> str:
    """Inline code. `read_quoted` gets the text back, which lets a message carry what its buttons need."""
    return f"`{_for_code(text).strip() or ' '}`"


def read_quoted(content: str) -> list[str]:
    first_line = content.partition("\n")[0]
    return [text.replace(ZERO_WIDTH_SPACE, "") for text in re.findall("`([^`]+)`", first_line)]


def block(lines: Iterable[str]) -> str:
    return "\n".join([FENCE, *map(_for_code, lines), FENCE])


def read_block(content: str) -> str | None:
    found = re.search(f"{FENCE}\n(.*?)\n{FENCE}", content, re.DOTALL)
    return found[1] if found else None


def block_pages(lines: Iterable[str], limit: int) -> list[str]:
    """Code blocks of at most `limit` each that together hold every line. A line too long for one is cut up."""
    room = limit - length(block([""]))
    pages: list[list[str]] = [[]]
    used = 0
    for line in map(_for_code, lines):
        step = len(line) + 1 if length(line) <= room else room // 2
        for piece in (line[start : start + step] for start in range(0, len(line) or 1, step)):
            if pages[-1] and used + length(piece) > room:
                pages.append([])
                used = 0
            pages[-1].append(piece)
            used += length(piece) + 1
    return [block(page) for page in pages]


def moment(seconds: int, style: str = "R") -> str:
    """A time that each reader sees in their own zone: R is relative, d a date."""
    return f"<t:{seconds}:{style}>"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
