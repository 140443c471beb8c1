"""Blanks out whatever is not rapped. Every character keeps its offset."""

import re
from string import digits

from engine.text.letters import INVISIBLE

_LEAD = r"^[^\w\n]*+"  # quote marks, bullets and emphasis before a line's first word
_TRAIL = r"[^\w\n]*+$"
_SECTION = (
    r"(?i:(?:(?:1st|2nd|3rd|first|second|third|final|last|repeat) )?(?:(?:pre|post)[- ]?)?"
    r"(?:verse|chorus|hook|bridge|intro|outro|refrain|interlude|skit|instrumental)"
    r"(?: ?#?(?:\d+|one|two|three|four|five|six|seven|eight|i{1,3}|iv)\b)?(?: ?\(?(?:x ?\d|\d ?x)\)?)?)"
)
_NAMES = r"(?:[ &,]*+(?:[A-Z0-9][\w.$'’-]*+|feat\.?|ft\.?|and)){1,6}"
_PERFORMER = rf"[\s*_]*[:–—-][ *_]*{_NAMES}|(?<=\d)[ *_]*[:–—-](?: ?[\w$]++){{1,2}}"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"

_LINE_BREAK = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]|(?:\\r)?\\n|<br ?/?>")
_SLASH_BREAK = re.compile(r"(?<=\s)(?!(?<=24 )/ ?7\b)/++|(?<![/\s])(?<!\b[wW])/++(?=\s|$)")
_SITE_DEBRIS = re.compile(
    rf"{_LEAD}(?:\d+ Contributors?(?:.{{0,400}}?Lyrics(?:[^\[]{{0,600}}?Read More)?|{_TRAIL})"
    r"|See .{1,60} Live(?=\s?Get tickets)|Get tickets as low as \$\d+|Submit Corrections$"
    r"|(?:Writer\(s\)|Songwriters|Lyrics licensed by) ?: [A-Z].*|Source: (?:Musixmatch|LyricFind))"
    rf"|You might also like(?= *$|[A-Z\[\d])|(?<![ \d])(?:\d[\d.]{{0,5}}K?)?Embed *$| \d+Embed *$"
    r"|Get tickets as low as \$\d+",
    re.MULTILINE,
)
_SITE_WORDS = ("Contributor", "Embed", "might also", "Get tickets", "Corrections", "riter", "Source", "licensed by")
_INLINE = re.compile(
    r"\(?(?:https?://|www\.|\b[a-z][a-z.]{1,40}\.(?:com|net|org|gg|be|io|ly|fm|ee)/)[^\s\\]++"  # links
    r"|<(?:a?:\w+:|@[!&]?|#|t:|/[\w -]{1,99}:)\d++(?::\w)?>"  # mentions and custom emoji
    r"|@(?:everyone|here)\b|(?<![\w@*])@[^\W\d][\w.]++(?= *(?:$|@))|^@[^\W\d][\w.]++"  # typed mentions
    r"|:(?:[a-z][\w+-]{1,40}|100):|<(?<!\S<)3+\b|[:;](?<!\S[:;])-?[DPp]\b"  # emoji
    r"|</?(?:[bisup]|em|strong|span|font|div)(?: \w+=[^<>\n]{0,200})?>|&(?:quot|nbsp|[lg]t);|(?<=&)amp;"  # HTML
    r"|[\d#*]\ufe0f?\u20e3|ℹ\ufe0f"  # emoji made from a digit or a letter
    r"|\x1b\[[\d;]*+[A-Za-z]|```[\w+-]++(?= *$)",  # colour codes, a fence's language
    re.MULTILINE,
)
_INLINE_SIGNS = (*"/<@:;\x1b`\u20e3ℹ", "www")
_BRACKETED = re.compile(r"\[[^\[\]\n]*+\]|\([^()\n]*+\)|\{[^{}\n]*+\}|（[^（）\n]*+）")
_BRACKETED_LABEL = re.compile(rf".[\s*_]*+(?:{_SECTION}(?!,| [a-z])|[a-z]{{2,6}}:|(?i:prod(?:uced|\.)? by )|Part \w+:)")
# Opening on a line break, rather than on ^, lets the search skip from line to line.
_LINE_START = re.compile(
    rf"\n_*+[^\w\n!/]*+_*+[^\w\n!/]*+(?:{_SECTION}(?:{_PERFORMER})?[ _]*{_TRAIL}|{_SECTION}[*_]*:"
    r"|[A-Z]\w*+:[ *_]*$"  # who raps next
    r"|\d{1,3}[.):](?=[ A-Za-z])"  # list numbers
    rf"|(?:\d+ *\n)?{_CLOCK} *--> *{_CLOCK}|(?!(?<=\A\n){_CLOCK}\s*\Z){_CLOCK}{_TRAIL}"  # subtitle times
    r"|[!/]rhymes\b)",
    re.MULTILINE,
)
_CHAT_HEADER = re.compile(r"^.{1,40} — (?:Today at |Yesterday at |[\d/.-]+,? )?\d\d?:\d\d(?: ?[AP]M)? *$", re.MULTILINE)
_LEADING_NUMBER = re.compile(rf"{_LEAD}(?:{_CLOCK}(?=\s)(?! ?[aApP]\.?[mM]\b)|\d{{1,3}} [-–] )", re.MULTILINE)
_REPEAT_MARK = re.compile(rf"(?<!\bthe)(?<!\bmy)(?<!\ba) (?:[x×] ?[2-48]|[24][x×]){_TRAIL}", re.MULTILINE)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?=[^\s*])(.{1,300}?)(?<![\s*])\1(?![\w*])")
_INVISIBLE_AT_EDGE = re.compile(rf"(?<![\w{INVISIBLE}])[{INVISIBLE}]+")
_ODD_SPACE = re.compile(r"[^\S\n ]")
_MAX_AD_LIB_WORDS = 3
_MAX_LABEL_WORDS = 5


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _break(match: re.Match[str]) -> str:
    return "\n".rjust(len(match[0]))


