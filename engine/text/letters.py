"""Typed characters to plain Latin letters."""

import unicodedata

APOSTROPHES = "'’‘ʼ´`′＇"
HYPHENS = "-‐‑"
# Zero-width and direction marks, and accents typed after their letter.
INVISIBLE = "\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
COMBINING = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"

_LOOKALIKES = dict(
    zip(
        "аеорсухіјѕԁһԛԝАВЕКМНОРСТУХІЈЅαεικνορτυχΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
        "aeopcyxijsdhqwABEKMHOPCTYXIJSaeikvoptuxABEZHIKMNOPTYX",
        strict=True,
    )
)
_PLAIN = str.maketrans(_LOOKALIKES | dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(HYPHENS, "-"))


def _is_latin(letter: str) -> bool:
    return unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "").startswith("LATIN")


def in_other_script(text: str) -> bool:
    """Whether the text is mostly in another script, rather than Latin with look-alike letters."""
    if text.isascii():
        return False
    letters = [char for char in text if char.isalpha() and char not in _LOOKALIKES and char not in APOSTROPHES]
    return 2 * sum(map(_is_latin, letters)) < len(letters)


def plain(word: str) -> str:
    """The word in ASCII, keeping its case, `£`, `€` and the `é` that tells rosé from rose."""
    if word.isascii():
        return word.replace("`", "'")
    from anyascii import anyascii

    visible = "".join(char for char in word if unicodedata.category(char) != "Cf")
    composed = unicodedata.normalize("NFKC", visible.translate(_PLAIN))
    return "".join(char if char in "éÉ£€" else anyascii(char) for char in composed)
