"""`workbench print` and `results`: a variant goes to the table, and its results come back."""

import dataclasses
from pathlib import Path
from typing import Annotated

from workbench.engine.rulesets.ruleset import RuleSet

from .options import AsJson, RunOptions, Tweaks, as_answers, option, print_json, remark, switch

Records = Annotated[Path, option("--playtests", "DIR", "Where real games' results are kept.")]
_RECORDS = Path("playtests")


def print_kit(
    tweaks: Tweaks,
    run: RunOptions,
    out: Annotated[Path, option("--out", "DIR", "The folder for the PDFs.")],
    paper: Annotated[str, option("--paper", "A4|Letter", "Its size.")] = "A4",
    changed_only: Annotated[
        bool, switch("--changed-only", "Print only the cards that have changed.")
    ] = False,
    baseline: Annotated[
        Path | None, option("--baseline", "FILE", "The variant to mark changes from.")
    ] = None,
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


def _baseline(rules: RuleSet, path: Path | None) -> RuleSet | None:
    from workbench.files.variants import load_variant

    return load_variant(path, rules.game).tweak({"players": rules.players}) if path else None


def results(
    tweaks: Tweaks,
    run: RunOptions,
    sheet: Annotated[Path | None, option("--import", "SHEET", "Add a spreadsheet's games.")] = None,
    out: Annotated[Path | None, option("--out", "SHEET", "Write them as .csv or .xlsx.")] = None,
    playtests: Records = _RECORDS,
    as_json: AsJson = False,
) -> None:
    """Set a variant's real games against the simulation."""
    from workbench.playtest.results.records import Playtests

    answers = as_answers(tweaks.answers)
    if sheet:
        tweaks = dataclasses.replace(tweaks, answers=None)
    record = Playtests(tweaks.rules(), playtests)
    if sheet:
        remark(f"{record.import_sheet(sheet, answers)} The games are kept in {record.file}.")
    if out:
        record.export_sheet(out)
    review = record.review(**vars(run))
    if as_json:
        for notice in record.notices:
            remark(f"Note: {notice}")
        print_json(review.to_dict())
    else:
        print(f"{record}\n\n{review}")
