"""What each nudge did to a measure, and what that says of its value."""

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

from workbench.engine.rulesets.ruleset import RuleSet

from ..effects import Effect
from ..stats.intervals import Estimate, finite
from ..stats.unfinished import Unfinished
from .nudges import Nudge

_LIKELY = 2 / 3
"""So much of an interval that allows for all the leaders is about one that stands alone."""
MOVES, LIKELY, UNCLEAR, SAME, IDLE = "moves it", "likely", "unclear", "same", "changed no game"


@dataclasses.dataclass(frozen=True, eq=False)
class Pull:
    """What one nudge did. Only a `confirmed` one was measured on deals that did not choose it."""

    nudge: Nudge
    effect: Effect
    stopped: Unfinished
    games: int
    changed: int
    """How many of the games went otherwise."""
    confirmed: bool
    example: int
    """The number of a game that shows it."""

    @property
    def sure(self) -> bool:
        return self.effect.change.low > 0 or self.effect.change.high < 0

    @property
    def size(self) -> float:
        """A figure that may well be noise counts as none."""
        value, low, high = self.effect.change
        likely = self.confirmed and abs(value) > _LIKELY * (
            value - low if value > 0 else high - value
        )
        return abs(value) if (self.sure or likely) and math.isfinite(value) else 0.0

    @property
    def rank(self) -> tuple[float, bool, bool, float]:
        value, low, high = self.effect.change
        hint = abs(value) / (high - low) if 0 < high - low < math.inf else 0.0
        return -self.size, not self.changed, self.effect.verdict == SAME, -hint

    def to_dict(self) -> dict[str, Any]:
        change = self.effect.change
        return {
            "tried": self.nudge.tried, "change": finite(change.value), "ci": change.ci,
            "games": self.games, "games_changed": self.changed / self.games,
            "confirmed": self.confirmed,
        }  # fmt: skip


@dataclasses.dataclass(frozen=True, repr=False)
class Lever:
    """One value. `effect` and `ci` are the change in the measure as it rises, or is switched on,
    over the step between `now` and `tried`. `rules` have it at `tried`."""

    key: str
    title: str
    pulls: Sequence[Pull]
    """The strongest first."""

    @property
    def now(self) -> Any:
        return self.pulls[0].nudge.now

    @property
    def tried(self) -> Any:
        return self.pulls[0].nudge.tried

    @property
    def rules(self) -> RuleSet:
        return self.pulls[0].nudge.rules

    @property
    def effect(self) -> float:
        return self._rising.value if self.pulls[0].size else 0.0

    @property
    def ci(self) -> tuple[float, float]:
        return self._rising.low, self._rising.high

    @property
    def _rising(self) -> Estimate:
        change = self.pulls[0].effect.change
        return -change if self.pulls[0].nudge.sign < 0 else change

    @property
    def verdict(self) -> str:
        if self.pulls[0].sure:
            return MOVES
        if self.pulls[0].size:
            return LIKELY
        if not any(it.changed for it in self.pulls):
            return IDLE
        return SAME if all(it.effect.verdict == SAME for it in self.pulls) else UNCLEAR

    def __repr__(self) -> str:
        return f"{self.title} {self.pulls[0].nudge.words}: {self.pulls[0].effect.change_text}"
