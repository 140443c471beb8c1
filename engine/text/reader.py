"""Typed text to bars of tokens."""

import re
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine.limits import MAX_BARS, MAX_CHARACTERS, Refusal
from engine.results import Span
from engine.text.letters import APOSTROPHES, COMBINING, HYPHENS, INVISIBLE, in_other_script
from engine.text.markup import rapped_text

# No group takes a possessive quantifier, which Python 3.11.2 (Debian 12) gets wrong.
_LETTER = r"[^\W_]"
_RUN = rf"(?:{_LETTER}|[Ⓐ-ⓩ])(?:{_LETTER}++|[Ⓐ-ⓩ{COMBINING}{INVISIBLE}])*"
_JOINT = (
    rf"[{APOSTROPHES}&]|[*$@#%]++|!(?=[a-z]{{1,4}}\b|(?<=[A-Z]!)[A-Z]{{1,4}}\b)"  # don't, R&B, f**k, ca$h, sh!t
    r"|(?<=\d)[.:/](?=\d)|(?<=\d),(?=\d\d\d\b)|(?<=\d) (?=[ap]m\b)"  # 2.5, 9:30, 24/7, 1,000, 3 am
    r"|(?:\|\||__|~~)(?=[a-z])|(?<=\b[a-zA-Z])(?:--++|__++)(?=[a-z]{1,3}\b)"  # markup or dashes inside a word
    rf"|(?<=\b[a-zA-Z])[{HYPHENS}.](?=[a-zA-Z]\b)|(?<=\b[wWbB])/(?=[oOcC]\b)"  # V.I.P., M-O-N-E-Y, w/o
    rf"|(?:(?<=\b[rRdD][eE])|(?<=\b[pP][rR][eE])|(?<=\bA)(?<![{HYPHENS}]A))[{HYPHENS}]"  # re-up, A-list
)
TOKEN = re.compile(
    r"[a-zA-Z]++(?![^ ,\n])"  # the common case, tried first for speed
    rf"|(?:[$£€]|#(?=\d)|[{APOSTROPHES}](?=\d\d|(?:em|til|cause|bout|round|fore)\b))?{_RUN}(?:(?:{_JOINT}){_RUN})*"
    rf"(?:(?<=[iI][nN])[{APOSTROPHES}]|(?<=\d)[%€£]|\$++|\*\*++|(?<=\b[wW])/)?"
    r"|(?<= )[&@+=](?= )"
)
_AROUND_TOKENS = re.compile(rf"(?![ ,\n])({TOKEN.pattern})")
_CAPITALS = re.compile(r"[A-Z][A-Z]")
_PAUSES = tuple(",.;:!?…—–")


class Reading(NamedTuple):
    """Words are numbered through the whole text."""

    tokens: list[str]
    spans: list[Span]
    first_words: list[int]  # of each bar, and then the number of words
    stanzas: list[int]  # of each bar
    pauses: list[int]  # the words that a punctuation mark follows
    skipped_lines: int  # in another script
    site_debris: bool

    @property
    def bars(self) -> list[list[str]]:
        return [self.tokens[start:end] for start, end in pairwise(self.first_words)]


def tokens_of(text: str) -> list[str]:
    """The words of one line, as typed."""
    return TOKEN.findall(text)


def _without_other_scripts(text: str) -> tuple[str, int]:
    lines = text.split("\n")
    foreign = [number for number, line in enumerate(lines) if in_other_script(line)]
    for number in foreign:
        lines[number] = " " * len(lines[number])
    return "\n".join(lines), len(foreign)


def read_text(text: str) -> Reading:
    """Raises Refusal if the text is too long or has no bars."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"That is {len(text):,} characters and the limit is {MAX_CHARACTERS:,}: send it in parts.")
    rapped, site_debris = rapped_text(text)
    rapped, skipped = (rapped, 0) if rapped.isascii() else _without_other_scripts(rapped)
    parts = _AROUND_TOKENS.split(rapped)
    tokens, offsets = parts[1::2], list(accumulate(map(len, parts)))
    if skipped and not tokens:
        raise Refusal("That is not in the Latin alphabet, and I can only hear English: send bars in English.")
    if not tokens:
        raise Refusal("I found no bars there: send a few lines of words, one bar a line.")
    spans = list(zip(offsets[::2], offsets[1::2], strict=False))

    first_words, stanzas, pauses = [0], [0], []
    for word, gap in [(word, gap) for word, gap in enumerate(parts[2:-1:2]) if gap != " "]:
        if "\n" in gap:
            first_words.append(word + 1)
            blank_line = gap.count("\n") > 1 + text.count("/", spans[word][1], spans[word + 1][0])
            stanzas.append(stanzas[-1] + blank_line)
        elif gap.startswith(_PAUSES):
            pauses.append(word)
    if len(first_words) > MAX_BARS:
        raise Refusal(f"That is {len(first_words):,} bars and the limit is {MAX_BARS}: send it in parts.")
    first_words.append(len(tokens))
    for start, end in pairwise(first_words) if _CAPITALS.search(rapped) else ():
        if end - start > 1 and rapped[spans[start][0] : spans[end - 1][1]].isupper():
            tokens[start:end] = map(str.lower, tokens[start:end])  # shouting: no word in it is an acronym for that
    return Reading(tokens, spans, first_words, stanzas, pauses, skipped, site_debris)
