"""`barsmith rhymes`."""

import gc
import json
import sys
from collections.abc import Iterable
from itertools import tee
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.files import STDIN, read_input, read_lines
from bot.environment import build_engine
from bot.render.analysis_json import analysis_json
from engine.engine import Engine
from engine.limits import Refusal
from engine.results import Method


def _record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def _print_batch(lines: Iterable[str], engine: Engine, method: Method, details: bool) -> None:
    """An answer for each line, in order. A refusal is an answer too, so that the batch goes on."""
    import orjson

    gc.set_threshold(100_000)  # results are many small tuples with no cycles: collecting often only costs time
    records, to_read = tee(map(_record, lines))
    texts = (text if isinstance(text := record.get("text"), str) else "" for record in to_read)
    for record, result in zip(records, engine.analyse_many(texts, method), strict=True):
        if not isinstance(record.get("text"), str):
            answer: dict[str, Any] = {
                "error": 'Each line must be a JSON object such as {"id": "1", "text": "your bars"}.'
            }
        else:
            answer = {"error": str(result)} if isinstance(result, Refusal) else analysis_json(result, details)
        answer = {"id": orjson.Fragment(json.dumps(record.get("id"))), **answer}
        sys.stdout.buffer.write(orjson.dumps(answer, option=orjson.OPT_APPEND_NEWLINE))


def rhymes(
    file: Annotated[Path, typer.Argument(help="Bars, one a line; - is standard input.")] = STDIN,
    as_json: Annotated[bool, typer.Option("--json", help="Print the analysis as JSON.")] = False,
    jsonl: Annotated[bool, typer.Option("--jsonl", help='FILE holds one {"id", "text"} a line.')] = False,
    png: Annotated[Path | None, typer.Option(help="Save the card here; later pages get -2, -3 and so on.")] = None,
    method: Annotated[Method, typer.Option(help="The learned detector, or the paper's thresholds.")] = "best",
    details: Annotated[
        bool, typer.Option("--details", help="Add every rhyme, ending and figure, with coaching.")
    ] = False,
) -> None:
    """Show the rhymes, scheme and figures of some bars."""
    engine = build_engine()
    if jsonl:
        if png:
            raise Refusal("A card shows one text: use --png without --jsonl.")
        _print_batch(read_lines(file), engine, method, details)
        return
    analysis = engine.analyse(read_input(file), method)
    if as_json:
        print(json.dumps(analysis_json(analysis, details=True)))
    else:
        from bot.render.terminal import print_details, print_view
        from bot.render.view import build_view

        view = build_view(analysis)
        print_view(view)
        if details:
            print_details(view, engine.coach(analysis))
    if png:
        from bot.render.card import save_cards

        for path in save_cards(analysis, png, "Your bars" if file == STDIN else file.stem):
            print(f"Saved {path}", file=sys.stderr)
