"""Finding the bars in whatever a member sent."""

import asyncio
import re
from typing import NamedTuple

import discord

from bot.chat.call import Call, name_of
from bot.render.discord_text import read_block
from engine.limits import MAX_FILE_BYTES, Refusal
from engine.text.decoding import decode

TEXT_SUFFIXES = (".txt", ".md", ".lrc", ".text")
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Bars(NamedTuple):
    text: str
    author: str
    own: bool  # the caller typed, attached or posted them
    message_id: int | None = None  # where they can be read again


def storable(text: str) -> str:
    """Without the characters that UTF-8 or PostgreSQL cannot hold."""
    return UNSTORABLE.sub("", text)


def typed(call: Call, text: str) -> Bars:
    return Bars(storable(text), name_of(call.user), own=True)


async def gather(call: Call, text: str, message: discord.Message) -> Bars:
    """A command's bars: in its text file, typed after it, or in the message that it replies to."""
    if text or message.attachments:
        bars = typed(call, await _body(text, message.attachments))
        return bars if call.interaction else bars._replace(message_id=message.id)
    if not message.reference or not message.reference.message_id:
        raise Refusal("Put your bars after the command, attach a .txt file, or reply to a message that holds some.")
    target = message.reference.resolved or await fetch_message(call, message.reference.message_id)
    if not isinstance(target, discord.Message):
        raise Refusal("I can't see the message you replied to; paste its bars, or use Apps, then Show rhymes, on it.")
    return await from_message(call, target)


async def from_message(call: Call, message: discord.Message) -> Bars:
    forwarded = next(iter(message.message_snapshots), None)
    content, attachments = (forwarded or message).content, (forwarded or message).attachments
    if message.author == call.bot.user:
        content = read_block(content) or content
    text = await _body(_without_command(call, content), attachments)
    if not text.strip():
        raise Refusal("I can't read any text in that message; if it has some, use Apps, then Show rhymes, on it.")
    readable_later = call.guild_id is not None and call.bot.intents.message_content
    return Bars(
        storable(text),
        "a forwarded message" if forwarded else name_of(message.author),
        own=message.author.id == call.user.id and not forwarded,
        message_id=message.id if readable_later else None,
    )


async def fetch_message(call: Call, message_id: int) -> discord.Message | None:
    if not (isinstance(call.channel, discord.abc.Messageable) and call.permissions.read_message_history):
        return None
    try:
        return await call.channel.fetch_message(message_id)
    except (discord.NotFound, discord.Forbidden):
        return None


async def read_file(attachment: discord.Attachment) -> str:
    if attachment.size > MAX_FILE_BYTES:
        raise Refusal(f"That file is over the limit of {MAX_FILE_BYTES // 1024} KiB; send a shorter one.")
    try:
        raw = await attachment.read()
    except discord.HTTPException:
        raise Refusal("I couldn't download that file; attach it again.") from None
    return await asyncio.to_thread(decode, raw)


async def _body(text: str, attachments: list[discord.Attachment]) -> str:
    for attachment in attachments:
        if attachment.filename.lower().endswith(TEXT_SUFFIXES) or (attachment.content_type or "").startswith("text/"):
            return await read_file(attachment)
    if attachments and not text:
        raise Refusal("I can only read plain text files; save your bars as .txt, or paste them.")
    return text


def _without_command(call: Call, content: str) -> str:
    prefixes = "|".join(map(re.escape, call.bot.prefixes_in(call.guild_id)))
    return re.sub(rf"^(?:{prefixes})\s*(?:rhymes?|next)\b\s*", "", content, flags=re.IGNORECASE)
