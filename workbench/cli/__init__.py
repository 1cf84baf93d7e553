"""The `workbench` command. Its modules parse and print, and hold no rule and no statistic."""

import atexit
import gc
import importlib
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any

import typer

from workbench.errors import WorkbenchError

COMMANDS = {
    "lab": "lab.lab",
    "rules": "games.rules",
    "simulate": "runs.simulate",
    "compare": "runs.compare",
    "sweep": "runs.sweep",
    "tune": "runs.tune",
    "worth": "runs.worth",
    "levers": "runs.levers",
    "exploit": "runs.exploit",
    "train": "runs.train",
    "report": "report.report",
    "play": "games.play",
    "replay": "games.replay",
    "explain": "games.explain",
    "print": "playtest.print_kit",
    "share": "playtest.share",
    "results": "playtest.results",
    "journal": "journal.journal",
    "teach": "teach.teach",
    "new": "own_game.new",
    "check": "own_game.check",
}
MISTAKE, INTERRUPTED = 2, 130


def app(arguments: Sequence[str]) -> typer.Typer:
    """Only the command that was asked for is imported, so that it starts quickly."""
    from .plumbing import with_groups

    made = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    made.callback(help="Step, tweak and simulate tabletop games.")(lambda: None)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module, _, function = COMMANDS[name].partition(".")
        command = getattr(importlib.import_module(f"{__name__}.{module}"), function)
        made.command(name)(with_groups(command))
    return made


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    # Most of what a command makes lasts until it ends, and scanning it takes a tenth of its start.
    gc.set_threshold(200_000, 50, 50)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            app(arguments)(arguments, prog_name="workbench")
    except WorkbenchError as error:
        print(error, file=sys.stderr)
        sys.exit(MISTAKE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _show_warning(message: Warning | str, *where: Any, **more: Any) -> None:
    print(f"Note: {message}", file=sys.stderr)
