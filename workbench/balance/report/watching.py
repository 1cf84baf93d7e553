"""The report's tasks. They sum games as a simulation does, and remember an example of each sum."""

import dataclasses
import functools
import operator
from typing import Any, NamedTuple

import numpy as np

from workbench.engine.outcomes import Batch
from workbench.errors import RuleError
from workbench.kit import NONE

from ..pairing import Memory
from ..sums import Sums
from ..tally import Plan, Tally

FIRST_GAMES = 60
"""A detailed run remembers this many, each as "number=N"."""


class Outcome(NamedTuple):
    """How one game went. Players count from 0, and `lead` is None unless the run was detailed."""

    number: int
    finished: bool
    turns: int
    rounds: int
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    starts: tuple[int, ...]
    lead: tuple[int, int, int] | None
    """Its changes, who held it halfway, and the round from which a winner did."""

    @classmethod
    def of(cls, games: Batch, at: int) -> "Outcome":
        lead = None
        if games.settled.size:
            lead = (
                int(games.lead_changes[at]),
                int(games.halfway_leader[at]),
                int(games.settled[at]),
            )
        return cls(
            games.first + at,
            bool(games.over[at]),
            int(games.turns[at]),
            int(games.rounds[at]),
            tuple(np.flatnonzero(games.winners[at]).tolist()),
            tuple(games.scores[at].tolist()),
            tuple(games.starts[at].tolist()),
            lead,
        )


@dataclasses.dataclass(frozen=True, eq=False)
class Seen:
    tally: Tally
    firsts: dict[str, tuple[Outcome, ...]]
    """The first game that counts towards each measure, that lasts "turns=N", or in which a paired
    measure is "higher NAME" or "lower NAME". A paired game is followed by its baseline's."""
    paired: Sums | None = None
    upsets: int = 0
    """How many games have other winners than the baseline's."""
    changed: int = 0
    """How many games differ from the baseline's in length, score or winner."""

    def __add__(self, later: "Seen | Failure") -> "Seen | Failure":
        if isinstance(later, Failure):
            return later
        return Seen(
            self.tally + later.tally,
            later.firsts | self.firsts,
            self.paired + later.paired if self.paired and later.paired else None,
            self.upsets + later.upsets,
            self.changed + later.changed,
        )


@dataclasses.dataclass(frozen=True)
class Failure:
    """The rules' own code failed under a variant. The rest of the report still stands."""

    message: str

    def __add__(self, later: "Seen | Failure") -> "Failure":
        return self


@dataclasses.dataclass(frozen=True, eq=False)
class Watch:
    """A plan and, to pair it with, perhaps a baseline of the same layout."""

    plan: Plan
    baseline: Plan | None = None
    memory: Memory = dataclasses.field(default_factory=Memory)
    """The baseline's games."""

    @property
    def plans(self) -> list[Plan]:
        return [self.plan, self.baseline] if self.baseline else [self.plan]

    def play(self, first: int, count: int) -> Seen | Failure:
        if self.baseline is None:
            return self._alone(self.plan.job.play(first, count))
        before = self.memory.play(self.baseline.job, first, count)
        try:
            return self._paired(before, self.plan.job.play(first, count))
        except RuleError as error:
            return Failure(str(error))

    def _alone(self, games: Batch) -> Seen:
        terms = self.plan.layout.terms(games)
        lengths, places = np.unique(games.turns, return_index=True)
        firsts = {f"turns={turns}": at for turns, at in zip(lengths.tolist(), places.tolist())}
        firsts |= self._first(terms[0] > 0) | {"any": 0}
        if self.plan.layout.details:
            early = range(min(len(games), FIRST_GAMES - games.first))
            firsts |= {f"number={games.first + at}": at for at in early}
        return Seen(Tally.of(games, terms), _outcomes(firsts, games))

    def _paired(self, before: Batch, after: Batch) -> Seen:
        old, new = self.plan.layout.terms(before), self.plan.layout.terms(after)
        upset = (before.winners != after.winners).any(axis=1)
        changed = upset | (before.decisions != after.decisions) | (before.turns != after.turns)
        changed |= (before.scores != after.scores).any(axis=1)
        firsts = self._first(new[0] > old[0], "higher ") | self._first(new[0] < old[0], "lower ")
        firsts |= {"any": 0} | ({"changed": int(changed.argmax())} if changed.any() else {})
        return Seen(
            Tally.of(after, new),
            _outcomes(firsts, after, before),
            Sums.of([*old, *new]),
            int(upset.sum()),
            int(changed.sum()),
        )

    def _first(self, hits: Any, prefix: str = "") -> dict[str, int]:
        places = np.where(hits.any(axis=1), hits.argmax(axis=1), NONE).tolist()
        named = zip(self.plan.layout.columns, places)
        return {prefix + column.measure.name: at for column, at in named if at != NONE}


def _outcomes(places: dict[str, int], *sides: Batch) -> dict[str, tuple[Outcome, ...]]:
    games = {at: tuple(Outcome.of(side, at) for side in sides) for at in set(places.values())}
    return {name: games[at] for name, at in places.items()}


@dataclasses.dataclass(frozen=True, eq=False)
class Rotation:
    """The `workers.Task` of a part: each watch in turn plays the next `each` game numbers."""

    watches: tuple[Watch, ...]
    each: int

    @property
    def games(self) -> int:
        return self.each * len(self.watches)

    @property
    def plans(self) -> list[Plan]:
        return [plan for watch in self.watches for plan in watch.plans]

    @property
    def compiled(self) -> bool:
        return all(plan.compiled for plan in self.plans)

    def prepare(self) -> None:
        for plan in self.plans:
            plan.prepare()

    def play(self, first: int, count: int) -> Seen | Failure:
        seen = []
        for place, watch in enumerate(self.watches):
            start, end = max(first, place * self.each), min(first + count, (place + 1) * self.each)
            seen += [watch.play(*piece) for piece in watch.plan.pieces(start, end - start)]
        return functools.reduce(operator.add, seen)
