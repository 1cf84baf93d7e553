"""The commands that play many games. Each imports only the part of `balance` that it runs."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.balance.simulation import GAMES
from workbench.engine.rulesets.keys import split_assignment
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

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

Details = Annotated[
    bool,
    typer.Option("--details", help="Also measure lead changes, comebacks and wins by start."),
]
Vary = Annotated[
    list[str],
    typer.Option(metavar="KEY=VALUES", help="A key and its values: A,B,C or LOW..HIGH[:STEP]."),
]
Fresh = Annotated[
    bool, typer.Option("--fresh", help="Play again the points that an earlier run finished.")
]


def simulate(
    game: GameName,
    variant: Variant = None,
    cards: Cards = None,
    players: Players = None,
    sets: Sets = None,
    games: Games = GAMES,
    bots: Bots = "heuristic",
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Let bots play many games, and show who wins and how long it takes."""
    from workbench.balance import simulation

    rules = tweaked(game, variant, cards, players, sets)
    result = simulation.simulate(
        rules, games, bots, seed, jobs=jobs, scheduler=scheduler, details=details
    )
    _show(result, as_json, result.note, result.warnings)


def compare(
    game: GameName,
    variant: Variant = None,
    cards: Cards = None,
    players: Players = None,
    sets: Sets = None,
    games: Games = GAMES,
    bots: Bots = "heuristic",
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="Compare with this variant, or with the game that yours is a copy of.",
        ),
    ] = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Compare the tweaked rules with the defaults, on the same seeds."""
    from workbench.balance import comparison

    rules = tweaked(game, variant, cards, players, sets)
    result = comparison.compare(
        _baseline(game, baseline, rules), rules, games, bots, seed,
        jobs=jobs, scheduler=scheduler, details=details,
    )  # fmt: skip
    _show(result, as_json, result.note, result.warnings)


def sweep(
    game: GameName,
    vary: Vary,
    variant: Variant = None,
    cards: Cards = None,
    players: Players = None,
    sets: Sets = None,
    games: Games = GAMES,
    bots: Bots = "heuristic",
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    measure: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="List this measure, in place of wins and length."),
    ] = None,
    details: Details = False,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Simulate each value of one or two keys."""
    from workbench.balance.stats import measures
    from workbench.balance.tune import sweeps

    rules = tweaked(game, variant, cards, players, sets)
    details = measures.needs_details(rules, measure or ()) or details
    with _resumable():
        result = sweeps.sweep(
            rules, _assigned("--vary", vary), games, bots, seed,
            jobs=jobs, scheduler=scheduler, details=details, resume=not fresh,
        )  # fmt: skip
    _tell_resumed(result.resumed)
    _show(result, as_json, result.note, result.warnings, result.text(*measure or ()))


def tune(
    game: GameName,
    vary: Vary,
    goal: Annotated[
        list[str],
        typer.Option(
            metavar="MEASURE=VALUE", help="An aim, such as seat_spread=0 or mean_turns=40..50."
        ),
    ],
    variant: Variant = None,
    cards: Cards = None,
    players: Players = None,
    sets: Sets = None,
    games: Games = GAMES,
    bots: Bots = "heuristic",
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    trials: Annotated[
        int | None, typer.Option(metavar="N", help="The most candidates to try.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the result as a variant.")
    ] = None,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Search for the smallest change that reaches the goals, and confirm it on fresh seeds."""
    from workbench.balance.tune import tuning

    rules = tweaked(game, variant, cards, players, sets)
    with _resumable():
        result = tuning.tune(
            rules, _assigned("--vary", vary), _assigned("--goal", goal), games, bots, seed,
            trials=trials, jobs=jobs, scheduler=scheduler, resume=not fresh,
        )  # fmt: skip
    _tell_resumed(result.resumed)
    if out:
        result.save(out)
    _show(result, as_json, result.result.note, [result.summary, *result.result.warnings])
    if out:
        remark(f"Wrote {out}.")


def _baseline(game: str, source: str | None, rules: RuleSet) -> RuleSet:
    if source is None:
        return rules.baseline()
    is_game = source in SHIPPED or source.endswith(".py") or Path(source).is_dir()
    baseline = tweaked(source) if is_game else tweaked(game, Path(source))
    if baseline.players != rules.players:
        remark(
            f"Both sides play with {rules.players} players, not the baseline's {baseline.players}."
        )
    return baseline.tweak({"players": rules.players})


def _assigned(option: str, assignments: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, value in map(split_assignment, assignments):
        if key in found:
            raise WorkbenchError(f"{option} names {key} twice. Give it once.")
        found[key] = value
    return found


@contextlib.contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        remark("Stopped. The same command goes on from the points that were finished.")
        raise


def _tell_resumed(points: int) -> None:
    if points:
        remark(f"Resumed: {points:,} point{'s' * (points > 1)} came from an earlier run.")


def _show(result: Any, as_json: bool, note: str, warnings: Sequence[str], text: str = "") -> None:
    """The text holds the warnings itself. Beside JSON they go to standard error."""
    for line in filter(None, [note, *(warnings if as_json else ())]):
        remark(line)
    if as_json:
        print_json(result.to_dict())
    else:
        print(text or result.text())
