"""!mydata, !forgetme and !privacy."""

import asyncio
from collections.abc import AsyncIterator

import discord

from bot.chat import controls
from bot.chat.call import Call, Context
from bot.chat.controls import handles
from bot.chat.feature import Feature, command
from bot.chat.reply import Reply, Upload
from bot.render.discord_privacy import POLICY, export_file, export_lines
from bot.render.discord_text import UPLOAD_LIMIT, plain
from bot.store import erasure
from bot.store.database import StoreUnavailable
from engine.limits import Refusal

PART_BYTES = UPLOAD_LIMIT * 3 // 4


class Privacy(Feature):
    @command(extras={"anywhere": True})
    async def privacy(self, ctx: Context) -> None:
        """Read what I keep about you, and why."""
        await ctx.call.acknowledge(private=True)
        contact = self.bot.settings.contact
        await ctx.call.show(POLICY + (f"\n**Questions and reports.** {plain(contact)}" if contact else ""))

    @command(extras={"anywhere": True})
    async def mydata(self, ctx: Context) -> None:
        """Get everything I have stored about you."""
        await self.send_data(ctx.call)

    @handles("mydata")
    async def send_data(self, call: Call) -> None:
        """It spans servers, so it goes only where the person alone can see it."""
        await call.acknowledge(private=True)
        here = (call.private or call.guild_id is None) and call.permissions.attach_files
        parts = 0
        async for part in self._export(call.user.id):
            parts += 1
            text = "Everything I have stored about you." if parts == 1 else f"Part {parts}."
            reply = Reply(text, [Upload(f"barsmith-data-{parts}.json", part)])
            if here:
                await (call.show if parts == 1 else call.add)(reply)
            elif not await _send_directly(call, reply):
                again = [] if call.interaction else [controls.button("Show it to me here", "mydata")]
                await call.show(Reply("I can't DM you; allow DMs from this server and ask again.", controls=again))
                return
        if not parts:
            await call.show("I have nothing stored about you.")
        elif not here:
            await call.show("I've sent it to you in a DM.")

    @command(extras={"anywhere": True})
    async def forgetme(self, ctx: Context) -> None:
        """Erase everything I have stored about you."""
        await ctx.call.acknowledge(private=True)
        choices = [
            controls.button("Erase everything", "forget", ctx.author.id, "yes", style=discord.ButtonStyle.danger),
            controls.button("Keep it", "forget", ctx.author.id, "no"),
        ]
        warning = "This erases your verses, places, battles, votes and ratings in **every** server, for good."
        await ctx.call.show(Reply(warning, controls=choices))

    @handles("forget")
    async def confirm_erasure(self, call: Call, owner_id: str, answer: str) -> None:
        if owner_id != str(call.user.id):
            raise Refusal("That choice is someone else's; use /forgetme for your own data.")
        await call.acknowledge_in_place()
        if answer != "yes":
            await call.show("Nothing was erased.")
            return
        await erasure.erase_person(self.database, call.user.id)
        try:
            finished = await erasure.scrub(self.database)
        except StoreUnavailable:
            finished = False
        later = "" if finished else " Any traces in the database file go at its next clean-up."
        await call.show(f"Everything I had stored about you is erased.{later}")

    async def _export(self, user_id: int) -> AsyncIterator[bytes]:
        lines: list[bytes] = []
        size = 0
        async for records in erasure.export_person(self.database, user_id):
            for line in await asyncio.to_thread(export_lines, records):
                lines.append(line)
                size += len(line)
                if size > PART_BYTES:
                    yield export_file(lines)
                    lines, size = [], 0
        if lines:
            yield export_file(lines)


async def _send_directly(call: Call, reply: Reply) -> bool:
    try:
        await call.user.send(**reply.to_send())
    except discord.Forbidden:
        return False
    return True
