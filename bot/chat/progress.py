"""Showing a verse as it is written."""

import asyncio
from contextlib import suppress
from typing import Self

from bot.chat.call import Call
from bot.chat.errors import DELIVERY_FAILURES
from bot.render.discord_text import MESSAGE_LIMIT, block_pages, length

# Channels usually take five edits in five seconds. discord.py obeys whatever limit Discord really announces.
SECONDS_BETWEEN_EDITS = 1.5


class Progress:
    """A watcher for the verse desk. It edits the call's answer, skipping states that come too quickly."""

    def __init__(self, call: Call, heading: str, *, show_bars: bool = True) -> None:
        self._call = call
        self._heading = heading
        self._show_bars = show_bars
        self._place = 0
        self._bars: list[str] = []
        self._changed = asyncio.Event()
        self._editing = asyncio.Lock()

    async def __aenter__(self) -> Self:
        self._editor = asyncio.create_task(self._keep_editing())
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._editing:  # a send cut short would leave a message that nothing replaces
            self._editor.cancel()

    def placed(self, place: int) -> None:
        self._place = place
        self._changed.set()

    def wrote(self, bar: str) -> None:
        if self._show_bars:
            self._bars.append(bar)
            self._changed.set()

    def _content(self) -> str:
        if self._place and not self._bars:
            return f"{self._heading}\nYou're number {self._place} in line."
        heading = f"{self._heading}\nWriting…\n"
        return heading + (block_pages(self._bars, MESSAGE_LIMIT - length(heading))[0] if self._bars else "")

    async def _keep_editing(self) -> None:
        shown = None
        with suppress(*DELIVERY_FAILURES):  # the finished verse is still tried
            while await self._changed.wait():
                self._changed.clear()
                if (content := self._content()) != shown:
                    async with self._editing:
                        await self._call.show(shown := content)
                    await asyncio.sleep(SECONDS_BETWEEN_EDITS)
