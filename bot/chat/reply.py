"""A message to send."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.chat.controls import Control, view_of
from bot.render.discord_text import ALT_TEXT_LIMIT, MESSAGE_LIMIT, clip


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None

    def to_file(self) -> discord.File:
        description = clip(self.alt, ALT_TEXT_LIMIT) if self.alt else None
        return discord.File(BytesIO(self.data), self.name, description=description)


class Reply(NamedTuple):
    content: str
    uploads: Sequence[Upload] = ()
    controls: Sequence[Control] = ()

    def to_send(self) -> dict[str, Any]:
        """Arguments for any of discord.py's sending methods."""
        arguments: dict[str, Any] = {"content": clip(self.content, MESSAGE_LIMIT), "suppress_embeds": True}
        if self.uploads:
            arguments["files"] = [upload.to_file() for upload in self.uploads]
        if self.controls:
            arguments["view"] = view_of(self.controls)
        return arguments

    def to_edit(self) -> dict[str, Any]:
        """Arguments for any of its editing methods. All that the message held is replaced."""
        sent = self.to_send()
        return {"content": sent["content"], "attachments": sent.get("files", []), "view": sent.get("view")}
