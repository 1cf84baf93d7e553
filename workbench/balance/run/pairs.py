"""Two plans played on the same game numbers, and summed game by game."""

import dataclasses
import functools
import operator
import threading
from typing import Any

import numpy as np

from workbench.engine.batch.job import Job
from workbench.engine.batch.outcomes import ARRAYS, Batch, Numbers

from ..stats.measures import Column
from ..stats.sums import Sums
from .reach import Concerned, Reach
from .tally import Plan, RunTally

_REMEMBERED_BYTES = 128 * 2**20


@dataclasses.dataclass(frozen=True, eq=False)
class PairTally:
    baseline: RunTally
    variant: RunTally
    sums: Sums
    """For the columns that both sides have."""
    presence: Sums
    """For each cell of each layer: all players together, then each player that both sides have."""
    reach: Reach

    def __add__(self, other: "PairTally") -> "PairTally":
        return PairTally(
            self.baseline + other.baseline,
            self.variant + other.variant,
            self.sums + other.sums,
            self.presence + other.presence,
            self.reach + other.reach,
        )


class Memory:
    """A job's first games, as many as fit, so that the next tweak need not play them again."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._arrays: dict[str, Numbers] = {}
        self._known = np.zeros(0, bool)

    def play(self, job: Job, first: int, count: int) -> Batch:
        wanted = slice(first, first + count)
        with self._lock:
            if self._known[wanted].sum() == count:
                return Batch(first, 0, **{name: all[wanted] for name, all in self._arrays.items()})
        games = job.play(first, count)
        arrays = {name: getattr(games, name) for name in ARRAYS}
        with self._lock:
            if not self._arrays:
                room = _REMEMBERED_BYTES * count // sum(part.nbytes for part in arrays.values())
                self._known = np.zeros(room, bool)
                for name, part in arrays.items():
                    self._arrays[name] = np.empty((room, *part.shape[1:]), np.int64)
            if first + count <= len(self._known):
                for name, part in arrays.items():
                    self._arrays[name][wanted] = part
                self._known[wanted] = True
        return games

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process starts with nothing, rather than being sent it all."""
        return Memory, ()


@functools.lru_cache(maxsize=1)
def memory_of(fingerprint: str) -> Memory:
    """The memory of the job with this fingerprint. Only the latest baseline's is kept."""
    return Memory()


@dataclasses.dataclass(frozen=True, eq=False)
class Pair:
    """The `GamesTask` of a comparison. Both jobs are traced."""

    baseline: Plan
    variant: Plan
    identical: bool = False
    """Whether both are known to play the very same games."""
    mapped: bool = False
    """Whether to sum presence, which takes details and one board."""
    memory: Memory | None = None
    scope: Concerned = dataclasses.field(default_factory=Concerned)

    @property
    def compiled(self) -> bool:
        return self.baseline.compiled and self.variant.compiled

    @property
    def shared(self) -> list[tuple[int, int, Column]]:
        """Each column that both have, after its place in the baseline and in the variant.

        A margin between teams has another scale than one between players, and is not the same.
        """
        old, new = (
            {(it.measure.name, it.scale): at for at, it in enumerate(plan.layout.columns)}
            for plan in (self.baseline, self.variant)
        )
        return [(old[x], at, self.variant.layout.columns[at]) for x, at in new.items() if x in old]

    @property
    def players(self) -> int:
        return min(self.baseline.layout.players, self.variant.layout.players)

    def prepare(self) -> None:
        self.baseline.prepare()
        self.variant.prepare()

    def play(self, first: int, count: int) -> PairTally:
        tallies = (self._play(*piece) for piece in self.variant.pieces(first, count))
        return functools.reduce(operator.add, tallies)

    def _play(self, first: int, count: int) -> PairTally:
        job = self.baseline.job
        before = self.memory.play(job, first, count) if self.memory else job.play(first, count)
        after = before if self.identical else self.variant.job.play(first, count)
        old, new = self.baseline.layout.terms(before), self.variant.layout.terms(after)
        old_places, new_places, _ = map(list, zip(*self.shared))
        return PairTally(
            RunTally.of(before, old),
            RunTally.of(after, new),
            Sums.of([*(term[old_places] for term in old), *(term[new_places] for term in new)]),
            Sums.of([*self._presence(before), *self._presence(after)]),
            Reach.of(self.scope, (self.baseline, self.variant), before, after),
        )

    def _presence(self, games: Batch) -> tuple[Numbers, Numbers]:
        values = np.zeros((0, len(games)), np.int64)
        if self.mapped:
            layers = [games.presence.sum(axis=1, keepdims=True), games.presence[:, : self.players]]
            values = np.ascontiguousarray(np.concatenate(layers, axis=1).reshape(len(games), -1).T)
        return values, np.ones_like(values)
