"""Guesses at what untried values would give, from those tried. They only steer the search."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from workbench.kit.state import MAX_PLAYERS

from ..simulation import Simulation
from ..stats.intervals import Estimate
from ..stats.measures import SPREADS
from ..stats.sums import Floats
from .goals import Goal

_FLATTENING = 1e-4
"""Keeps a slope near 0 where the points say nothing of it."""


@dataclasses.dataclass(frozen=True)
class Probe:
    """What one candidate gave."""

    goals: Sequence[Goal]
    found: Sequence[Estimate]
    figures: Floats
    """Each goal's measure, then each seat's win rate, or NaN for an empty seat."""

    @classmethod
    def of(cls, goals: Sequence[Goal], result: Simulation) -> "Probe":
        found = [goal.found(result) for goal in goals]
        seats = [*result.win_rate, *[np.nan] * (MAX_PLAYERS - result.rules.players)]
        return cls(goals, found, np.array([*(estimate.value for estimate in found), *seats]))

    def moved_to(self, figures: Floats) -> list[Estimate]:
        """Guessed figures, with intervals as wide as this reading's.

        The seat spread has a kink wherever two seats cross, so it is guessed from their win rates.
        """
        values = figures.tolist()
        wins = [rate for rate in values[len(self.goals) :] if not np.isnan(rate)]
        guesses = []
        for goal, found, value in zip(self.goals, self.found, values):
            value = max(wins) - min(wins) if goal.measure in SPREADS else value
            guesses.append(Estimate(*(end - found.value + value for end in found)))
        return guesses


def local_plane(offsets: Floats, figures: Floats, near: int) -> tuple[Floats, Floats, float]:
    """A plane through about so many points `near` offset 0: its level, slopes and reach."""
    count, keys = offsets.shape
    distances = np.linalg.norm(offsets, axis=1)
    reach = float(np.sort(distances)[min(count - 1, near)]) or 1.0
    terms = np.column_stack([np.ones(count), offsets])
    weighted = terms.T * np.exp(-((distances / reach) ** 2))
    flattening = np.diag([0, *[_FLATTENING * reach**2] * keys])
    plane = np.linalg.solve(weighted @ terms + flattening, weighted) @ figures
    return plane[0], plane[1:], reach
