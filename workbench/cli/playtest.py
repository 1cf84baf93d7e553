"""`workbench print` and `results`: a variant goes to the table, and its results come back."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.engine.rulesets.ruleset import RuleSet

from .options import (
    AsJson,
    Bots,
    Cards,
    GameName,
    Games,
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

Records = Annotated[
    Path, typer.Option("--playtests", metavar="DIR", help="Where real games' results are kept.")
]
_GAMES, _RECORDS = 2000, Path("playtests")


def print_kit(
    game: GameName,
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for the PDFs.")],
    variant: Variant = None,
    cards: Cards = None,
    players: Players = None,
    sets: Sets = None,
    paper: Annotated[str, typer.Option("--paper", metavar="A4|Letter", help="Its size.")] = "A4",
    changed_only: Annotated[
        bool, typer.Option("--changed-only", help="Print only the cards that have changed.")
    ] = False,
    baseline: Annotated[
        Path | None,
        typer.Option("--baseline", metavar="FILE", help="The variant to mark changes from."),
    ] = None,
    cell_mm: Annotated[
        float | None, typer.Option("--cell-mm", metavar="N", help="The width of a board's cell.")
    ] = None,
    playtests: Records = _RECORDS,
    games: Games = _GAMES,
    bots: Bots = "heuristic",
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Write the playtest kit as PDF."""
    from workbench.playtest.printing import kit

    rules = tweaked(game, variant, cards, players, sets)
    written = kit.print_kit(
        rules, out, paper=paper, changed_only=changed_only, cell_mm=cell_mm, playtests=playtests,
        baseline=_baseline(rules, baseline),
        games=games, bots=bots, seed=seed, jobs=jobs, scheduler=scheduler,
    )  # fmt: skip
    print(*written.files, sep="\n")
    for note in written.notes:
        remark(f"Note: {note}")


def _baseline(rules: RuleSet, path: Path | None) -> RuleSet | None:
    from workbench.files.variants import load_variant

    return load_variant(path, rules.game).tweak({"players": rules.players}) if path else None


def results(
    game: GameName,
    variant: Variant = None,
    cards: Cards = None,
    players: Players = None,
    sets: Sets = None,
    sheet: Annotated[
        Path | None, typer.Option("--import", metavar="SHEET", help="Add a spreadsheet's games.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="SHEET", help="Write them as .csv or .xlsx.")
    ] = None,
    playtests: Records = _RECORDS,
    games: Games = _GAMES,
    bots: Bots = "heuristic",
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Set a variant's real games against the simulation."""
    from workbench.playtest.results.records import Playtests

    record = Playtests(tweaked(game, variant, cards, players, sets), playtests)
    if sheet:
        remark(f"{record.import_sheet(sheet)} They are kept in {record.file}.")
    if out:
        record.export_sheet(out)
    review = record.review(games, bots, seed, jobs=jobs, scheduler=scheduler)
    if as_json:
        for notice in record.notices:
            remark(f"Note: {notice}")
        print_json(review.to_dict())
    else:
        print(f"{record}\n\n{review}")
