"""Pronounces a word that the dictionary lacks from parts that it has."""

import re
from collections.abc import Callable, Iterator

from engine.phonetics.syllables import count_syllables

# A word's phones and frequency, if it is known.
Lookup = Callable[[str], tuple[str, float] | None]

_SUFFIXES = {
    "ing": "IH0 NG", "er": "ER0", "est": "AH0 S T", "y": "IY0", "ie": "IY0", "ey": "IY0", "ish": "IH0 SH",
    "ier": "IY0 ER0", "iest": "IY0 AH0 S T", "ness": "N AH0 S", "iness": "IY0 N AH0 S", "less": "L AH0 S",
    "ly": "L IY0", "ful": "F AH0 L", "able": "AH0 B AH0 L", "ism": "IH2 Z AH0 M", "ist": "IH0 S T",
    "ize": "AY2 Z", "ify": "IH0 F AY2", "ment": "M AH0 N T", "eth": "AH0 TH",
    "'ll": "AH0 L", "'ve": "AH0 V", "'re": "ER0", "'a": "AH0", "'st": "S T", "ed": "", "'d": "",
}  # fmt: skip
_PREFIXES = {"un": "AH0 N", "re": "R IY0", "pre": "P R IY0", "mis": "M IH0 S", "dis": "D IH0 S", "non": "N AA2 N"}
_SIBILANTS = ("S", "Z", "SH", "ZH", "CH", "JH")
_VOICELESS = ("P", "T", "K", "F", "TH", "S", "SH", "CH")
_NO_SECOND_PART = re.compile("(?!up)..|.(ed|ing|er|ies)")  # too short, or likelier an ending: zoo-ted
_COMMON_PART = 3.2  # Zipf: rarer words are too often found inside others by chance


def plural(phones: str) -> str:
    last = phones.rpartition(" ")[2]
    return phones + (" IH0 Z" if last in _SIBILANTS else " S" if last in _VOICELESS else " Z")


def _past(phones: str) -> str:
    last = phones.rpartition(" ")[2]
    return phones + (" IH0 D" if last in ("T", "D") else " T" if last in _VOICELESS else " D")


def _stems(stem: str, suffix: str) -> Iterator[str]:
    """What the stem may have been before the suffix changed its spelling."""
    before_vowel = suffix[0] in "aeiy'"
    if before_vowel and re.search(r"(?<![aeiou])[aeiouy][^aeiouwxy]$", stem):
        yield stem + "e"
        if len(re.findall("[aeiouy]+", stem)) == 1 and suffix[0] != "'":
            return  # a short vowel would have doubled its consonant
    yield stem
    if before_vowel:
        yield stem[:-1] if stem[-1] == stem[-2] else stem + "e"
    if stem.endswith("i"):
        yield stem[:-1] + "y"


def by_affix(word: str, lookup: Lookup) -> str | None:
    for suffix in sorted(_SUFFIXES, key=len, reverse=True):
        stem = word.removesuffix(suffix)
        if stem != word and len(stem) >= 3 and (found := next(filter(None, map(lookup, _stems(stem, suffix))), None)):
            return f"{found[0]} {_SUFFIXES[suffix]}" if _SUFFIXES[suffix] else _past(found[0])
    for prefix, phones in _PREFIXES.items():
        if word.startswith(prefix) and len(word) > len(prefix) + 3 and (found := lookup(word[len(prefix) :])):
            return f"{phones} {found[0]}"
    return None


def by_compound(word: str, lookup: Lookup) -> str | None:
    splits = []
    for cut in range(3, len(word) - 1):
        if _NO_SECOND_PART.fullmatch(word[cut:]):
            continue
        head, tail = lookup(word[:cut]), lookup(word[cut:])
        if head and tail and min(head[1], tail[1]) >= _COMMON_PART:
            splits.append((min(head[1], tail[1]), head[0], tail[0]))
    if not splits:
        return None
    _, head_phones, tail_phones = max(splits)
    return f"{head_phones} {tail_phones.replace('1', '2')}" if count_syllables(tail_phones) else None
