"""Digits as the words that a rapper says."""

import re
from functools import cache

from data import read_list

_NUMBER = re.compile(r"(?P<sign>[$£€#']?)(?P<digits>\d+(?:[,.:/]\d+)*) ?(?P<unit>[a-z]*|'s|[%$£€])")
_MONEY = {"$": "dollar", "£": "pound", "€": "euro"}
_SCALES = {"m": "million", "mil": "million", "b": "billion", "bn": "billion"}
_UNITS = {
    "%": "percent", "k": "k", "mm": "millimeter", "x": "times", "am": "a.m", "pm": "p.m", "kg": "kilos",
    "ft": "feet", "hr": "hour", "hrs": "hours", "min": "minutes", "mins": "minutes", "yrs": "years", "v": "v",
}  # fmt: skip
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_LONGEST_QUANTITY = 15  # digits


@cache
def _table() -> dict[int, tuple[str, str]]:
    """Number to its words and the ordinal form of its last word."""
    rows = (line.split("\t") for line in read_list("numbers.tsv"))
    return {int(number): (words, ordinal) for number, words, ordinal in rows}


def _cardinal(number: int) -> str:
    if number < 1000:
        return _table()[number][0]
    scale = 1000 ** ((len(str(number)) - 1) // 3)
    many, rest = divmod(number, scale)
    return f"{_cardinal(many)} {_table()[scale][0].split()[-1]} {_cardinal(rest) if rest else ''}".strip()


def _one_by_one(digits: str) -> str:
    return " ".join("oh" if digit == "0" else _cardinal(int(digit)) for digit in digits)


def _in_pairs(digits: str) -> str:
    """As years and area codes go: nineteen ninety nine, eight oh eight."""
    head, tail = digits[:-2], digits[-2:]
    return f"{_cardinal(int(head))} {'hundred' if tail == '00' else _integer(tail)[0]}"


def _integer(digits: str, quantity: bool = False) -> list[str]:
    if len(digits) > _LONGEST_QUANTITY or (digits[0] == "0" and len(digits) > 1):
        return [_one_by_one(digits)]
    number = int(digits)
    if quantity or not 100 < number < 10_000 or number % 1000 == 0:
        return [_cardinal(number)]
    year = 1100 <= number < 2000 or 2010 <= number < 2100
    readings = [_cardinal(number), _in_pairs(digits)]
    return readings[::-1] if year or (len(digits) == 3 and digits[1] == "0") else readings


def _digits(digits: str, quantity: bool) -> list[str]:
    if digits.isdigit():
        return _integer(digits, quantity)
    if re.fullmatch(r"\d{1,3}(,\d{3})+", digits):
        return _integer(digits.replace(",", ""), quantity=True)
    if decimal := re.fullmatch(r"([\d,]+)\.(\d+)", digits):
        return [f"{_digits(decimal[1], quantity=True)[0]} point {_one_by_one(decimal[2])}"]
    if hour := re.fullmatch(r"(\d\d?):00", digits):
        return [_cardinal(int(hour[1])) + ("" if quantity else " o'clock")]
    return [" ".join(_integer(part)[0] for part in re.findall(r"\d+", digits))]


def _ordinal(words: str) -> str:
    *head, last = words.split()
    return " ".join([*head, next((nth for said, nth in _table().values() if said.split()[-1] == last), last)])


def _plural(words: str) -> str:
    return words[:-1] + "ies" if words.endswith("y") else words + ("es" if words.endswith("x") else "s")


def number_readings(spelling: str) -> list[str]:
    """The ways to say a number with its sign and unit, the likeliest first; none if this is not one."""
    match = _NUMBER.fullmatch(spelling)
    if not match:
        return []
    sign, digits, unit = match.groups()
    if unit in _MONEY:
        sign, unit = unit, ""
    if sign in _MONEY:
        if cents := re.fullmatch(r"([\d,]+)\.(\d\d)", digits):
            return [" ".join(_digits(part, quantity=True)[0] for part in cents.groups() if part != "00") or "zero"]
        amount = _digits(digits, quantity=True)[0]
        if unit == "k":
            return [f"{amount} k"]
        money = _MONEY[sign] + ("" if digits == "1" and not unit else "s")
        return [f"{amount} {_SCALES.get(unit, unit)} {money}"]
    if unit in _ORDINAL_ENDINGS:
        return [_ordinal(_digits(digits, quantity=True)[0])]
    if unit in ("s", "'s", "z"):
        return [_plural(words) for words in _digits(digits, quantity=False)]
    if unit and unit not in _UNITS:
        return []
    before = "number" if sign == "#" else ""
    return [f"{before} {words} {_UNITS.get(unit, '')}" for words in _digits(digits, quantity=bool(unit))]
