"""`barsmith rhymes`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.files import STDIN, read_input, read_lines
from bot.environment import build_engine
from bot.render.analysis_json import analysis_json
from engine.engine import Engine
from engine.limits import Refusal
from engine.results import Method


def _answer(line: str, engine: Engine, method: Method) -> dict[str, Any]:
    """One line of a batch. A refusal is an answer too, so that the batch goes on."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        record = {}
    try:
        if not isinstance(record.get("text"), str):
            raise Refusal('Each line must be a JSON object such as {"id": "1", "text": "your bars"}.')
        return {"id": record.get("id"), **analysis_json(engine.analyse(record["text"], method))}
    except Refusal as refusal:
        return {"id": record.get("id"), "error": str(refusal)}


def rhymes(
    file: Annotated[Path, typer.Argument(help="Bars, one a line; - is standard input.")] = STDIN,
    as_json: Annotated[bool, typer.Option("--json", help="Print the analysis as JSON.")] = False,
    jsonl: Annotated[bool, typer.Option("--jsonl", help='FILE holds one {"id", "text"} a line.')] = False,
    png: Annotated[Path | None, typer.Option(help="Save the card here; later pages get -2, -3 and so on.")] = None,
    method: Annotated[Method, typer.Option(help="The learned detector, or the paper's thresholds.")] = "best",
    details: Annotated[bool, typer.Option("--details", help="List every rhyme and figure, with coaching.")] = False,
) -> None:
    """Show the rhymes, scheme and figures of some bars."""
    engine = build_engine()
    if jsonl:
        if png:
            raise Refusal("A card shows one text: use --png without --jsonl.")
        for line in read_lines(file):
            print(json.dumps(_answer(line, engine, method), check_circular=False), flush=True)
        return
    analysis = engine.analyse(read_input(file), method)
    if as_json:
        print(json.dumps(analysis_json(analysis)))
    else:
        from bot.render.terminal import print_analysis, print_details

        print_analysis(analysis)
        if details:
            print_details(analysis, engine.coach(analysis))
    if png:
        from bot.render.card import save_cards

        for path in save_cards(analysis, png, "Your bars" if file == STDIN else file.stem):
            print(f"Saved {path}", file=sys.stderr)
