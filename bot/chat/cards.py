"""A card as a message, and finding its bars again when one of its buttons is clicked.

Bars that must not be stored are read back from Discord, so a card's source is one of:

    sID  the stored entry with that id        f  the text file on the card's own message
    mID  the member's message with that id    p  the same, for a private draft, which is not masked
    v    the code block in the card's own message
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat import controls, inputs
from bot.chat.call import Call
from bot.chat.controls import Control
from bot.chat.reply import Reply, Upload
from bot.render.discord_masking import Masking
from bot.render.discord_text import clip, read_block
from bot.store import submissions
from bot.workers import analysing
from bot.workers.analysing import Page, Sheet
from engine.limits import Refusal

TEXT_FILE = "bars.txt"
ATTACHED = ("f", "p")
HEADING_LIMIT = 450
DETAILS = {
    "rhymes": "Rhymes",
    "figures": "Figures",
    "alliteration": "Alliteration",
    "guessed": "Guessed words",
    "coach": "Coach me",
}


class Draft(NamedTuple):
    sheet: Sheet
    page: Page


def sheet_for(call: Call, text: str, author: str = "", *, private: bool = False) -> Sheet:
    return Sheet(text, author, call.settings.taught, Masking() if private else call.masking)


async def draw(call: Call, sheet: Sheet, number: int = 0) -> Draft:
    return Draft(
        sheet, await call.bot.crew.analysts.run(analysing.render, sheet, number, call.permissions.attach_files)
    )


def compose(draft: Draft, heading: str, source: str | None, owner_id: object, extras: Sequence[Control] = ()) -> Reply:
    """With no source there is nothing for the card's own buttons to work from, so it gets none."""
    sheet, page = draft
    uploads = picture_of(page)
    if source in ATTACHED:
        uploads.append(Upload(TEXT_FILE, (sheet.text if source == "p" else page.lyrics).encode()))
    buttons = []
    if source:
        buttons += [controls.button(label, "detail", subject, source) for subject, label in DETAILS.items()]
        buttons += controls.pager("card", page.number, page.number + 1 < page.pages, source, owner_id, sheet.author)
    content = heading if page.picture else f"{clip(heading, HEADING_LIMIT)}\n{page.text}"
    if page.pages > 1 and not page.picture:
        content += f" · page {page.number + 1} of {page.pages}"
    return Reply(content, uploads, [*buttons, *extras])


def picture_of(page: Page, name: str = "card") -> list[Upload]:
    return [Upload(f"{name}.png", page.picture.png, page.picture.alt)] if page.picture else []


def unstored_source(call: Call, message_id: int | None = None) -> str | None:
    if message_id and call.permissions.read_message_history and not call.private:
        return f"m{message_id}"
    if call.permissions.attach_files:
        return "p" if call.private else "f"
    return None


async def recover(call: Call, source: str, author: str = "") -> Sheet:
    text = await _recover_text(call, source[0], int(source[1:] or 0))
    if text is None:
        raise Refusal("Those bars have been deleted.")
    return sheet_for(call, text, author, private=source == "p")


async def _recover_text(call: Call, kind: str, number: int) -> str | None:
    assert call.message
    if kind == "s":
        entry = await submissions.fetch(call.bot.database, call.require_server(), number)
        return entry.lyrics if entry else None
    if kind == "m":
        message = await inputs.fetch_message(call, number)
        return (await inputs.from_message(call, message)).text if message else None
    if kind == "v":
        return read_block(call.message.content)
    kept = [attachment for attachment in call.message.attachments if attachment.filename == TEXT_FILE]
    return await inputs.read_file(kept[0]) if kept else None
