"""Buttons, menus and forms. All that one needs is in its custom id or its message, so it outlives a restart."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, TypeVar

import discord

from bot.render.discord_text import FORM_TEXT_LIMIT, OPTION_LIMIT, clip, one_line

Control = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]
Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

SEPARATOR = ":"


def handles(action: str) -> Callable[[H], H]:
    """Mark a cog's method as the answer to an action. It gets the Call, then the control's arguments as text."""

    def mark(method: H) -> H:
        method.__dict__["action"] = action
        return method

    return mark


def handlers_in(cog: object) -> dict[str, Handler]:
    marked = {name: getattr(member, "action", None) for name, member in vars(type(cog)).items()}
    return {action: getattr(cog, name) for name, action in marked.items() if action}


def custom_id(action: str, *arguments: object) -> str:
    words = ("" if argument is None else str(argument).replace(SEPARATOR, " ") for argument in arguments)
    return clip(SEPARATOR.join([action, *words]), OPTION_LIMIT)


def button(
    label: str, action: str, *arguments: object, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> Control:
    return discord.ui.Button(label=label, custom_id=custom_id(action, *arguments), style=style)


def menu(placeholder: str, options: Sequence[tuple[str, object]], action: str, *arguments: object) -> Control:
    entries = [discord.SelectOption(label=clip(label, OPTION_LIMIT), value=str(value)) for label, value in options]
    return discord.ui.Select(custom_id=custom_id(action, *arguments), placeholder=placeholder, options=entries)


def pager(action: str, page: int, more: bool, *arguments: object) -> list[Control]:
    """Previous and Next, where there is such a page. The handler's first argument is the page to show."""
    turns = [("Previous", page - 1, page > 0), ("Next", page + 1, more)]
    return [button(label, action, target, *arguments) for label, target, exists in turns if exists]


def buttons_on(message: discord.Message, but: Sequence[str]) -> list[Control]:
    """A message's buttons, less those for some actions."""
    return [
        item
        for item in discord.ui.View.from_message(message, timeout=None).children
        if isinstance(item, discord.ui.Button) and (item.custom_id or "").partition(SEPARATOR)[0] not in but
    ]


def view_of(controls: Sequence[Control]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control in controls:
        control.row = None
        view.add_item(control)
    view.stop()  # keeps discord.py from holding on to it: the bot routes clicks by custom id
    return view


def bars_form(title: str, action: str, *arguments: object, draft: str | None = None) -> discord.ui.Modal:
    form = discord.ui.Modal(title=one_line(title), custom_id=custom_id(action, *arguments))
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="bars",
        style=discord.TextStyle.paragraph,
        placeholder="One bar a line",
        default=draft,
        max_length=FORM_TEXT_LIMIT,
    )
    form.add_item(discord.ui.Label(text="Your bars", component=box))
    form.stop()
    return form


def entered_values(data: Any) -> Iterator[str]:
    """What was picked in a menu or typed in a form, from an interaction's data."""
    yield from data.get("values", ())
    if "value" in data:
        yield data["value"]
    for child in [*data.get("components", ()), *filter(None, [data.get("component")])]:
        yield from entered_values(child)
