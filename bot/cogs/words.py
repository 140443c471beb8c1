"""!suggest and !pronounce."""

import asyncio
import re
from contextlib import suppress
from itertools import groupby

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import controls, verses
from bot.chat.call import Call, Context
from bot.chat.controls import handles
from bot.chat.feature import Feature, command
from bot.chat.reply import Reply
from bot.render.discord_text import CHOICES_LIMIT, OPTION_LIMIT, clip, counted, plain, quoted, read_quoted
from bot.store.servers import ServerSettings
from bot.workers import analysing
from bot.workers.process import WorkerLost
from engine.engine import Engine
from engine.limits import Refusal
from engine.results import Suggestion

PAGE_SUGGESTIONS = 25
PHRASE_SHOWN = 200
AUTOCOMPLETE_SECONDS = 2.0
MOST_TAUGHT = 500
LESSON = re.compile(r"(?P<word>\S+)\s+(?:sounds[ _]like:?(?P<like>.+)|rhymes[ _]with:?(?P<rhyme>.+)|forget)", re.I)


class SuggestOptions(commands.FlagConverter, case_insensitive=True):
    phrase: str = commands.flag(positional=True, description="A word or phrase to rhyme with")
    topic: str | None = commands.flag(default=None, description="Put rhymes that suit this topic first")


class Words(Feature):
    @command(usage="suggest orange topic: money")
    @app_commands.describe(private="Only you see the answer")
    async def suggest(self, ctx: Context, *, options: SuggestOptions, private: bool = False) -> None:
        """Find perfect, slant and multi-word rhymes."""
        await ctx.call.acknowledge(private=private)
        phrase = " ".join(options.phrase.split())
        if not private and ctx.call.masking.apply(phrase) != phrase:
            raise Refusal("That has a word that is masked here; use the private option of /suggest.")
        await self._show_suggestions(ctx.call, 0, phrase, options.topic)

    @suggest.autocomplete("phrase")
    async def complete(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        words: tuple[str, ...] = ()
        with suppress(TimeoutError, Refusal, WorkerLost):
            async with asyncio.timeout(AUTOCOMPLETE_SECONDS):
                words = await self.analysts.run(Engine.complete, typed[: 2 * OPTION_LIMIT])
        masking = Call(self.bot, interaction).masking
        fitting = [word for word in words if clip(masking.apply(word), OPTION_LIMIT) == word]
        return [app_commands.Choice(name=word, value=word) for word in fitting[:CHOICES_LIMIT]]

    @handles("suggest")
    async def turn_suggestions(self, call: Call, page: str, owner_id: str) -> None:
        assert call.message
        await call.acknowledge_turn(owner_id)
        phrase, *topic = read_quoted(call.message.content)
        await self._show_suggestions(call, int(page), phrase, next(iter(topic), None))

    @command(usage="pronounce finna")
    @app_commands.describe(
        word="The word to hear",
        sounds_like="For moderators: teach it as sounding like these words",
        rhymes_with="For moderators: teach it as rhyming with this word",
        forget="For moderators: go back to the usual sound",
    )
    async def pronounce(
        self,
        ctx: Context,
        *,
        word: str,
        sounds_like: str | None = None,
        rhymes_with: str | None = None,
        forget: bool = False,
    ) -> None:
        """Hear how I say a word, or teach me a local one."""
        call = ctx.call
        if lesson := LESSON.fullmatch(word):
            word, sounds_like, rhymes_with = lesson.group("word", "like", "rhyme")
            forget = not (sounds_like or rhymes_with)
        if teaching := bool(sounds_like or rhymes_with or forget):
            call.require_moderator("teach me a word")
        await call.acknowledge()
        if teaching:
            await self._teach(call, word, sounds_like and sounds_like.strip(), rhymes_with and rhymes_with.strip())
        heard = await self.analysts.run(Engine.pronounce, word, call.settings.taught)
        if call.masking.apply(heard.spelling) != heard.spelling:
            raise Refusal("That word is masked here, so I won't say it aloud; ask me in a DM.")
        remark = " That is a guess; a moderator can teach me with `/pronounce`." if heard.guessed else ""
        if heard.spelling in call.settings.taught:
            remark = " This server taught me that. It changes cards here, never ranks."
        await call.show(
            f"I hear {quoted(clip(heard.spelling, PHRASE_SHOWN))} as **{plain(heard.respelling)}**.{remark}"
        )

    async def _teach(self, call: Call, word: str, sounds_like: str | None, rhymes_with: str | None) -> None:
        """With neither hint, forget the word."""
        if sounds_like or rhymes_with:
            heard = await self.analysts.run(Engine.teach, word, sounds_like=sounds_like, rhymes_with=rhymes_with)
        else:
            heard = await self.analysts.run(Engine.pronounce, word)

        def learn(settings: ServerSettings) -> ServerSettings:
            taught = {spelling: phones for spelling, phones in settings.taught.items() if spelling != heard.spelling}
            if sounds_like or rhymes_with:
                taught[heard.spelling] = heard.phones
            if len(taught) > MOST_TAUGHT:
                raise Refusal(f"A server can teach me at most {MOST_TAUGHT} words; have me forget one first.")
            return settings._replace(taught=taught)

        await self.bot.servers.change(call.require_server(), learn)

    async def _show_suggestions(self, call: Call, page: int, phrase: str, topic: str | None) -> None:
        topic = verses.checked_topic(call, topic) if topic else None
        settings = call.settings
        found = await self.analysts.run(
            analysing.suggest, phrase, topic or None, settings.taught, call.masking, settings.profanity
        )
        shown = found[page * PAGE_SUGGESTIONS :][:PAGE_SUGGESTIONS]
        heading = f"**Rhymes for** {quoted(phrase)}" + (f" **about** {quoted(topic)}" if topic else "")
        lines = _by_syllables(shown) or ["I found none; try a shorter phrase, or another spelling."]
        more = len(found) > (page + 1) * PAGE_SUGGESTIONS
        turns = controls.pager("suggest", page, more, call.user.id)
        await call.show(Reply("\n".join([heading, *lines]), controls=turns))


def _by_syllables(suggestions: list[Suggestion]) -> list[str]:
    lines = [
        f"__{counted(syllables, 'syllable')}__: "
        + ", ".join(f"**{plain(one.text)}**" if one.perfect else plain(one.text) for one in group)
        for syllables, group in groupby(sorted(suggestions, key=lambda one: one.syllables), lambda one: one.syllables)
    ]
    return [*lines, "-# Best first. Perfect rhymes are bold; the rest are slant."] if lines else []
