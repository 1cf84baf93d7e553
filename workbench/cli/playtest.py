"""`workbench print`, `share` and `results`: a variant goes out, and its results come back."""

import dataclasses
import os
from pathlib import Path
from typing import Annotated

from workbench.engine.rulesets.ruleset import RuleSet

from .options import AsJson, Lessons, RunOptions, Tweaks, as_answers, print_json
from .plumbing import option, remark, switch

Records = Annotated[Path, option("--playtests", "DIR", "Where real games' results are kept.")]
Baseline = Annotated[Path | None, option("--baseline", "FILE", "The variant to mark changes from.")]
_IMPORT = "Add the games of a sheet, of a file from a shared page, or of a folder of those files."
_RECORDS = Path("playtests")


def print_kit(
    tweaks: Tweaks,
    run: RunOptions,
    out: Annotated[Path, option("--out", "DIR", "The folder for the PDFs.")],
    paper: Annotated[str, option("--paper", "A4|Letter", "Its size.")] = "A4",
    changed_only: Annotated[
        bool, switch("--changed-only", "Print only the cards that have changed.")
    ] = False,
    baseline: Baseline = None,
    cell_mm: Annotated[
        float | None, option("--cell-mm", "N", "The width of a board's cell.")
    ] = None,
    playtests: Records = _RECORDS,
) -> None:
    """Write the playtest kit as PDF."""
    from workbench.playtest.printing import kit

    rules = tweaks.rules()
    written = kit.print_kit(
        rules, out, paper=paper, changed_only=changed_only, cell_mm=cell_mm, playtests=playtests,
        baseline=_baseline(rules, baseline), **vars(run),
    )  # fmt: skip
    print(*written.files, sep="\n")
    for note in written.notes:
        remark(f"Note: {note}")


def share(
    tweaks: Tweaks,
    out: Annotated[Path, option("--out", "FILE.html", "The page to write.")],
    changeable: Annotated[
        list[str] | None, option("--changeable", "KEY", "A value that readers may change.")
    ] = None,
    questions: Annotated[
        list[str] | None, option("--question", "TEXT", 'As in "Was it fun?" or "Fun? | Yes | No".')
    ] = None,
    baseline: Baseline = None,
    lessons: Lessons = None,
    as_json: AsJson = False,
) -> None:
    """Write the game as one file that plays in a browser."""
    from workbench.ui.sharing import sharing

    rules = tweaks.rules()
    page = sharing.share(
        rules, out, changeable=changeable or (), questions=questions or (), lessons=lessons,
        baseline=_baseline(rules, baseline), progress=remark,
    )  # fmt: skip
    print_json(page.to_dict()) if as_json else print(page)


def _baseline(rules: RuleSet, path: Path | None) -> RuleSet | None:
    from workbench.files.variants import load_variant

    return load_variant(path, rules.game).tweak({"players": rules.players}) if path else None


def results(
    tweaks: Tweaks,
    run: RunOptions,
    file: Annotated[Path | None, option("--import", "FILE", _IMPORT)] = None,
    out: Annotated[Path | None, option("--out", "SHEET", "Write them as .csv or .xlsx.")] = None,
    playtests: Records = _RECORDS,
    as_json: AsJson = False,
) -> None:
    """Set a variant's real games against the simulation."""
    from workbench.playtest.results.records import Playtests
    from workbench.playtest.results.returned import is_returned

    answers = as_answers(tweaks.answers)
    if file:
        tweaks = dataclasses.replace(tweaks, answers=None)
    record = Playtests(tweaks.rules(), playtests)
    if file and (os.path.isdir(file) or is_returned(file)):  # noqa: PTH112  Path's own may raise.
        remark(record.import_feedback(file))
    elif file:
        remark(f"{record.import_sheet(file, answers)} The games are kept in {record.file}.")
    if out:
        record.export_sheet(out)
    review = record.review(**vars(run))
    if as_json:
        for notice in record.notices:
            remark(f"Note: {notice}")
        print_json(review.to_dict())
    else:
        print(f"{record}\n\n{review}")
