"""`barsmith verse` and `barsmith next`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.files import STDIN, filled_lines, read_input
from engine.generator.verse import VOICES, Verse, VerseRequest, WriterName
from engine.limits import Refusal

if TYPE_CHECKING:
    from engine.generator.writers import Writers

Seed = Annotated[int | None, typer.Option(help="The same seed gives the same bars.")]
Writer = Annotated[WriterName, typer.Option(help="The language model, or the instant n-gram writer.")]
Profanity = Annotated[bool, typer.Option("--profanity", help="Allow swearing. Slurs are never written.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def verse(
    topic: Annotated[list[str] | None, typer.Argument(help="What it is about.", show_default=False)] = None,
    topics: Annotated[Path | None, typer.Option(help="A file with one topic a line, or - for standard input.")] = None,
    scheme: Annotated[str | None, typer.Option(help="A letter a bar, such as AABB or ABAB.")] = None,
    bars: Annotated[int | None, typer.Option(help="How many bars; the scheme repeats to fill them.")] = None,
    syllables: Annotated[str | None, typer.Option(help="In each bar: 13, or a range such as 10-14.")] = None,
    voice: Annotated[str | None, typer.Option(help=f"For the neural writer: {', '.join(VOICES)}.")] = None,
    seed: Seed = None,
    writer: Writer = "neural",
    profanity: Profanity = False,
    as_json: AsJson = False,
) -> None:
    """Write a verse on a topic."""
    from bot.environment import build_engine

    if bool(topic) == bool(topics):
        raise Refusal("Give either a topic, as in `barsmith verse sunset`, or a file of them with --topics.")
    request = VerseRequest(" ".join(topic or ()), scheme, bars, syllables, voice, seed, writer, profanity)
    writers = build_engine().writers
    if topics is None:
        writers.check(request)
        _prepare(writers, writer)
        _write(writers, request, as_json)
        return

    writers.check(request._replace(topic="rap"))  # a bad option ends the batch before it starts
    listed = [line.strip() for line in filled_lines(read_input(topics))]
    if not listed:
        raise Refusal("I found no topics there: put one on each line.")
    _prepare(writers, writer)
    for line in listed:
        try:
            if not as_json:
                print(f"# {_printable(line)}", flush=True)
            _write(writers, request._replace(topic=line), as_json)
        except Refusal as refusal:
            if as_json:
                print(json.dumps({"topic": line, "error": str(refusal)}), flush=True)
            else:
                print(refusal, file=sys.stderr)
        if not as_json:
            print()


def next_bars(
    file: Annotated[Path, typer.Argument(help="Your bars so far, or - for standard input.")] = STDIN,
    seed: Seed = None,
    writer: Writer = "neural",
    profanity: Profanity = False,
    as_json: AsJson = False,
) -> None:
    """Offer three bars that could come next."""
    from bot.environment import build_engine
    from engine.text.reader import read_text

    text = read_input(file)
    read_text(text)  # refuses before any download
    writers = build_engine().writers
    _prepare(writers, writer)
    written = writers.next_bars(text, seed=seed, writer=writer, profanity=profanity)
    if not as_json:
        print(*written.bars, sep="\n")
    _finish(written, as_json)


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def _prepare(writers: "Writers", writer: WriterName) -> None:
    if writer == "neural":
        try:
            writers.prepare_neural(show_progress=True)
        except Refusal as refusal:
            print(refusal, file=sys.stderr)


def _write(writers: "Writers", request: VerseRequest, as_json: bool) -> None:
    _finish(writers.write(request, None if as_json else lambda bar: print(bar, flush=True)), as_json)


def _finish(written: Verse, as_json: bool) -> None:
    if as_json:
        print(json.dumps({key: value for key, value in written._asdict().items() if value is not None}), flush=True)
    else:
        details = f"{written.writer} writer, seed {written.seed}, {written.seconds:.2f} s"
        print(f"({details}) {written.note or ''}".strip(), file=sys.stderr)
