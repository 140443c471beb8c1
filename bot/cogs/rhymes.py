"""!rhymes, and the buttons on its card."""

import discord
from discord import app_commands

from bot.chat import cards, controls, inputs
from bot.chat.call import Call, Context, now
from bot.chat.controls import handles
from bot.chat.feature import Feature, command
from bot.chat.reply import Reply, Upload
from bot.render.discord_text import FENCE, MESSAGE_LIMIT, block_pages, clip, length, plain, quoted
from bot.store import submissions
from bot.store.database import StoreUnavailable
from bot.workers import analysing
from engine.limits import Refusal

SCHEME_SHOWN = 40
NOTHING_TO_LIST = {
    "rhymes": "I heard no rhymes in these bars.",
    "alliteration": "I heard no alliteration in these bars.",
    "guessed": "I knew every word, so nothing was guessed.",
    "coach": "No notes: these bars hold together.",
}


class Rhymes(Feature):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Show rhymes", callback=self.from_menu))

    @command(aliases=["rhyme"], usage="rhymes I keep it tight / all through the night")
    @app_commands.describe(
        bars="Your bars, with ' / ' between them. Leave it out for a multi-line form",
        file="A text file of bars",
        private="Only you see the card, and nothing is saved",
    )
    async def rhymes(
        self, ctx: Context, *, bars: str = "", file: discord.Attachment | None = None, private: bool = False
    ) -> None:
        """Show the rhymes in your bars."""
        call = ctx.call
        if ctx.interaction and not bars and not file:
            await call.open_form(controls.bars_form("Show rhymes", "rhymes", int(private)))
            return
        await call.acknowledge(private=private)
        await self._present(call, await inputs.gather(call, bars, ctx.message))

    @handles("rhymes")
    async def from_form(self, call: Call, private: str, bars: str) -> None:
        await call.acknowledge(private=private == "1")
        await self._present(call, inputs.typed(call, bars))

    async def from_menu(self, interaction: discord.Interaction, message: discord.Message) -> None:
        call = Call(self.bot, interaction)
        await self.bot.gate.admit(call)
        await call.acknowledge()
        await self._present(call, await inputs.from_message(call, message))

    @handles("detail")
    async def detail(self, call: Call, subject: str, source: str) -> None:
        await call.acknowledge(private=True)
        lines = await self.analysts.run(analysing.detail, await cards.recover(call, source), subject)
        heading = f"**{cards.DETAILS[subject]}**"
        text = "\n".join([heading, *map(plain, lines or [NOTHING_TO_LIST.get(subject, "Nothing to show.")])])
        if length(text) <= MESSAGE_LIMIT:
            await call.show(text)
        elif call.permissions.attach_files:
            await call.show(Reply(heading, [Upload(f"{subject}.txt", "\n".join(lines).encode())]))
        else:
            start = block_pages(lines, MESSAGE_LIMIT - 200)[0]
            await call.show(f"{heading}\n{start}\n-# The whole list needs the Attach Files permission.")

    @handles("card")
    async def turn_page(self, call: Call, number: str, source: str, owner_id: str, author: str) -> None:
        assert call.message
        await call.acknowledge_turn(owner_id)
        draft = await cards.draw(call, await cards.recover(call, source, author), int(number))
        heading = call.message.content if call.message.attachments else call.message.content.partition(FENCE)[0]
        extras = controls.buttons_on(call.message, but=("detail", "card"))
        await call.show(cards.compose(draft, heading.strip(), source, owner_id, extras))

    @handles("notmine")
    async def not_mine(self, call: Call, entry_id: str, owner_id: str, author: str) -> None:
        if owner_id != str(call.user.id):
            raise Refusal("Only the member who posted these bars can do that.")
        await call.acknowledge_in_place()
        entry = await submissions.remove(
            self.database, call.require_server(), call.user.id, int(entry_id), self.version
        )
        if entry is None:
            raise Refusal("Those bars have already been deleted.")
        draft = await cards.draw(call, cards.sheet_for(call, entry.lyrics, author))
        heading = _heading(draft, author, "Not their own, so deleted from the ranking.")
        await call.show(cards.compose(draft, heading, cards.unstored_source(call), owner_id))

    async def _present(self, call: Call, bars: inputs.Bars) -> None:
        draft = await cards.draw(call, cards.sheet_for(call, bars.text, bars.author, private=call.private))
        source, extras = cards.unstored_source(call, bars.message_id), []
        if call.private:
            status = "A private draft: nothing is saved."
        elif call.guild_id is None:
            status = "Nothing is saved here."
        elif not bars.own:
            status = "Not saved: only their author can submit them."
        else:
            writer = submissions.Writer(call.guild_id, call.user.id, bars.author)
            try:
                entry = await submissions.submit(self.database, call.id, writer, bars.text, draft.page.figures, now())
            except StoreUnavailable:
                status = "Not saved: I can't use my database right now, so post them again later."
            else:
                status = f"Saved, but not ranked. {plain(entry.reason)}" if entry.reason else "Saved and ranked."
                source = f"s{entry.id}"
                extras = [controls.button("Not mine", "notmine", entry.id, call.user.id, bars.author)]
        heading = _heading(draft, bars.author, status)
        try:
            await call.show(cards.compose(draft, heading, source, call.user.id, extras))
        except discord.Forbidden:
            if not draft.page.picture:
                raise
            # Attach Files has just been taken away, or the channel's permissions were not known.
            call.permissions = call.permissions & ~discord.Permissions(attach_files=True)
            source = None if source in cards.ATTACHED else source
            await call.show(cards.compose(await cards.draw(call, draft.sheet), heading, source, call.user.id, extras))


def _heading(draft: cards.Draft, author: str, status: str) -> str:
    page = draft.page
    scheme = quoted(clip(page.scheme, SCHEME_SHOWN))
    figures = f"**{plain(author)}** · scheme {scheme} · density without repeats {page.figures.density:.2f}"
    return "\n".join([figures, status, *map(plain, page.notes)])
