"""!verse and !next."""

import re
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import cards, controls, inputs, verses
from bot.chat.call import Call, Context
from bot.chat.controls import handles
from bot.chat.feature import Feature, command
from bot.chat.progress import Progress
from bot.chat.reply import Reply
from bot.render.discord_text import MESSAGE_LIMIT, block, block_pages, length, plain, quoted, read_quoted
from bot.workers import analysing
from engine.generator.verse import VOICES, Verse, VerseRequest, WriterName
from engine.limits import Refusal

WRITERS = {"neural": "neural", "ngram": "n-gram"}


class VerseOptions(commands.FlagConverter, case_insensitive=True):
    topic: str = commands.flag(positional=True, description="What the verse is about")
    scheme: str | None = commands.flag(default=None, description="A rhyme scheme, such as AABB or ABAB")
    bars: int | None = commands.flag(default=None, description="How many bars, up to 32")
    syllables: str | None = commands.flag(default=None, description="Syllables a bar, such as 12 or 10-14")
    voice: str | None = commands.flag(default=None, description="The style to write in")
    seed: int | None = commands.flag(default=None, description="The same seed gives the same verse")
    writer: str | None = commands.flag(default=None, description="neural makes more sense; ngram is instant")


def _choices(*names: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=name) for name in names]


class Verses(Feature):
    @command(usage="verse sunset scheme: ABAB bars: 8")
    @app_commands.choices(voice=_choices(*VOICES), writer=_choices(*WRITERS))
    async def verse(self, ctx: Context, *, options: VerseOptions) -> None:
        """Have me write a verse on any topic."""
        writer = (options.writer or "neural").lower().replace("-", "")
        if writer not in WRITERS:
            raise Refusal("The writer is either neural or ngram.")
        request = VerseRequest(
            topic=verses.checked_topic(ctx.call, options.topic),
            scheme=options.scheme,
            bars=options.bars,
            syllables=options.syllables,
            voice=options.voice and options.voice.lower(),
            seed=options.seed,
            writer=cast(WriterName, writer),
        )
        await self._write(ctx.call, request)

    @handles("another")
    async def another(self, call: Call, writer: WriterName, bars: str, syllables: str, voice: str, scheme: str) -> None:
        assert call.message
        topic = verses.checked_topic(call, read_quoted(call.message.content)[0])
        count = int(bars) if bars else None
        await self._write(
            call, VerseRequest(topic, scheme or None, count, syllables or None, voice or None, None, writer)
        )

    @command(name="next", usage="next I keep it tight all through the night")
    @app_commands.describe(
        bars="Your bars so far. Leave it out for a multi-line form",
        file="A text file of bars",
        private="Only you see the answer",
    )
    async def next_bars(
        self, ctx: Context, *, bars: str = "", file: discord.Attachment | None = None, private: bool = False
    ) -> None:
        """Get three bars that could follow yours."""
        if ctx.interaction and not bars and not file:
            await ctx.call.open_form(controls.bars_form("What comes next?", "next", int(private)))
            return
        await ctx.call.acknowledge(private=private)
        await self._continue(ctx.call, await inputs.gather(ctx.call, bars, ctx.message))

    @handles("next")
    async def next_from_form(self, call: Call, private: str, bars: str) -> None:
        await call.acknowledge(private=private == "1")
        await self._continue(call, inputs.typed(call, bars))

    async def _write(self, call: Call, request: VerseRequest) -> None:
        await call.acknowledge()
        title = f"**A verse on** {quoted(request.topic)}"
        verse = await verses.commission(call, request, Progress(call, title))
        draft = await cards.draw(call, cards.sheet_for(call, "\n".join(verse.bars), "Barsmith"))
        await verses.remember(call, draft.page.figures.fingerprint)

        heading = f"{title}\n{_credit(verse)} · seed {verse.seed}\n"
        ending = "" if draft.page.picture else f"\n{draft.page.footer}"
        first, *rest = block_pages(verse.bars, MESSAGE_LIMIT - length(heading + ending))
        form = [
            value and re.sub(noise, "", value)  # so that the longest form fits in a custom id
            for value, noise in ((request.syllables, r"\s"), (request.voice, r"\s"), (request.scheme, "[^A-Za-z]"))
        ]
        another = controls.button(
            "Another", "another", request.writer, request.bars, *form, style=discord.ButtonStyle.primary
        )
        source = cards.unstored_source(call) if rest else "v"
        if not draft.page.picture:
            draft = draft._replace(page=draft.page._replace(pages=1))  # the copyable bars take the text card's place
        card = cards.compose(draft, "", source, call.user.id, [another])
        await call.show(card._replace(content=heading + first + ending))
        for page in rest:
            await call.add(Reply(page))

    async def _continue(self, call: Call, bars: inputs.Bars) -> None:
        await self.analysts.run(analysing.measure, bars.text)  # so that nobody queues for a refusal
        title, settings = "**Three bars that could come next**", call.settings
        async with Progress(call, title) as progress:
            verse = await self.bot.crew.desk.next_bars(
                call.user.id, bars.text, settings.profanity, settings.blocked, progress
            )
        figures, _ = await self.analysts.run(analysing.measure, "\n".join(verse.bars))
        await verses.remember(call, figures.fingerprint)
        await call.show(f"{title}\n{_credit(verse)}\n{block(verse.bars)}")


def _credit(verse: Verse) -> str:
    return f"-# By the {WRITERS[verse.writer]} writer" + (f" ({plain(verse.note)})" if verse.note else "")
