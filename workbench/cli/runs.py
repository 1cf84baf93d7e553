"""The commands that play many games. Each imports only the part of `balance` that it runs."""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from workbench.engine.rulesets.keys import split_assignment
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import write_atomic

from .options import AsJson, RunOptions, Tweaks, print_json
from .plumbing import option, remark, switch

Details = Annotated[
    bool, switch("--details", "Also measure lead changes, comebacks and wins by start.")
]
Varied = Annotated[
    list[str], option("--vary", "KEY=VALUES", "A key and its values: A,B,C or LOW..HIGH[:STEP].")
]
Fresh = Annotated[bool, switch("--fresh", "Play again the points that an earlier run finished.")]
_GIFTS = "Games in which each card is given. By default, about 45,000 are played in all."
_LEADERS = "Games that confirm each leader. By default, as many as suit the game."


def simulate(
    tweaks: Tweaks,
    run: RunOptions,
    details: Details = False,
    out: Annotated[
        Path | None, option("--out", "FILE.csv", "Write a sheet with a row for each game.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play many games, and show who wins and how long it takes."""
    from workbench.balance import game_rows, simulation

    if out is None:
        _show(simulation.simulate(tweaks.rules(), **vars(run), details=details), as_json)
        return
    if out.suffix.lower() != ".csv" or out.is_dir():
        raise WorkbenchError(f"--out takes a CSV file, such as games.csv, and {out} is none.")
    result, rows = game_rows.simulate_with_rows(tweaks.rules(), **vars(run), details=details)
    _show(result, as_json)
    write_atomic(out, rows.to_csv(index=False, lineterminator="\n").encode())
    remark(f"Wrote {out}.")


def compare(
    tweaks: Tweaks,
    run: RunOptions,
    baseline: Annotated[
        str | None,
        option(
            "--baseline",
            "FILE",
            "Compare with this variant, or with the game that yours is a copy of.",
        ),
    ] = None,
    details: Details = False,
    reason: Annotated[str, option("--reason", "TEXT", "Why you try it, for the journal.")] = "",
    unkept: Annotated[bool, switch("--no-journal", "Leave it out of the journal.")] = False,
    as_json: AsJson = False,
) -> None:
    """Compare the tweaked rules with the defaults, on the same seeds."""
    from workbench.playtest.journal import keeping

    rules = tweaks.rules()
    before = _baseline(tweaks.game, baseline, rules)
    more: dict[str, Any] = {"details": details, "reason": reason, "journal": not unkept}
    _show(keeping.compare(before, rules, **vars(run), **more), as_json)


def sweep(
    tweaks: Tweaks,
    run: RunOptions,
    vary: Varied,
    measure: Annotated[
        list[str] | None,
        option("--measure", "NAME", "List this measure, in place of wins and length."),
    ] = None,
    details: Details = False,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Simulate each value of one or two keys."""
    from workbench.balance.stats import measures
    from workbench.balance.tune import sweeps

    rules = tweaks.rules()
    details = measures.needs_details(rules, measure or ()) or details
    with _resumable():
        axes = _assigned("--vary", vary)
        result = sweeps.sweep(rules, axes, **vars(run), details=details, resume=not fresh)
    _tell_resumed(result.resumed)
    _show(result, as_json, result.text(*measure or ()))


def tune(
    tweaks: Tweaks,
    run: RunOptions,
    vary: Varied,
    goal: Annotated[
        list[str],
        option("--goal", "MEASURE=VALUE", "An aim, such as seat_spread=0 or table_win_rate=40%."),
    ],
    trials: Annotated[int | None, option("--trials", "N", "The most candidates to try.")] = None,
    out: Annotated[Path | None, option("--out", "FILE", "Write the result as a variant.")] = None,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Search for the smallest change that reaches the goals, and confirm it on fresh seeds."""
    from workbench.balance.tune import tuning

    rules = tweaks.rules()
    with _resumable():
        axes, goals = _assigned("--vary", vary), _assigned("--goal", goal)
        result = tuning.tune(rules, axes, goals, **vars(run), trials=trials, resume=not fresh)
    _tell_resumed(result.resumed)
    if out:
        result.save(out)
    _show(result, as_json)
    if out:
        remark(f"Wrote {out}.")


@dataclasses.dataclass(frozen=True)
class WorthRun(RunOptions):
    games: Annotated[int | None, option("--games", "N", _GIFTS)] = None  # type: ignore[assignment]


def worth(tweaks: Tweaks, run: WorthRun, as_json: AsJson = False) -> None:
    """Measure the wins that a player gains by being given each card, and name the outliers."""
    from workbench.balance.worth import measuring

    _show(measuring.worth(tweaks.rules(), **vars(run)), as_json)


@dataclasses.dataclass(frozen=True)
class LeversRun(RunOptions):
    games: Annotated[int | None, option("--games", "N", _LEADERS)] = None  # type: ignore[assignment]


def levers(
    tweaks: Tweaks,
    run: LeversRun,
    measure: Annotated[
        str, option("--measure", "NAME", "What to move, such as seat_spread or mean_turns.")
    ],
    as_json: AsJson = False,
) -> None:
    """Nudge every value, and list those that move a measure, strongest first."""
    from workbench.balance.levers import search

    _show(search.levers(tweaks.rules(), measure, **vars(run)), as_json)


def exploit(
    tweaks: Tweaks,
    run: RunOptions,
    no_learning: Annotated[
        bool, switch("--no-learning", "Try only styles and weights, which is quicker.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Search for the plan that best beats the bots, and confirm it on fresh seeds."""
    from workbench.balance.exploit import search

    _show(search.exploit(tweaks.rules(), **vars(run), learn=not no_learning), as_json)


def train(
    tweaks: Tweaks,
    run: RunOptions,
    learner: Annotated[
        str, option("--learner", "BOT", "The bot with its settings, as in learnt:effort=5.")
    ] = "learnt",
    as_json: AsJson = False,
) -> None:
    """Have a bot learn the game, unless it has, and show how it does against --bots."""
    from workbench.balance import training

    _show(training.train(tweaks.rules(), **vars(run), learner=learner), as_json)


def _baseline(game: str, source: str | None, rules: RuleSet) -> RuleSet:
    if source is None:
        return rules.baseline()
    is_game = source in SHIPPED or source.endswith(".py") or Path(source).is_dir()
    baseline = (Tweaks(source) if is_game else Tweaks(game, Path(source))).rules()
    if baseline.players != rules.players:
        remark(
            f"Both sides play with {rules.players} players, not the baseline's {baseline.players}."
        )
    return baseline.tweak({"players": rules.players})


def _assigned(flag: str, assignments: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, value in map(split_assignment, assignments):
        if key in found:
            raise WorkbenchError(f"{flag} names {key} twice. Give it once.")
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


def _show(result: Any, as_json: bool, text: str = "") -> None:
    """The text holds the warnings itself. Beside JSON they go to standard error."""
    for line in filter(None, [result.note, *(result.warnings if as_json else ())]):
        remark(line)
    if as_json:
        print_json(result.to_dict())
    else:
        print(text or result.text())
