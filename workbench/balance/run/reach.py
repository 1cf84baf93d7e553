"""How many pairs of games went differently, and in how many the bots met what a tweak concerns."""

import dataclasses
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workbench.engine.batch.outcomes import Batch

from .tally import Plan

Flags = NDArray[np.bool_]


@dataclasses.dataclass(frozen=True)
class Concern:
    """A card, or the rules that read one value. A game meets it if it uses any of them."""

    kind: Literal["card", "rule"]
    names: tuple[str, ...]
    places: tuple[tuple[int, ...], tuple[int, ...]]
    """In `Batch.cards` or `Batch.rules`, for the baseline and for the variant."""
    whole: bool = True
    """Whether the value is read nowhere else."""

    def met(self, games: Batch, side: int) -> Flags:
        uses = games.cards if self.kind == "card" else games.rules
        return np.asarray(uses[:, list(self.places[side])].any(axis=1))


@dataclasses.dataclass(frozen=True)
class Concerned:
    """What a comparison's changes concern."""

    concerns: tuple[Concern, ...] = ()
    whole: bool = False
    """Whether they account for every change."""
    renumbered: bool = False
    """Whether a row has another place or name in the variant, and so a choice another code."""
    only_names: bool = False
    """Whether rows were renamed, and nothing else was changed."""


@dataclasses.dataclass(frozen=True)
class Hits:
    """How many games are of some kind, and the best example of them."""

    games: int
    best: tuple[bool, int] | None
    """Whether it is only an ordinary one, and its number. The least is kept."""

    @classmethod
    def of(cls, first: int, hits: Flags, telling: Flags) -> "Hits":
        best = hits & telling if (hits & telling).any() else hits
        at = int(best.argmax())
        return cls(int(hits.sum()), (not telling[at], first + at) if hits.any() else None)

    def __add__(self, other: "Hits") -> "Hits":
        best = min(filter(None, (self.best, other.best)), default=None)
        return Hits(self.games + other.games, best)

    @property
    def number(self) -> int | None:
        return self.best[1] if self.best else None


@dataclasses.dataclass(frozen=True)
class Reach:
    changed: Hits
    met: tuple[tuple[Hits, Hits], ...]
    """For each concern, in the baseline and in the variant."""
    cards_counted: bool
    """Whether any card was used. If none was, the rules may not say when one is."""

    @classmethod
    def of(cls, scope: Concerned, plans: tuple[Plan, Plan], old: Batch, new: Batch) -> "Reach":
        upset = _differ(old.winners, new.winners) | _differ(old.lost, new.lost)
        changed = upset | _went_otherwise(scope, plans, old, new)
        met = tuple(
            (
                Hits.of(old.first, concern.met(old, 0), changed),
                Hits.of(new.first, concern.met(new, 1), changed),
            )
            for concern in scope.concerns
        )
        counted = bool(old.cards.any() or new.cards.any())
        return cls(Hits.of(new.first, changed, upset), met, counted)

    def __add__(self, other: "Reach") -> "Reach":
        met = tuple((a + c, b + d) for (a, b), (c, d) in zip(self.met, other.met))
        return Reach(self.changed + other.changed, met, self.cards_counted or other.cards_counted)


def _went_otherwise(scope: Concerned, plans: tuple[Plan, Plan], old: Batch, new: Batch) -> Flags:
    """In any choice, in length, in a score, or in an own count that both sides keep."""
    parts = ["over", "turns", "rounds", "decisions", "scores", *["course"] * (not scope.renumbered)]
    found = [_differ(getattr(old, name), getattr(new, name)) for name in parts]
    before, after = ([count.name for count in plan.job.own] for plan in plans)
    for name in set(before) & set(after):
        here, there = before.index(name), after.index(name)
        found.append(_differ(old.counts[:, here], new.counts[:, there]))
        if plans[0].job.own[here] == plans[1].job.own[there]:
            found.append(_differ(old.seat_counts[:, :, here], new.seat_counts[:, :, there]))
    if scope.renumbered:
        found.append(_differ(*(_uses_by_size(games) for games in (old, new))))
    return np.asarray(np.any(found, axis=0))


def _uses_by_size(games: Batch) -> NDArray[np.int64]:
    """A digest of how often each card was used, whatever the order of the rows."""
    return np.stack([(games.cards**power).sum(axis=1) for power in (1, 2, 3)], axis=1)


def _differ(old: NDArray[np.int64], new: NDArray[np.int64]) -> Flags:
    """By game. With other players, every game differs."""
    if old.shape != new.shape:
        return np.ones(len(old), bool)
    return np.asarray((old != new).reshape(len(old), -1).any(axis=1))
