"""!mybars: listing, opening, deleting and striking stored entries."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import cards, controls
from bot.chat.call import Call, Context
from bot.chat.controls import handles
from bot.chat.feature import Feature, command, server_only
from bot.chat.reply import Reply
from bot.render.discord_text import moment, plain
from bot.store import submissions
from bot.store.submissions import PAGE_ROWS, Entry
from engine.limits import Refusal

GONE = "That entry has been deleted."


class Entries(Feature):
    @command(usage="mybars")
    @server_only
    @app_commands.describe(member="For moderators: whose entries to list")
    async def mybars(
        self, ctx: Context, member: discord.User | None = commands.parameter(converter=discord.User, default=None)
    ) -> None:
        """List your saved verses, to open or delete them."""
        await ctx.call.acknowledge(private=True)
        await self._list(ctx.call, (member or ctx.author).id, 0)

    @handles("entries")
    async def turn_list(self, call: Call, page: str, writer_id: str, owner_id: str) -> None:
        await call.acknowledge_turn(owner_id)
        await self._list(call, int(writer_id), int(page))

    @handles("entry")
    async def open_entry(self, call: Call, entry_id: str) -> None:
        await call.acknowledge(private=True)
        await self._show(call, await submissions.fetch(self.database, call.require_server(), int(entry_id)))

    @handles("delete")
    async def delete(self, call: Call, entry_id: str) -> None:
        await call.acknowledge_in_place()
        await submissions.remove(self.database, call.require_server(), call.user.id, int(entry_id), self.version)
        await call.show(GONE)

    @handles("strike")
    async def strike(self, call: Call, entry_id: str, struck: str) -> None:
        guild_id = call.require_moderator("strike an entry")
        await call.acknowledge_in_place()
        entry = await submissions.strike(self.database, guild_id, int(entry_id), struck == "1", self.version)
        await self._show(call, entry)

    async def _list(self, call: Call, writer_id: int, page: int) -> None:
        own = writer_id == call.user.id
        guild_id = call.require_server() if own else call.require_moderator("list another member's entries")
        entries, more = await submissions.read_page(self.database, guild_id, writer_id, page)
        if not entries:
            await call.show("No saved verses here. Bars posted with /rhymes are saved under their author.")
            return
        name = await submissions.writer_name(self.database, guild_id, writer_id)
        lines, options = [f"**Saved verses by {plain(name)}**"], []
        for number, entry in enumerate(entries, page * PAGE_ROWS + 1):
            opening = call.masking.opening(entry.lyrics)
            state = "struck" if entry.struck else "not ranked" if entry.reason else f"{entry.density:.2f}"
            lines.append(f"**{number}.** {moment(entry.created_at, 'd')} · {state} · {plain(opening)}")
            options.append((f"{number}. {opening}", entry.id))
        picker = controls.menu("Open one to delete it" if own else "Open one to strike it", options, "entry")
        turns = controls.pager("entries", page, more, writer_id, call.user.id)
        await call.show(Reply("\n".join(lines), controls=[picker, *turns]))

    async def _show(self, call: Call, entry: Entry | None) -> None:
        if entry is None:
            raise Refusal(GONE)
        name = await submissions.writer_name(self.database, entry.guild_id, entry.user_id)
        state = f"Not ranked. {plain(entry.reason)}" if entry.reason else f"Ranked at {entry.density:.2f}."
        danger, actions = discord.ButtonStyle.danger, []
        if entry.user_id == call.user.id:
            actions.append(controls.button("Delete", "delete", entry.id, style=danger))
        if call.is_moderator:
            label = "Restore" if entry.struck else "Strike"
            actions.append(controls.button(label, "strike", entry.id, int(not entry.struck), style=danger))
        draft = await cards.draw(call, cards.sheet_for(call, entry.lyrics, name))
        heading = f"**{plain(name)}** · {moment(entry.created_at, 'd')}\n{state}"
        await call.show(cards.compose(draft, heading, f"s{entry.id}", call.user.id, actions))
