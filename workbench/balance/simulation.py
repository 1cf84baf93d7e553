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
from workbench.errors import WorkbenchError, suggestion

from . import GAMES
from .charts.curves import curve, curve_charts
from .charts.model import VARIANT_COLOR, Chart, Histogram, Series, Spread
from .charts.pictures import picture
from .display import (
    RunResult,
    about_bots,
    bots_named,
    games_named,
    laid_out,
    measure_frame,
    rules_named,
    seat_table,
)
from .run.dispatch import checked_games, run, workers_for
from .run.progress import Progress, metered
from .run.schooling import shows_learning
from .run.tally import Plan, RunTally
from .stats import intervals
from .stats.intervals import Estimate, finite
from .stats.measures import FINISHED_TURNS, LOSSES, TABLE_WINS, Layout, Measure, known, own_measure
from .stats.unfinished import Unfinished

if TYPE_CHECKING:
    import pandas as pd

_ENOUGH_TO_ADVISE = 50


@shows_learning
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
    changes, comebacks, wins by starting condition and own counts by round. `jobs` is the number of
    cores, by default all, and `scheduler` is a Dask address or client. `progress` may be False, or
    a function that takes the games done and the games in all. Setting `cancel` ends the run with an
    error.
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
        """The title and definition of each measure that is shown, by name."""
        listed = {*self.layout.measures, *[LOSSES.name] * (self._found[LOSSES.name].value > 0)}
        return {name: it for name, it in self.layout.offered.items() if name in listed}

    @functools.cached_property
    def _found(self) -> dict[str, Estimate]:
        return intervals.estimates(self.layout, self.tally.sums)

    @functools.cached_property
    def stopped(self) -> Unfinished:
        return Unfinished.of({name: found.value for name, found in self._found.items()})

    @functools.cached_property
    def offered(self) -> dict[str, Estimate]:
        """All that may be asked for by name, shown or not."""
        qualified = self.stopped.qualified
        return {name: qualified(it, self._found[name]) for name, it in self.layout.offered.items()}

    @property
    def estimates(self) -> dict[str, Estimate]:
        return {name: self.offered[name] for name in self.measures}

    def __getitem__(self, measure: str) -> Estimate:
        return self.offered[known(measure, self.offered, self.rules)]

    def by_seat(self, stem: str) -> list[Estimate]:
        """The estimates of "win_rate", "mean_score" or an own count's measure, in turn order."""
        return [self[f"{stem}_{seat}"] for seat in range(1, self.rules.players + 1)]

    def by_round(self, measure: str) -> list[Estimate]:
        """An own count's measure in each round from the first, of the games that lasted so long."""
        counts = {own_measure(count.name).name: count.name for count in self.layout.own}
        if measure not in counts:
            hint = suggestion(str(measure), counts) or "The rules keep none with `measure`."
            raise WorkbenchError(f'"{measure}" is no measure of an own count. {hint}')
        if not self.layout.details:
            raise WorkbenchError("Rounds are told apart only with details: pass details=True.")
        return curve(self.layout, self.tally.curves, counts[measure])

    @property
    def win_rate(self) -> list[float]:
        """By seat. A seat wins whenever its team or its table does."""
        return [rate.value for rate in self.by_seat("win_rate")]

    @property
    def table_win_rate(self) -> float | None:
        """None unless the game is co-operative or solo."""
        return self[TABLE_WINS.name].value if self.layout.sides.together else None

    @property
    def mean_turns(self) -> float:
        return self["mean_turns"].value

    @property
    def unfinished(self) -> int:
        """How many games reached the decision cap."""
        return round(self["unfinished_rate"].value * self.games)

    def to_dict(self) -> dict[str, Any]:
        sides = self.layout.sides
        teams = [
            {"players": [x + 1 for x in seats], "win_rate": found.value, "ci": found.ci}
            for seats, found in zip(sides.members, (self[it.name] for it in self.layout.wins))
        ]
        return {
            "games": self.games,
            "bots": list(self.bots),
            "seed": self.seed,
            "win_rate": self.win_rate,
            "win_rate_ci": [rate.ci for rate in self.by_seat("win_rate")],
            "table_win_rate": self.table_win_rate,
            "table_win_rate_ci": self[TABLE_WINS.name].ci if sides.together else None,
            "teams": teams if sides.kind == "team" else [],
            "draw_rate": self["draw_rate"].value,
            "loss_rate": self[LOSSES.name].value,
            "unfinished": self.unfinished,
            "mean_turns": self.mean_turns,
            "decisions": self.tally.decisions,
            "search_simulations": self.tally.simulations,
            "seconds": self.seconds,
            "measures": {
                name: {"value": finite(estimate.value), "ci": estimate.ci}
                for name, estimate in self.offered.items()
                if name != LOSSES.name or name in self.measures
            },
        }

    def to_frame(self) -> "pd.DataFrame":
        """A row for each measure."""
        return measure_frame(self.measures, (found._asdict() for found in self.estimates.values()))

    def charts(self) -> dict[str, Chart | Histogram]:
        """The charts "wins", "length", any "scores" and, with details, each own count's curve."""
        return charts_of([("", VARIANT_COLOR, self)])

    @property
    def heading(self) -> str:
        start = "" if self.from_turn is None else f", from turn {self.from_turn} of a match"
        return f"{rules_named(self.rules)}{start}: {self.run_named}"

    @property
    def run_named(self) -> str:
        bots = bots_named(self.rules.game, self.bots)
        return f"{games_named(self.games)}, {bots}, seed {self.seed}"

    @property
    def warnings(self) -> list[str]:
        return [*self._about_unfinished, *self.undeclared]

    @property
    def undeclared(self) -> list[str]:
        """Advice, if a game that names no teams has played like a co-operative one."""
        if self.rules.game.team or self.layout.sides.together or self.games < _ENOUGH_TO_ADVISE:
            return []
        gaps = self.tally.sums.products[0, 0, [column.gap for column in self.layout.columns]]
        unwon = self["draw_rate"].value + self[LOSSES.name].value
        if gaps.any() or not (self.win_rate[0] and unwon):
            return []
        return [
            "Every game was won by all or by nobody. If the game is co-operative, give its `Game` "
            "`team=together`: until then, a win counts as split among rivals."
        ]

    @property
    def _about_unfinished(self) -> list[str]:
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
        rows = [[it.title, self[name].text(it)] for name, it in self.measures.items()]
        tips = [f"{it.definition} In Python: {name}" for name, it in self.measures.items()]
        table = document.table(["Measure", "Estimate (95% interval)"], rows, tips)
        table += seat_table(self.layout, lambda it: self[it.name].text(it))
        bots = about_bots(self.rules.game, self.bots)
        remarks = filter(None, [self.layout.sides.roster, *self.warnings, *bots])
        return laid_out(self.heading, lambda: map(picture, self.charts().values()), table, remarks)


