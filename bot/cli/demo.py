"""`barsmith demo`."""

from rich.console import Console

from bot.cli.compare import print_comparison
from bot.environment import build_engine
from bot.render.terminal import print_view
from bot.render.view import build_view
from engine.generator.corpus import read_corpus
from engine.generator.verse import VerseRequest

_TOPIC = "sunset"
_EXAMPLES = ("subway", "corner store")  # verses of the corpus


def demo() -> None:
    """Try all three jobs, with no token and no download."""
    engine, console = build_engine(), Console()
    verses = {verse.topic: verse.bars for verse in reversed(read_corpus())}
    first, second = ((topic, engine.analyse("\n".join(verses[topic]))) for topic in _EXAMPLES)
    console.rule("!rhymes: every rhyme in some bars")
    print_view(build_view(first[1]))
    console.rule(f"!verse {_TOPIC}: by the instant n-gram writer")
    print(*engine.writers.write(VerseRequest(_TOPIC, writer="ngram")).bars, sep="\n")
    print(f"\nFor a verse that makes sense, run `barsmith verse {_TOPIC}`, which downloads a language model once.")
    console.rule("!compare: who rhymes more densely")
    print_comparison([first, second])
