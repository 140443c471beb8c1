"""Which requests are let in, and which are still in hand."""

import asyncio
import math
from contextlib import suppress
from typing import Any

import discord
from cachetools import FIFOCache, TTLCache
from discord.app_commands import Cooldown

from bot.chat.call import Call
from bot.chat.errors import Ignored
from engine.limits import Refusal

REMEMBERED = 20_000  # events and people; it bounds memory, whatever the traffic
WINDOW_SECONDS = 60
CLICKS_PER_COMMAND = 3


class Gate:
    def __init__(self, commands_a_minute: int) -> None:
        self.closing = False
        self._rate = commands_a_minute
        self._seen: FIFOCache[int, None] = FIFOCache(REMEMBERED)
        self._allowances: TTLCache[tuple[int, bool], Cooldown] = TTLCache(REMEMBERED, WINDOW_SECONDS)
        self._warned: TTLCache[int, None] = TTLCache(REMEMBERED, WINDOW_SECONDS)
        self._told_of_silence: TTLCache[int, None] = TTLCache(REMEMBERED, 3600)
        self._in_hand: set[asyncio.Task[Any]] = set()

    def is_first_sight(self, event_id: int) -> bool:
        """Whether to handle an event, which Discord may send more than once. If so, this task is now in hand."""
        if event_id in self._seen:
            return False
        self._seen[event_id] = None
        self.hold()
        return True

    def hold(self) -> None:
        """Have a shutdown wait for the current task."""
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def drain(self, seconds: float) -> None:
        self.closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._in_hand:
                    await asyncio.wait(self._in_hand)
                    await asyncio.sleep(0.05)  # discord.py reports a command's error from a new task

    async def admit(self, call: Call, *, anywhere: bool = False, click: bool = False) -> None:
        """Raise unless the call may go ahead. With `anywhere`, a server's list of channels does not apply."""
        allowed = call.settings.channels
        here = {getattr(call.channel, "id", None), getattr(call.channel, "parent_id", None)}
        if allowed and not anywhere and allowed.isdisjoint(here):
            raise Refusal("This server keeps me to other channels; /help lists them.") if call.interaction else Ignored
        if not call.interaction and not call.permissions.send_messages:
            await self._explain_silence(call)
            raise Ignored
        self._charge(call, click)
        if self.closing:
            raise Refusal("I'm restarting; try again in a minute.")

    def _charge(self, call: Call, click: bool) -> None:
        key = (call.user.id, click)
        if (allowance := self._allowances.get(key)) is None:
            allowance = self._allowances[key] = Cooldown(self._rate * CLICKS_PER_COMMAND**click, WINDOW_SECONDS)
        if wait := allowance.update_rate_limit():
            # An interaction must be answered each time, but only its sender sees that.
            if not call.interaction:
                if call.user.id in self._warned:
                    raise Ignored
                self._warned[call.user.id] = None
            raise Refusal(f"You're going too fast for me; try again in {math.ceil(wait)} seconds.")

    async def _explain_silence(self, call: Call) -> None:
        if call.user.id not in self._told_of_silence and call.channel:
            self._told_of_silence[call.user.id] = None
            with suppress(discord.HTTPException):
                await call.user.send(
                    f"I'm not allowed to send messages in <#{call.channel.id}>; "
                    "use a slash command there, or ask a moderator to let me."
                )
