"""The entry point. A subcommand's module is imported only when it is chosen."""

import io
import os
import sys
from importlib import import_module

import typer
from dotenv import load_dotenv

from engine.limits import Refusal

# Each module has a function, or a Typer group, named like its command or as given after the colon.
COMMANDS = {
    "demo": "bot.cli.demo:demo",
    "rhymes": "bot.cli.rhymes:rhymes",
    "verse": "bot.cli.verse:verse",
    "next": "bot.cli.verse:next_bars",
    "suggest": "bot.cli.suggest:suggest",
    "pronounce": "bot.cli.suggest:pronounce",
    "compare": "bot.cli.compare:compare",
    "run": "bot.cli.operate:run",
    "backup": "bot.cli.operate:backup",
    "move-database": "bot.cli.operate:move_database",
    "health": "bot.cli.operate:health",
    "train": "bot.cli.train:train",
}


def build_app(names: list[str]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help="Shows the rhymes in rap bars, writes verses and ranks writers.")(lambda: None)
    for name in names:
        module, _, attribute = COMMANDS[name].partition(":")
        command = getattr(import_module(module), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the arrays are small: more threads only get in the way
    load_dotenv(".env", encoding="utf-8-sig")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that cannot show a letter still gets the rest
    chosen = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        build_app(chosen or list(COMMANDS))(prog_name="barsmith")
    except Refusal as refusal:
        sys.exit(str(refusal))
