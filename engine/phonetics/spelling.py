"""Between letters and sounds: where a word's syllables start, and how to write its sounds for people."""

import itertools
import re

from engine.text.letters import plain

_VOWEL_LETTERS = re.compile(r"(?:(?<!q)u|[aeio*])(?:[aeiou*]|[wy](?![aeiou]))*|y+(?![aeiou])|y(?=ing?)")
_FINAL_E = re.compile(r"(?<![^aeioul]l)e[sd]?$")
_MAGIC_E = re.compile(r"(?<=[aeiou][^aeiou])e(?=[^aeiou][aeiouy])")
_DIGRAPHS = ("ch", "ck", "gh", "ng", "ph", "sh", "th", "wh", "qu")
_HIATUS = re.compile(r"[aeiouy](?=ing?)|i(?=[aou]|e[rnt])|e(?=[ao])|u(?=[aeio])|o(?=[ei])|a(?=[oi])")
_RESPELLED = {
    "AA": "ah", "AE": "a", "AH": "uh", "AO": "aw", "AW": "ow", "AY": "y", "EH": "eh", "ER": "ur", "EY": "ay",
    "IH": "ih", "IY": "ee", "OW": "oh", "OY": "oy", "UH": "uu", "UW": "oo", "DH": "th", "HH": "h", "JH": "j",
}  # fmt: skip
_RESPELLED_CLOSED = {"EH": "e", "IH": "i", "AH": "u"}
_RESPELLED_BEFORE_R = {"AO": "o", "AA": "a", "EH": "ai", "IH": "ee"}
_SHORT_VOWELS = ("AE", "EH", "IH", "AH", "UH", "AO")
_ONSET = re.compile(r"(?!NG)[A-Z]+|(S )?([PBKGF] [LRY]|(T|D|TH) R|[KT] W)|S [PTKMNLW]")


def syllable_cuts(typed: str, count: int) -> tuple[int, ...]:
    """`count + 1` offsets into the typed word that bound its syllables, found from its vowel letters."""
    if count < 2:
        return (0, len(typed))
    letters = typed.lower()
    if not typed.isascii():  # one letter for each character, so that offsets hold
        letters = "".join(plain(char).lower().replace("é", "a")[:1] or "-" for char in typed)
    groups = [match.span() for match in _VOWEL_LETTERS.finditer(letters)]
    # A lone e is silent first at the end of the word (not in -le), then at the end of a part, as in homeless.
    silent = [g for g in groups[1:] if letters[g[0] : g[1]] == "e"]
    silent.sort(key=lambda g: (bool(_FINAL_E.match(letters, g[0])), bool(_MAGIC_E.match(letters, g[0]))))
    while len(groups) > count:
        groups.remove(silent.pop() if silent else groups[-2])
    for match in _HIATUS.finditer(letters):
        cut = match.end()
        if len(groups) < count and (group := next((g for g in groups if g[0] < cut < g[1]), None)):
            groups[groups.index(group) : groups.index(group) + 1] = [(group[0], cut), (cut, group[1])]
    if len(groups) != count:
        return (*tuple(len(typed) * n // count for n in range(count)), len(typed))
    cuts = []
    for (_, end), (start, _) in itertools.pairwise(groups):
        cut = (end + start) // 2 if start - end != 3 else end + 1 + (letters[end + 2] not in "lrh")
        if cut > end and letters[cut - 1 : cut + 1] in _DIGRAPHS:
            cut += 1 if letters[cut] in "kg" or letters[cut - 1] == "g" else -1
        if letters[end:start] == "tch":
            cut = start
        if "e" in letters[end:start]:
            cut = letters.index("e", end) + 1
        cuts.append(start if letters[end:start] == "x" else cut)
    return (0, *cuts, len(typed))


def _opening(consonants: list[str], after_short_vowel: bool) -> int:
    """How many of the consonants between two vowels a speaker gives to the second."""
    count = next((n for n in (3, 2, 1) if n <= len(consonants) and _ONSET.fullmatch(" ".join(consonants[-n:]))), 0)
    return count - 1 if after_short_vowel and 0 < count == len(consonants) else count


def _respell_syllable(onset: list[str], vowel: str, coda: list[str]) -> str:
    sound = vowel[:2]
    letters = _RESPELLED[sound]
    if coda:
        letters = (_RESPELLED_BEFORE_R if coda[0] == "R" else _RESPELLED_CLOSED).get(sound, letters)
    if sound == "AY" and not onset:
        letters = "eye"
    written = "".join([*(_RESPELLED.get(c, c) for c in onset), letters, *(_RESPELLED.get(c, c) for c in coda)])
    return written.upper() if vowel[2] == "1" else written.lower()


def respell(phones: str) -> str:
    """Such as "OR-inj": capitals carry the stress."""
    first, *rest = re.split(r"([A-Z]{2}\d)", phones)
    onset, parts = first.split(), []
    for at in range(0, len(rest), 2):
        vowel, following = rest[at], rest[at + 1].split()
        short = vowel[2] != "0" and vowel[:2] in _SHORT_VOWELS
        closing = len(following) - (_opening(following, short) if at + 2 < len(rest) else 0)
        parts.append(_respell_syllable(onset, vowel, following[:closing]))
        onset = following[closing:]
    return "-".join(parts)
