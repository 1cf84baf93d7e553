"""The command that writes the balance report."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.errors import WorkbenchError

from .options import (
    AsJson,
    Bots,
    Cards,
    GameName,
    Jobs,
    Players,
    Scheduler,
    Seed,
    Sets,
    Variant,
    print_json,
    remark,
    tweaked,
)


def report(
    game: GameName,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write the whole report here.")
    ] = None,
    variant: Variant = None,
    cards: Cards = None,
    players: Players = None,
    sets: Sets = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Games for each part. By default, 3,000.")
    ] = None,
    bots: Bots = "heuristic",
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    thorough: Annotated[
        bool,
        typer.Option("--thorough", help="Add a ladder of search budgets, and remove each card."),
    ] = False,
    seconds_per_move: Annotated[
        float | None,
        typer.Option(
            metavar="N", help="A move's time at the table. By default, from timed games, or 15."
        ),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Play again the parts that an earlier run finished.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Say what most needs a designer's attention, and write the balance report."""
    from workbench.balance.report import schedule
    from workbench.balance.report.result import SECONDS_PER_MOVE
    from workbench.playtest.results.report_pace import calibrated

    rules = tweaked(game, variant, cards, players, sets)
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise WorkbenchError(f'A report is a web page: name it as in "report.html", not "{out}".')
    result = schedule.report(
        rules, games, bots, seed, thorough=thorough, jobs=jobs, scheduler=scheduler,
        seconds_per_move=SECONDS_PER_MOVE if seconds_per_move is None else seconds_per_move,
        resume=not fresh,
    )  # fmt: skip
    if seconds_per_move is None:
        result = calibrated(result)
    if result.note:
        remark(result.note)
    if out:
        result.save(out)
    if as_json:
        print_json(result.to_dict())
    else:
        print(result)
    remark(f"Wrote {out}." if out else "Add --out report.html for the figures behind this.")
