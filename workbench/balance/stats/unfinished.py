"""What games that were stopped unfinished leave unknown about a run."""

import dataclasses
import math
from collections.abc import Mapping

from .intervals import SAME_RATE, SAME_SHARE, AtLeast, Estimate
from .measures import FINISHED_TURNS, UNFINISHED, Measure

CLOUDED = "can't tell (unfinished games)"


@dataclasses.dataclass(frozen=True)
class Unfinished:
    rate: float = 0.0
    turns: float = 0.0
    """Their share of all the turns played. One endless game can outweigh a thousand others."""

    @classmethod
    def of(cls, means: Mapping[str, float]) -> "Unfinished":
        """From the mean of each of a run's columns."""
        rate, turns = means[UNFINISHED.name], means["mean_turns"]
        if rate in (0, 1) or not turns:
            return cls(rate, rate)
        return cls(rate, 1 - (1 - rate) * means[FINISHED_TURNS.name] / turns)

    @property
    def matter(self) -> bool:
        """Whether they weigh more than a change that would be called none."""
        return self.rate > SAME_RATE or self.turns > SAME_SHARE

    def cloud(self, measure: Measure, tolerance: float = SAME_RATE) -> bool:
        """Whether playing them to an end could move a measure: a rate, by over `tolerance`."""
        if measure.name == UNFINISHED.name:
            return False
        return self.rate > tolerance if measure.rate else self.matter

    def qualified(self, measure: Measure, found: Estimate) -> Estimate:
        return (
            AtLeast(found.value, found.low, math.inf) if measure.length and self.matter else found
        )
