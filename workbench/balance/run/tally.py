"""Games to play, and the small exact summary that they leave behind."""

import dataclasses
import functools
import operator
import threading
from collections import Counter
from collections.abc import Iterator

import numpy as np

from workbench.engine.batch.job import Job
from workbench.engine.batch.notes import Notes
from workbench.engine.batch.outcomes import Batch, Numbers
from workbench.engine.bots.seats import Bots
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.gamecode.guard import cancelled_by
from workbench.kit import NONE, GameState

from ..stats.measures import Layout, curve_terms
from ..stats.sums import Sums

# The most games whose rows are held at once. A detailed row has a number for each cell and player.
_HELD, _HELD_IN_DETAIL = 8192, 256
_NO_CURVES = Sums.of([np.zeros((0, 0), np.int64)] * 2)


@dataclasses.dataclass(frozen=True, eq=False)
class RunTally:
    """Its size does not grow with the games, and `+` gives the same result in any order."""

    games: int
    decisions: int
    simulations: int
    lengths: Counter[int]
    """How many games took each number of turns."""
    sums: Sums
    replayed: Counter[int] = dataclasses.field(default_factory=Counter)
    """How many games were played again in plain Python, by `Batch.replayed`."""
    curves: Sums = _NO_CURVES
    """For each own count and round, in a run with details."""

    @classmethod
    def of(cls, games: Batch, terms: tuple[Numbers, Numbers]) -> "RunTally":
        turns, counts = np.unique(games.turns, return_counts=True)
        return cls(
            len(games),
            int(games.decisions.sum()),
            int(games.simulations.sum()),
            Counter(dict(zip(turns.tolist(), counts.tolist()))),
            Sums.of(terms),
            Counter(games.replayed[games.replayed != NONE].tolist()),
            Sums.of(curve_terms(games)) if games.round_counts.size else _NO_CURVES,
        )

    def __add__(self, other: "RunTally") -> "RunTally":
        return RunTally(
            self.games + other.games,
            self.decisions + other.decisions,
            self.simulations + other.simulations,
            self.lengths + other.lengths,
            self.sums + other.sums,
            self.replayed + other.replayed,
            self.curves + other.curves,
        )


@dataclasses.dataclass(frozen=True, eq=False)
class Plan:
    """A job and what to measure of it: the `GamesTask` of a simulation."""

    job: Job
    layout: Layout

    @classmethod
    def of(
        cls,
        rules: RuleSet,
        bots: Bots,
        seed: int,
        details: bool = False,
        *,
        traced: bool = False,
        forbid: tuple[int, str] | None = None,
        start: GameState | None = None,
        cancel: threading.Event | None = None,
    ) -> "Plan":
        with cancelled_by(cancel):
            job = Job(
                checked_rules(rules),
                bots,
                seed,
                detailed=details,
                traced=traced,
                forbid=forbid,
                start=start,
            )
        return cls(job, Layout.of(rules, details, job.own))

    @property
    def compiled(self) -> bool:
        return self.job.compiled

    def notes(self, tally: RunTally) -> Notes:
        return self.job.notes(tally.replayed, tally.games)

    def prepare(self) -> None:
        self.job.prepare()

    def play(self, first: int, count: int) -> RunTally:
        batches = (self.job.play(*piece) for piece in self.pieces(first, count))
        tallies = (RunTally.of(games, self.layout.terms(games)) for games in batches)
        return functools.reduce(operator.add, tallies)

    def pieces(self, first: int, count: int) -> Iterator[tuple[int, int]]:
        """The first game and the count of each part that is small enough to hold."""
        held = _HELD_IN_DETAIL if self.layout.details else _HELD
        for at in range(first, first + count, held):
            yield at, min(held, first + count - at)
