"""What a server hides of its members' words when the bot shows them."""

from typing import NamedTuple

from bot.render.discord_text import clip, one_line
from bot.render.masks import mask_words


class Masking(NamedTuple):
    slurs: bool = False
    blocked: frozenset[str] = frozenset()

    def apply(self, text: str) -> str:
        return mask_words(text, self.slurs, self.blocked)

    def opening(self, lyrics: str) -> str:
        """A text's first few words, to know it by."""
        return clip(self.apply(one_line(" ".join(lyrics.split(maxsplit=12)[:12]))[:200]), 48)
