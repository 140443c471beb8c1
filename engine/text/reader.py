"""Typed text to bars of tokens."""

import re
from typing import NamedTuple

from engine.limits import MAX_BARS, MAX_CHARACTERS, Refusal
from engine.results import Span
from engine.text.letters import APOSTROPHES, COMBINING, HYPHENS, INVISIBLE, in_other_script
from engine.text.markup import rapped_text

_LETTER = r"[^\W_]"
_RUN = rf"(?:{_LETTER}|[Ⓐ-ⓩ])(?:{_LETTER}++|[Ⓐ-ⓩ{COMBINING}{INVISIBLE}])*+"
_JOINT = (
    rf"[{APOSTROPHES}&]|[*$@#%]++|!(?=[a-z]{{1,4}}\b|(?<=[A-Z]!)[A-Z]{{1,4}}\b)"  # don't, R&B, f**k, ca$h, sh!t
    r"|(?<=\d)[.:/](?=\d)|(?<=\d),(?=\d\d\d\b)"  # 2.5, 9:30, 24/7, 1,000
    r"|(?:\|\||__|~~)(?=[a-z])|(?<=\b[a-zA-Z])(?:--++|__++)(?=[a-z]{1,3}\b)"  # markup or dashes inside a word
    rf"|(?<=\b[a-zA-Z])[.{HYPHENS}](?=[a-zA-Z]\b)|(?<=\b[wWbB])/(?=[oOcC]\b)"  # V.I.P., M-O-N-E-Y, w/o
    rf"|(?:(?<=\b[rRdD][eE])|(?<=\b[pP][rR][eE])|(?<=\bA)(?<![{HYPHENS}]A))[{HYPHENS}]"  # re-up, A-list
)
TOKEN = re.compile(
    r"[a-zA-Z]++(?=[ ,]|$)"  # the common case, tried first for speed
    rf"|(?:[$£€]|#(?=\d)|[{APOSTROPHES}](?=\d\d|(?:em|til|cause|bout|round|fore)\b))?{_RUN}(?:(?:{_JOINT}){_RUN})*+"
    rf"(?:(?<=[iI][nN])[{APOSTROPHES}]|(?<=\d)[%€£]|\$++|\*\*++|(?<=\b[wW])/)?"
    r"|(?<= )[&@+=](?= )"
)


class Line(NamedTuple):
    span: Span
    tokens: list[str]
    spans: list[Span]
    stanza: int


class Reading(NamedTuple):
    lines: list[Line]
    rapped: str  # the text with everything that is not rapped blanked out
    skipped_lines: int  # in another script
    site_debris: bool


def tokens_of(text: str) -> list[str]:
    """The words of one line, as typed."""
    return TOKEN.findall(text)


def read_text(text: str) -> Reading:
    """Raises Refusal if the text is too long or has no bars."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"That is {len(text):,} characters and the limit is {MAX_CHARACTERS:,}: send it in parts.")
    rapped, site_debris = rapped_text(text)
    lines: list[Line] = []
    start = stanza = skipped = 0
    for line in rapped.split("\n"):
        end = start + len(line)
        if in_other_script(line):
            skipped += 1
        elif spans := [match.span() for match in TOKEN.finditer(rapped, start, end)]:
            shouted = line.isupper() and len(spans) > 1
            tokens = [rapped[a:b].lower() for a, b in spans] if shouted else [rapped[a:b] for a, b in spans]
            lines.append(Line((spans[0][0], spans[-1][1]), tokens, spans, stanza))
        elif lines and text[start - 1] != "/":
            stanza = lines[-1].stanza + 1
        start = end + 1
    if len(lines) > MAX_BARS:
        raise Refusal(f"That is {len(lines):,} bars and the limit is {MAX_BARS}: send it in parts.")
    if skipped and not lines:
        raise Refusal("That is not in the Latin alphabet, and I can only hear English: send bars in English.")
    if not lines:
        raise Refusal("I found no bars there: send a few lines of words, one bar a line.")
    return Reading(lines, rapped, skipped, site_debris)
