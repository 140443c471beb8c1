"""What the channel is told in each phase of a battle."""

from collections.abc import Sequence

import discord

from bot.battle.rules import Battle, Contestant, Rating
from bot.chat.controls import Control, button
from bot.ranking import Figures
from bot.render.discord_boards import record
from bot.render.discord_text import counted, moment, plain, quoted

COPY_WARNINGS = {
    "own": "posted here before",
    "member": "close to another member's bars",
    "bot": "close to bars that I wrote",
}


def opening(battle: Battle, deadline: int) -> tuple[str, list[Control]]:
    return (_invitation if battle.phase == "invited" else _call_to_write)(battle, deadline)


def _invitation(battle: Battle, deadline: int) -> tuple[str, list[Control]]:
    challenger, rival = battle.contestants
    text = (
        f"{_title(battle)}\n<@{rival.user_id}>, {plain(challenger.name)} challenges you, with "
        f"{counted(battle.minutes, 'minute')} to write. The offer ends {moment(deadline)}."
    )
    accept = button("Accept", "accept", battle.id, style=discord.ButtonStyle.success)
    return text, [accept, button("Decline", "decline", battle.id)]


def _call_to_write(battle: Battle, deadline: int) -> tuple[str, list[Control]]:
    text = f"{_title(battle)}\nIt's on. Verses stay hidden until both are in, and time is up {moment(deadline)}."
    return text, [button("Hand in my verse", "write", battle.id, style=discord.ButtonStyle.primary)]


def ballot(battle: Battle, deadline: int, figures: Sequence[Figures]) -> tuple[str, list[Control]]:
    lines = [_title(battle), *map(_figures, battle.contestants, figures)]
    lines.append(f"The vote decides, not the figures. One each, none for the contestants; it ends {moment(deadline)}.")
    votes = [
        button(f"Vote for {one.name}", "vote", battle.id, one.side, style=discord.ButtonStyle.primary)
        for one in battle.contestants
    ]
    return "\n".join(lines), votes


def result(battle: Battle, figures: Sequence[Figures], ratings: Sequence[Rating | None]) -> str:
    if battle.ending == "withdrawn" or len(battle.contestants) < 2:
        return "The battle is off: a contestant withdrew."
    lines = [_title(battle), _outcome(battle)]
    for one, measured, rating in zip(battle.contestants, figures, ratings, strict=False):
        lines.append(_figures(one, measured) + (f" · rating {record(rating)}" if rating else ""))
    return "\n".join(lines)


def _outcome(battle: Battle) -> str:
    rival = plain(battle.contestants[1].name)
    if battle.ending == "declined":
        return f"{rival} declined."
    if battle.ending == "unanswered":
        return f"{rival} didn't answer in time, so the battle is off."
    if battle.ending == "no-show":
        if wrote := [plain(one.name) for one in battle.contestants if one.lyrics]:
            return f"Only **{wrote[0]}** handed in a verse, and wins by walkover. Ratings are unchanged."
        return "Neither handed in a verse, so the battle is off."
    most, fewest = sorted(battle.tally, reverse=True)
    if most == fewest:
        return f"It's a tie, {most} to {fewest}." if most else "Nobody voted, so there is no winner."
    return f"**{plain(battle.contestants[battle.tally.index(most)].name)}** wins, {most} to {fewest}."


def _title(battle: Battle) -> str:
    names = " vs ".join(plain(one.name) for one in battle.contestants)
    return f"**Battle: {names}**" + (f" on {quoted(battle.topic)}" if battle.topic else "")


def _figures(one: Contestant, figures: Figures) -> str:
    facts = [
        f"**{plain(one.name)}**",
        f"density {figures.density:.2f}",
        f"{figures.features['rhymes_per_line']:.1f} rhymes a bar",
    ]
    return " · ".join([*facts, COPY_WARNINGS[one.copied]] if one.copied else facts)
