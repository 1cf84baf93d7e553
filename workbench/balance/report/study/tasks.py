"""The report's tasks. They sum games as a simulation does, and remember an example of each sum."""

import dataclasses
import functools
import operator
from collections import Counter
from typing import NamedTuple

import numpy as np

from workbench.balance.run.pairs import Memory
from workbench.balance.run.tally import Plan, RunTally
from workbench.balance.stats.sums import Sums
from workbench.engine.batch.outcomes import Batch, Numbers
from workbench.errors import RuleError

FIRST_GAMES = 60
"""A detailed run remembers this many, each as "number=N"."""
Found = dict[str, tuple[int, int]]
"""By name: a strength, and a place in a batch."""


class Outcome(NamedTuple):
    """How one game went. Players count from 0, and `lead` is None unless the run was detailed."""

    number: int
    finished: bool
    lost: bool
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
            bool(games.lost[at]),
            int(games.turns[at]),
            int(games.rounds[at]),
            tuple(np.flatnonzero(games.winners[at]).tolist()),
            tuple(games.scores[at].tolist()),
            tuple(games.starts[at].tolist()),
            lead,
        )


class Pick(NamedTuple):
    """Of two that are as strong, the earlier is kept, so batches of any size pick the same."""

    strength: int
    outcomes: tuple[Outcome, ...]
    """A paired game is followed by its baseline's."""


@dataclasses.dataclass(frozen=True, eq=False)
class Seen:
    tally: RunTally
    picks: dict[str, Pick]
    """For each measure, the game that adds most to it. Also one that lasts "turns=N", "any" game,
    and in a pair one that "changed" or in which a measure is "higher NAME" or "lower NAME"."""
    paired: Sums | None = None
    upsets: int = 0
    """How many games have another result than the baseline's."""
    changed: int = 0
    """How many games differ from the baseline's in length, score or winner."""
    lengths: Counter[int] = dataclasses.field(default_factory=Counter)
    """Unless it is paired, how many games finished after each number of turns."""

    def __add__(self, later: "Seen | Failure") -> "Seen | Failure":
        if isinstance(later, Failure):
            return later
        stronger = {
            name: pick
            for name, pick in later.picks.items()
            if name not in self.picks or pick.strength > self.picks[name].strength
        }
        return Seen(
            self.tally + later.tally,
            self.picks | stronger,
            self.paired + later.paired if self.paired and later.paired else None,
            self.upsets + later.upsets,
            self.changed + later.changed,
            self.lengths + later.lengths,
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
        finished = np.flatnonzero(games.over)
        lengths, firsts, counts = np.unique(
            games.turns[finished], return_index=True, return_counts=True
        )
        places = finished[firsts].tolist()
        found = {f"turns={turns}": (1, at) for turns, at in zip(lengths.tolist(), places)}
        if self.plan.layout.details:
            early = range(min(len(games), FIRST_GAMES - games.first))
            found |= {f"number={games.first + at}": (1, at) for at in early}
        picks = _picks(found | self._strongest(terms[0]), games)
        spread = Counter(dict(zip(lengths.tolist(), counts.tolist())))
        return Seen(RunTally.of(games, terms), picks, lengths=spread)

    def _paired(self, before: Batch, after: Batch) -> Seen:
        old, new = self.plan.layout.terms(before), self.plan.layout.terms(after)
        upset = (before.winners != after.winners).any(axis=1) | (before.lost != after.lost)
        changed = upset | (before.decisions != after.decisions) | (before.turns != after.turns)
        changed |= (before.scores != after.scores).any(axis=1)
        # Only the direction counts, as the largest change in length would be a freak.
        moved = np.sign(new[0] - old[0]) * np.sign(new[1] * old[1])
        found = self._strongest(moved, "higher ") | self._strongest(-moved, "lower ")
        if changed.any():
            strengths = 1 * changed + upset
            found["changed"] = int(strengths.max()), int(strengths.argmax())
        return Seen(
            RunTally.of(after, new),
            _picks(found, after, before),
            Sums.of([*old, *new]),
            int(upset.sum()),
            int(changed.sum()),
        )

    def _strongest(self, values: Numbers, prefix: str = "") -> Found:
        columns = zip(
            self.plan.layout.columns, values.max(axis=1).tolist(), values.argmax(axis=1).tolist()
        )
        return {
            prefix + column.measure.name: (most, at) for column, most, at in columns if most > 0
        }


def _picks(found: Found, *sides: Batch) -> dict[str, Pick]:
    found = found | {"any": (1, 0)}
    places = {at for _, at in found.values()}
    games = {at: tuple(Outcome.of(side, at) for side in sides) for at in places}
    return {name: Pick(strength, games[at]) for name, (strength, at) in found.items()}


@dataclasses.dataclass(frozen=True, eq=False)
class Rotation:
    """The `GamesTask` of a part: each watch in turn plays the next `each` game numbers."""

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
