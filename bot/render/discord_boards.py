"""Leaderboards and profiles as Discord text."""

from collections.abc import Sequence

from bot.battle.rules import Rating, shown_rating
from bot.ranking import EXPLANATION, Span
from bot.render.discord_text import block, clip, counted, one_line, plain
from bot.store.standings import Standing

TITLES: dict[Span, str] = {"week": "this week", "month": "this month", "all": "all time"}
REFIGURING = "-# Older verses are being re-scored by a newer detector, and return to the board as they are done."
COLUMN_WIDTH = 10


def leaderboard(span: Span, rows: Sequence[Standing], own: Standing | None, refiguring: bool) -> str:
    lines = [f"**Rhyme density leaderboard: {TITLES[span]}**"]
    lines += [f"**{row.place}.** {plain(row.name)} · {_score(row)}" for row in rows]
    if not rows:
        lines.append("Nobody is ranked here yet.")
    lines.append(f"You are number {own.place}: {_score(own)}" if own else "Post a verse with /rhymes to get a place.")
    return "\n".join([*lines, f"-# {EXPLANATION}", *[REFIGURING] * refiguring])


def battle_board(rows: Sequence[tuple[str, Rating]], first_place: int, own: Rating | None) -> str:
    lines = ["**Battle ratings**"]
    lines += [
        f"**{place}.** {plain(name)} · {record(rating)}" for place, (name, rating) in enumerate(rows, first_place)
    ]
    if not rows:
        lines.append("No battle here has been voted on yet.")
    return "\n".join([*lines, f"Yours: {record(own)}" if own else "Challenge someone with /battle to get a rating."])


def summary(name: str, ranked: int, standing: Standing | None, rating: Rating | None) -> str:
    facts = [f"**{plain(name)}**", counted(ranked, "ranked verse")]
    if standing:
        facts.append(f"number {standing.place} of all time with {standing.points:.0f} points")
    if rating:
        facts.append(f"battle rating {record(rating)}")
    return " · ".join(facts)


def style_table(names: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Values come before their label, so that a phone wraps only the label."""
    widths = [
        max([len(row[column]) for row in rows] + [min(len(name), COLUMN_WIDTH)]) for column, name in enumerate(names, 1)
    ]
    header = [("", *(clip(one_line(name), COLUMN_WIDTH) for name in names))] if len(names) > 1 else []
    return block(
        "  ".join([*(value.rjust(width) for value, width in zip(values, widths, strict=True)), label]).rstrip()
        for label, *values in [*header, *rows]
    )


def record(rating: Rating) -> str:
    return f"{shown_rating(rating.mu)} ({rating.wins} won, {rating.losses} lost, {rating.draws} tied)"


def _score(row: Standing) -> str:
    battles = "" if row.mu is None else f" · battle rating {shown_rating(row.mu)}"
    density = row.points / row.verses / 100
    return f"**{row.points:.0f}** points ({counted(row.verses, 'verse')} at {density:.2f}){battles}"
