"""The leaderboard's rules."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

Span = Literal["week", "month", "all"]
SPANS: tuple[Span, ...] = ("week", "month", "all")

COUNTED_VERSES = 5
EXPLANATION = (
    "Your points are the rhyme densities of your five best verses added up, times 100, so practice never "
    "costs you and one lucky verse isn't enough. Repeats, word lists, gibberish, tiny posts and copies earn nothing."
)

Origin = Literal["own", "member", "bot"]
# A text is a copy when this share of its four-word runs is already known. A reused four-bar hook stays below it.
COPIED_SHARE = 0.35
COPY_REASONS: dict[Origin, str] = {
    "own": "You have already posted these bars here; to rank a rewrite, first delete the old entry with /mybars.",
    "member": "These bars are close to ones that another member posted first.",
    "bot": "These bars are close to ones that I wrote.",
}
STRUCK_REASON = "A moderator struck this entry."


class Figures(NamedTuple):
    """What is stored about a text beside the text itself."""

    version: str
    density: float
    flaw: str | None  # the engine's reason not to rank it
    features: Mapping[str, float]
    fingerprint: frozenset[int]


class Period(NamedTuple):
    key: str
    start: int  # Unix seconds
    end: int


def period_at(span: Span, moment: int) -> Period:
    """The calendar week or month, in UTC, that holds a moment. Weeks start on Monday."""
    if span == "all":
        return Period("all", 0, 2**62)
    day = datetime.fromtimestamp(moment, UTC).replace(hour=0, minute=0, second=0)
    if span == "week":
        start = day - timedelta(days=day.weekday())
        end = start + timedelta(days=7)
    else:
        start = day.replace(day=1)
        end = (start + timedelta(days=31)).replace(day=1)
    return Period(f"{span} {start:%Y-%m-%d}", int(start.timestamp()), int(end.timestamp()))


def points(densities: Sequence[float]) -> float:
    return round(100 * sum(sorted(densities, reverse=True)[:COUNTED_VERSES]), 6)
