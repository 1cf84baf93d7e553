"""What simulated games predict for one real game: not only the means, but the spread."""

import dataclasses
import functools
import operator
import threading
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from workbench.balance import GAMES
from workbench.balance.run.dispatch import checked_games, run, workers_for
from workbench.balance.run.progress import Progress, metered
from workbench.balance.run.tally import Plan, RunTally
from workbench.balance.simulation import Simulation
from workbench.documents import document
from workbench.documents.document import Block
from workbench.engine.batch.outcomes import Batch
from workbench.engine.bots.seats import Bots
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.sides import Sides

from .pace import Pace

TURNS, TOP_SCORE, MARGIN = "Turns", "Highest score", "Winning margin"
USUAL = (0.05, 0.95)
"""Nine games in ten lie between these quantiles."""


def side_score(side: int) -> str:
    return f"Score of side {side}"


def side_labels(sides: Sides) -> list[str]:
    """At a real table, the players are told apart by their seats."""
    return [name.replace("Player", "Seat") for name in sides.names]


@dataclasses.dataclass(frozen=True)
class Distribution:
    """How many simulated games gave each value."""

    counts: Counter[int]

    @functools.cached_property
    def _sorted(self) -> tuple[Any, Any]:
        values = sorted(self.counts)
        return np.array(values), np.array([self.counts[value] for value in values])

    @property
    def mean(self) -> float:
        values, weights = self._sorted
        return float(np.average(values, weights=weights))

    def quantile(self, share: float) -> int:
        values, weights = self._sorted
        return int(np.quantile(values, share, weights=weights, method="inverted_cdf"))

    @property
    def usual(self) -> tuple[int, int]:
        return self.quantile(USUAL[0]), self.quantile(USUAL[1])

    def means_of(self, games: int, trials: int) -> Any:
        """The mean of so many simulated games, drawn again and again."""
        values, weights = self._sorted
        dice = np.random.default_rng(0)
        # The simulation is a sample too, so each trial first redraws its shares.
        shares = dice.dirichlet(weights, trials)
        return dice.multinomial(games, shares) @ values / games


@dataclasses.dataclass(frozen=True)
class _Sample:
    tally: RunTally
    moves: int
    counts: dict[str, Counter[int]]

    def __add__(self, other: "_Sample") -> "_Sample":
        counts = {name: found + other.counts[name] for name, found in self.counts.items()}
        return _Sample(self.tally + other.tally, self.moves + other.moves, counts)


@dataclasses.dataclass(frozen=True, eq=False)
class _Sampling:
    """A simulation's task that also keeps the spreads."""

    plan: Plan
    scored: bool

    @property
    def compiled(self) -> bool:
        return self.plan.compiled

    def prepare(self) -> None:
        self.plan.prepare()

    def play(self, first: int, count: int) -> _Sample:
        batches = (self.plan.job.play(*piece) for piece in self.plan.pieces(first, count))
        return functools.reduce(operator.add, map(self._summed, batches))

    def _summed(self, games: Batch) -> _Sample:
        columns = {TURNS: games.turns}
        if self.scored:
            columns |= score_measures(self.plan.layout.sides, games.scores)
        counts = {name: Counter(column.tolist()) for name, column in columns.items()}
        tally = RunTally.of(games, self.plan.layout.terms(games))
        return _Sample(tally, int(games.moves.sum()), counts)


def scores_by_side(sides: Sides, scores: Any) -> Any:
    """For a row of scores by seat: each side's, which is its members' mean to the nearest point."""
    sums = ((scores[:, seats].sum(axis=1), len(seats)) for seats in sides.members)
    return np.column_stack([(total + size // 2) // size for total, size in sums])


def score_measures(sides: Sides, scores: Any) -> dict[str, Any]:
    """From a row of scores for each game, simulated or real."""
    ranked = np.sort(by_side := scores_by_side(sides, scores), axis=1)
    margin = {} if sides.together else {MARGIN: ranked[:, -1] - ranked[:, -2]}
    seats = {side_score(side): column for side, column in enumerate(by_side.T, 1)}
    return {TOP_SCORE: ranked[:, -1], **margin, **seats}


@dataclasses.dataclass(frozen=True)
class Forecast:
    simulation: Simulation
    spreads: dict[str, Distribution]
    moves_per_turn: float

    @property
    def rules(self) -> RuleSet:
        return self.simulation.rules

    def predictions(self, pace: Pace) -> list[Block]:
        simulation, turns = self.simulation, self.spreads[TURNS]
        rows = [
            [name, f"{spread.mean:,.1f}", span(spread.usual)]
            for name, spread in self.spreads.items()
            if name in (TURNS, TOP_SCORE, MARGIN)
        ]
        minutes = [round(count * pace.minutes_per_turn) for count in (turns.mean, *turns.usual)]
        rows.insert(1, ["Minutes", f"{minutes[0]:,}", span(minutes[1:])])
        if simulation.stopped.matter:
            del rows[:2]  # The warning tells what is known of the length.
        sides, rates = simulation.layout.sides, (simulation[x.name] for x in simulation.layout.wins)
        wins = [f"{x.value:.0%} ({x.low:.0%} to {x.high:.0%})" for x in rates]
        by_side = [["Wins (95% interval)", *wins]]
        if TOP_SCORE in self.spreads:
            usual = (span(self.spreads[side_score(x + 1)].usual) for x in range(len(sides)))
            by_side.append(["Score, 9 games in 10", *usual])
        draws, losses = simulation["draw_rate"].value, simulation["loss_rate"].value
        return [
            document.paragraph(
                f"From a simulation of {simulation.run_named}. People play differently from bots. ",
                f"{draws:.1%} of its games were drawn. " * (draws > 0),
                f"Everyone lost {losses:.1%} of them. " * (losses > 0 and not sides.together),
                " ".join(filter(None, [sides.roster, *simulation.warnings, pace.basis])),
            ),
            *(document.table(["", "Mean", "9 games in 10"], rows) if rows else ()),
            *document.table(["", *side_labels(sides)], by_side),
        ]


def span(ends: Iterable[int]) -> str:
    return " to ".join(f"{end:,}" for end in dict.fromkeys(ends))


def forecast(
    rules: RuleSet,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    jobs: int | None = None,
    scheduler: Any = None,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> Forecast:
    """The very games that `simulate` plays with these arguments."""
    games, plan = checked_games(games), Plan.of(rules, bots, seed, cancel=cancel)
    with workers_for(jobs, scheduler) as workers, metered(progress, "Simulating", games) as meter:
        report = run(_Sampling(plan, rules.game.score is not None), games, workers, meter, cancel)
    sample = report.summary
    spreads = {name: Distribution(counts) for name, counts in sample.counts.items()}
    return Forecast(
        Simulation.of(rules, plan, sample.tally, report.seconds),
        spreads,
        sample.moves / games / max(1.0, spreads[TURNS].mean),
    )
