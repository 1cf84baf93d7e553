"""`simulate`: many bot games under one set of rules."""

import dataclasses
import functools
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from workbench.documents import document
from workbench.documents.document import Block
from workbench.engine.batch.notes import Notes
from workbench.engine.bots.seats import Bots
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from . import GAMES
from .charts.model import VARIANT_COLOR, Chart, Histogram, Series, Spread
from .charts.pictures import picture
from .display import RunResult, games_named, laid_out, measure_frame, rules_named
from .run.dispatch import checked_games, run, workers_for
from .run.progress import Progress, metered
from .run.tally import Plan, RunTally
from .stats import intervals
from .stats.intervals import Estimate, finite
from .stats.measures import FINISHED_TURNS, Layout, Measure, known
from .stats.unfinished import Unfinished

if TYPE_CHECKING:
    import pandas as pd


def simulate(
    rules: RuleSet | Match,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    details: bool = False,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> "Simulation":
    """Let bots play many games. The seed alone decides the result, wherever they are played.

    Pass a `Match` in place of rules to ask who wins from where it stands. `details` adds lead
    changes, comebacks and wins by starting condition. `jobs` is the number of cores, by default
    all, and `scheduler` is a Dask address or client. `progress` may be False, or a function that
    takes the games done and the games in all. Setting `cancel` ends the run with an error.
    """
    start = None
    if isinstance(rules, Match):
        if rules.over:
            raise WorkbenchError(f"This game is over: {rules.prompt} Undo a move to play on.")
        start, rules = rules.state, rules.rules
    games = checked_games(games)
    plan = Plan.of(rules, bots, seed, details, start=start, cancel=cancel)
    with workers_for(jobs, scheduler) as workers, metered(progress, "Simulating", games) as meter:
        report = run(plan, games, workers, meter, cancel)
    result = Simulation.of(rules, plan, report.summary, report.seconds)
    return result if start is None else dataclasses.replace(result, from_turn=start.turns)


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Simulation(RunResult):
    """`result["mean_turns"]` is a measure's `value`, with the `low` and `high` of a 95% interval.

    Game `n` of the run, from 0, is `Match(rules, seed, bots, number=n)`.
    """

    rules: RuleSet
    bots: tuple[str, ...]
    seed: int
    notes: Notes
    layout: Layout
    tally: RunTally
    seconds: float
    from_turn: int | None = None

    @classmethod
    def of(cls, rules: RuleSet, plan: Plan, tally: RunTally, seconds: float) -> "Simulation":
        return cls(
            rules, plan.job.bots, plan.job.seed, plan.notes(tally), plan.layout, tally, seconds
        )

    @property
    def note(self) -> str:
        return str(self.notes)

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def measures(self) -> dict[str, Measure]:
        """Each measure's title and definition, by name."""
        return self.layout.measures

    @functools.cached_property
    def _found(self) -> dict[str, Estimate]:
        return intervals.estimates(self.layout, self.tally.sums)

    @functools.cached_property
    def stopped(self) -> Unfinished:
        return Unfinished.of({name: found.value for name, found in self._found.items()})

    @functools.cached_property
    def estimates(self) -> dict[str, Estimate]:
        qualified = self.stopped.qualified
        return {name: qualified(it, self._found[name]) for name, it in self.measures.items()}

    def __getitem__(self, measure: str) -> Estimate:
        return self.estimates[known(measure, self.estimates, self.rules)]

    def by_seat(self, stem: str) -> list[Estimate]:
        """The estimates of "win_rate" or "mean_score", in turn order."""
        return [self[f"{stem}_{seat}"] for seat in range(1, self.rules.players + 1)]

    @property
    def win_rate(self) -> list[float]:
        return [rate.value for rate in self.by_seat("win_rate")]

    @property
    def mean_turns(self) -> float:
        return self["mean_turns"].value

    @property
    def unfinished(self) -> int:
        """How many games reached the decision cap."""
        return round(self["unfinished_rate"].value * self.games)

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "bots": list(self.bots),
            "seed": self.seed,
            "win_rate": self.win_rate,
            "win_rate_ci": [rate.ci for rate in self.by_seat("win_rate")],
            "draw_rate": self["draw_rate"].value,
            "unfinished": self.unfinished,
            "mean_turns": self.mean_turns,
            "decisions": self.tally.decisions,
            "search_simulations": self.tally.simulations,
            "seconds": self.seconds,
            "measures": {
                name: {"value": finite(estimate.value), "ci": estimate.ci}
                for name, estimate in self.estimates.items()
            },
        }

    def to_frame(self) -> "pd.DataFrame":
        """A row for each measure."""
        return measure_frame(self.measures, (found._asdict() for found in self.estimates.values()))

    def charts(self) -> dict[str, Chart | Histogram]:
        """The charts "wins", "length" and, if the game has scores, "scores"."""
        return charts_of([("", VARIANT_COLOR, self)])

    @property
    def heading(self) -> str:
        start = "" if self.from_turn is None else f", from turn {self.from_turn} of a match"
        return f"{rules_named(self.rules)}{start}: {self.run_named}"

    @property
    def run_named(self) -> str:
        bots = f"{self.bots[0]} bots" if len(set(self.bots)) == 1 else ", ".join(self.bots)
        return f"{games_named(self.games)}, {bots}, seed {self.seed}"

    @property
    def warnings(self) -> list[str]:
        if not self.unfinished:
            return []
        stopped = (
            f"{self.unfinished:,} of {self.games:,} games were stopped unfinished at the game's "
            "limit on length, and count as nobody's win."
        )
        if not (finished := self.games - self.unfinished):
            return [f"{stopped} Nothing is known of who wins or of how long a game takes."]
        turns = FINISHED_TURNS.show(self._found[FINISHED_TURNS.name].value)
        return [f"{stopped} The {games_named(finished)} that finished averaged {turns} turns."]

    def blocks(self) -> list[Block]:
        rows = [[it.title, self.estimates[name].text(it)] for name, it in self.measures.items()]
        tips = [f"{name}: {measure.definition}" for name, measure in self.measures.items()]
        table = document.table(["Measure", "Estimate (95% interval)"], rows, tips)
        return laid_out(
            self.heading, lambda: map(picture, self.charts().values()), table, self.warnings
        )


def charts_of(sides: Sequence[tuple[str, str, Simulation]]) -> dict[str, Chart | Histogram]:
    """Runs side by side, each with its name and colour."""
    seats = [result.rules.players for *_, result in sides]
    last = sides[-1][2]

    def by_seat(stem: str, title: str, reference: float | None = None) -> Chart:
        series = [
            Series(name, color, [*result.by_seat(stem), *[None] * (max(seats) - players)])
            for (name, color, result), players in zip(sides, seats)
        ]
        labels = [f"Player {seat + 1}" for seat in range(max(seats))]
        return Chart(title, last.measures[f"{stem}_1"], labels, series, reference=reference)

    lengths = [Spread(name, color, it.tally.lengths, it["mean_turns"]) for name, color, it in sides]
    stopped = any(result.stopped.matter for *_, result in sides)
    length = "Turns until a game ended or was stopped" if stopped else "Length in turns"
    charts: dict[str, Chart | Histogram] = {
        "wins": by_seat("win_rate", "Wins by seat", 1 / seats[0] if len(set(seats)) == 1 else None),
        "length": Histogram(length, last.measures["mean_turns"], lengths),
    }
    if all(result.layout.score_title for *_, result in sides):
        charts["scores"] = by_seat("mean_score", f"{last.layout.score_title} by seat")
    return charts
