"""The card as Discord text, for channels where the bot may not attach files."""

from bot.render.discord_text import block_pages, clip, plain
from bot.render.view import View

PAGE_LIMIT = 1200  # leaves room for a heading and the footer
FOOTER_LIMIT = 300
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def text_pages(view: View) -> list[str]:
    """Each bar after its scheme letter and syllable count, with rhymes in brackets, numbered by family."""
    lines: list[str] = []
    for line in view.lines:
        if line.starts_stanza and lines:
            lines.append("")
        marked = (
            text if family is None else f"[{text}]{str(family + 1).translate(SUPERSCRIPTS)}"
            for text, family in line.pieces
        )
        lines.append(f"{line.letter} {line.syllables:>2}  {''.join(marked)}")
    return [f"{page}\n{footer(view)}" for page in block_pages(lines, PAGE_LIMIT)]


def footer(view: View) -> str:
    return "-# " + clip(plain(" · ".join(view.footer)), FOOTER_LIMIT)


def shown_lyrics(view: View) -> str:
    """The bars as the card shows them, masks included."""
    bars = ("\n" * line.starts_stanza + "".join(text for text, _ in line.pieces) for line in view.lines)
    return "\n".join(bars).strip()