def _blank_aside(match: re.Match[str]) -> str:
    most = _MAX_LABEL_WORDS if match[0][0] == "[" else _MAX_AD_LIB_WORDS
    words = match[0].lower().replace(",", " ").strip("()[]{}").split()
    return _blank(match) if len(set(words)) <= most or _BRACKETED_LABEL.match(match[0]) else match[0]


def rapped_text(text: str) -> tuple[str, bool]:
    """The text with `\\n` at every bar break and spaces over the rest, and whether it held lyrics-site debris."""
    holds = text.__contains__  # far cheaper than a search, and most texts need few of these steps
    if holds("\\") or holds("<") or not text.replace("\n", " ").isprintable():
        text = _ODD_SPACE.sub(" ", _LINE_BREAK.sub(_break, text))
    if not text.isascii():
        text = _CHAT_HEADER.sub(_blank, _INVISIBLE_AT_EDGE.sub(_blank, text))
    debris = 0
    if any(map(text.__contains__, _SITE_WORDS)):
        text, debris = _SITE_DEBRIS.subn(_blank, text)
    if any(map(holds, _INLINE_SIGNS)):
        text = _SLASH_BREAK.sub(_break, _INLINE.sub(_blank, text))
    if any(map(holds, "([{（")):
        text = _BRACKETED.sub(_blank_aside, text)
    text = _LINE_START.sub(lambda match: "\n".ljust(len(match[0])), "\n" + text)[1:]
    if holds("*"):
        text = _EMPHASIS.sub(lambda match: match[2].center(len(match[0])), text)
    if any(map(holds, digits)):
        # One bar may open with a time or a number; a transcript or a list has one on line after line.
        if len(_LEADING_NUMBER.findall(text)) > max(1, text.strip().count("\n") // 3):
            text = _LEADING_NUMBER.sub(_blank, text)
        text = _REPEAT_MARK.sub(_blank, text)
    return text, debris > 0
