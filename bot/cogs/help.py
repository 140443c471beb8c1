"""!help."""

from discord import app_commands

from bot.chat.call import Context
from bot.chat.feature import Feature, command
from bot.render.discord_text import plain, quoted
from engine.limits import Refusal

MORE = {
    "rhymes": "You can also attach a .txt file, reply to a message, or use Apps, then Show rhymes. `/rhymes` alone "
    "opens a multi-line form, and its private option keeps a draft unseen and unsaved.",
    "verse": "Options: `scheme:`, `bars:`, `syllables:` (10-14), `voice:`, `seed:`, `writer:` (neural or ngram).",
    "compare": "Boards: `week`, `month`, `all` and `battles`. Mention a member for a profile, or two for styles.",
    "pronounce": "Moderators can add `sounds like WORDS`, `rhymes with WORD` or `forget` after the word.",
    "battle": "Both write in private, then members vote. `minutes:` sets the time for each. Challenge me, too.",
    "mybars": "Moderators can mention a member to open and strike that member's entries.",
    "config": "For Manage Server: prefix, allow, disallow, everywhere, profanity, slurs, block, unblock.",
}
ORDER = (
    "rhymes",
    "verse",
    "compare",
    "suggest",
    "next",
    "pronounce",
    "battle",
    "mybars",
    "mydata",
    "forgetme",
    "config",
)


class Help(Feature):
    @command(usage="help verse", extras={"anywhere": True})
    @app_commands.describe(name="A command to hear more about")
    async def help(self, ctx: Context, *, name: str = "") -> None:
        """See what I can do, with examples."""
        call, settings = ctx.call, self.bot.settings
        await call.acknowledge(private=True)
        prefix = self.bot.usable_prefix(call.guild_id)
        if name:
            found = self.bot.get_command(name.removeprefix(prefix).removeprefix("/"))
            if found is None:
                raise Refusal("I have no such command; /help lists them all.")
            await call.show(f"{self._line(prefix, found.qualified_name)}\n{MORE.get(found.name, '')}")
            return
        policy = f"[Privacy policy](<{settings.privacy_url}>)" if settings.privacy_url else "Privacy policy: /privacy"
        lines = [
            "**Barsmith shows your rhymes, writes verses and ranks this server's writers.**",
            *(self._line(prefix, listed) for listed in ORDER),
            f"Each also works as a slash command, or after a mention of me. {quoted(prefix + 'help verse')} says more.",
            f"-# Bars that you post in a server are saved there. {policy}"
            + (f" · Report a problem: {plain(settings.contact)}" if settings.contact else ""),
        ]
        if channels := sorted(call.settings.channels):
            lines.append("-# I answer in " + " ".join(f"<#{channel}>" for channel in channels))
        await call.show("\n".join(lines))

    def _line(self, prefix: str, name: str) -> str:
        found = self.bot.get_command(name)
        assert found
        return f"{quoted(prefix + (found.usage or name))} {found.short_doc}"
