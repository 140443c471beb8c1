"""Between letters and sounds: where a word's syllables start, and how to write its sounds for people."""

import re

from engine.phonetics.syllables import syllabify
from engine.text.letters import plain

_VOWEL_LETTERS = re.compile(r"(?:(?<!q)u|[aeio*])(?:[aeiou*]|[wy](?![aeiou]))*|y+(?![aeiou])|y(?=ing?)")
_DIGRAPHS = ("ch", "ck", "gh", "ng", "ph", "sh", "th", "wh", "qu")
_HIATUS = re.compile(r"[aeiouy](?=ing?)|i(?=[aou]|e[rnt])|e(?=[ao])|u(?=[aeio])|o(?=[ei])|a(?=[oi])")
_RESPELLED = {
    "AA": "ah", "AE": "a", "AH": "uh", "AO": "aw", "AW": "ow", "AY": "y", "EH": "eh", "ER": "ur", "EY": "ay",
    "IH": "ih", "IY": "ee", "OW": "oh", "OY": "oy", "UH": "uu", "UW": "oo", "DH": "th", "HH": "h", "JH": "j",
}  # fmt: skip
_RESPELLED_CLOSED = {"EH": "e", "IH": "i", "AH": "u"}


def syllable_cuts(typed: str, count: int) -> tuple[int, ...]:
    """`count + 1` offsets into the typed word that bound its syllables, found from its vowel letters."""
    if count < 2:
        return (0, len(typed))
    letters = "".join(plain(char).lower().replace("é", "a")[:1] or "-" for char in typed)
    groups = [match.span() for match in _VOWEL_LETTERS.finditer(letters)]
    # A lone e is the likeliest to be silent, the later the likelier, unless it belongs to a final -le.
    silent = [g for g in groups[1:] if letters[g[0] : g[1]] == "e"]
    silent.sort(key=lambda g: not re.search(r"[^aeioul]le[sd]?$|er", letters[g[0] - 2 : g[0] + 3]))
    while len(groups) > count:
        groups.remove(silent.pop() if silent else groups[-2])
    for match in _HIATUS.finditer(letters):
        cut = match.end()
        if len(groups) < count and (group := next((g for g in groups if g[0] < cut < g[1]), None)):
            groups[groups.index(group) : groups.index(group) + 1] = [(group[0], cut), (cut, group[1])]
    if len(groups) != count:
        return tuple(len(typed) * n // count for n in range(count)) + (len(typed),)
    cuts = []
    for (_, end), (start, _) in zip(groups, groups[1:], strict=False):
        cut = (end + start) // 2 if start - end != 3 else end + 1 + (letters[end + 2] not in "lrh")
        if cut > end and letters[cut - 1 : cut + 1] in _DIGRAPHS:
            cut += 1 if letters[cut] in "kg" or letters[cut - 1] == "g" else -1
        cuts.append(start if letters[end:start] == "x" else cut)
    return (0, *cuts, len(typed))


def respell(phones: str) -> str:
    """Such as "OR-inj": capitals carry the stress."""
    parts = []
    syllables = syllabify(phones)
    for syllable in syllables:
        vowel = _RESPELLED[syllable.vowel]
        if syllable.coda:
            vowel = _RESPELLED_CLOSED.get(syllable.vowel, vowel)
        if syllable.coda[:1] == ("R",):
            vowel = {"AO": "o", "AA": "a", "EH": "ai", "IH": "ee"}.get(syllable.vowel, vowel)
        if syllable.vowel == "AY" and not syllable.onset:
            vowel = "eye"
        onset, coda = ("".join(_RESPELLED.get(c, c.lower()) for c in part) for part in (syllable.onset, syllable.coda))
        part = onset + vowel + coda
        parts.append(part.upper() if syllable.stress == 1 else part)
    return "-".join(parts)
