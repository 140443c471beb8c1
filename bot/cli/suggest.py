"""`barsmith suggest` and `barsmith pronounce`."""

import json
import textwrap
from typing import Annotated

import typer

from bot.environment import build_engine


def suggest(
    phrase: Annotated[list[str], typer.Argument(help="A word or phrase to rhyme with.")],
    topic: Annotated[str | None, typer.Option(help="Favour rhymes about this.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many to list.")] = 100,
    as_json: Annotated[bool, typer.Option("--json", help="Print the list as JSON.")] = False,
) -> None:
    """List perfect, slant and multi-word rhymes."""
    query = " ".join(phrase)
    found = build_engine().suggest(query, topic or None, limit=limit)
    if as_json:
        print(json.dumps({"query": query, "suggestions": [suggestion._asdict() for suggestion in found]}))
        return
    for count in dict.fromkeys(suggestion.syllables for suggestion in found):
        print(f"{count} syllable{'s' * (count > 1)}")
        for label, perfect in (("perfect", True), ("slant", False)):
            if texts := [s.text for s in found if (s.syllables, s.perfect) == (count, perfect)]:
                print(textwrap.fill(", ".join(texts), 100, initial_indent=f"  {label:9}", subsequent_indent=" " * 11))


def pronounce(word: Annotated[list[str], typer.Argument(help="A word or phrase.")]) -> None:
    """Show how a word is heard."""
    heard = build_engine().pronounce(" ".join(word))
    print(f"{heard.respelling}  ({heard.phones}){'  guessed' if heard.guessed else ''}")