def charts_of(sides: Sequence[tuple[str, str, Simulation]]) -> dict[str, Chart | Histogram]:
    """Runs side by side, each with its name and colour."""
    layouts, last = [result.layout for *_, result in sides], sides[-1][2]
    common = Layout.common(layouts)

    def by_side(measures: list[Measure], title: str, reference: float | None = None) -> Chart:
        series = [
            Series(name, color, [result.offered.get(it.name) for it in measures])
            for name, color, result in sides
        ]
        whose = "of the table" if common.sides.together else f"by {common.sides.kind}"
        labels = common.sides.names
        return Chart(f"{title} {whose}", measures[0], labels, series, reference=reference)

    lengths = [Spread(name, color, it.tally.lengths, it["mean_turns"]) for name, color, it in sides]
    stopped = any(result.stopped.matter for *_, result in sides)
    length = "Turns until a game ended or was stopped" if stopped else "Length in turns"
    charts: dict[str, Chart | Histogram] = {
        "wins": by_side(common.wins, "Wins", even_share(layouts)),
        "length": Histogram(length, last.measures["mean_turns"], lengths),
    }
    if all(result.layout.score_title for *_, result in sides):
        charts["scores"] = by_side(common.scores, last.layout.score_title)
    curves = [(name, color, it.layout, it.tally.curves) for name, color, it in sides]
    return charts | curve_charts(curves)


def even_share(layouts: Sequence[Layout]) -> float | None:
    """If these runs all have the same one. A table has none."""
    count, *others = {len(layout.sides) for layout in layouts}
    return None if others or count == 1 else 1 / count
