"""The command that writes the balance report."""

import dataclasses
from pathlib import Path
from typing import Annotated

from workbench.balance import SECONDS_PER_MOVE
from workbench.errors import WorkbenchError

from .options import AsJson, RunOptions, Tweaks, print_json
from .plumbing import option, remark, switch

_GAMES = "Games for each part. By default, 3,000."


@dataclasses.dataclass(frozen=True)
class ReportRun(RunOptions):
    games: Annotated[int | None, option("--games", "N", _GAMES)] = None  # type: ignore[assignment]


def report(
    tweaks: Tweaks,
    run: ReportRun,
    out: Annotated[
        Path | None, option("--out", "FILE.html", "Write the whole report here.")
    ] = None,
    thorough: Annotated[
        bool, switch("--thorough", "Add a ladder of search budgets, and remove each card.")
    ] = False,
    removals: Annotated[
        bool, switch("--removals", "Remove each card for a whole part, without the ladder.")
    ] = False,
    seconds_per_move: Annotated[
        float | None,
        option(
            "--seconds-per-move",
            "N",
            "A move's time at the table. By default, from timed games, or 15.",
        ),
    ] = None,
    fresh: Annotated[
        bool, switch("--fresh", "Play again the parts that an earlier run finished.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Say what most needs a designer's attention, and write the balance report."""
    from workbench.balance.report import schedule
    from workbench.playtest.results.report_pace import calibrated

    rules = tweaks.rules()
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise WorkbenchError(f'A report is a web page: name it as in "report.html", not "{out}".')
    pace = SECONDS_PER_MOVE if seconds_per_move is None else seconds_per_move
    result = schedule.report(
        rules, **vars(run), thorough=thorough, removals=removals, seconds_per_move=pace,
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
