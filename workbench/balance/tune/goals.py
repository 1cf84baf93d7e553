"""What a designer wants a measure to be, and how near a run comes to it."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from ..simulation import Simulation
from ..stats.intervals import UNKNOWN, Estimate
from ..stats.measures import TABLE_WINS, Layout, Measure, known

Goals = Mapping[str, Any]
"""From a measure to a number, a pair of a low and a high, or a text: "25%" or "40..50"."""
Status = Literal["reached", "missed", "undecided"]

RATE_TOLERANCE, SHARE_TOLERANCE = 0.02, 0.03
"""A goal of one number is met within two points of a rate, or 3% of anything else."""
_LEAST_TOLERANCE = 0.05
HOPELESS = 1e9
"""The distance of a run that has no figure for the goal."""


@dataclasses.dataclass(frozen=True)
class Goal:
    """It is met from `low` to `high`."""

    measure: Measure
    low: float
    high: float
    tolerance: float
    wanted: str

    def found(self, result: Simulation) -> Estimate:
        """With other players, a run may lack the measure."""
        return result.offered.get(self.measure.name, UNKNOWN)

    def clouded(self, result: Simulation) -> bool:
        """Games that never end have perfectly even seats, and whatever length the cap gives."""
        return result.stopped.cloud(self.measure, self.tolerance)

    def judged(self, result: Simulation) -> Status:
        status = self.status(self.found(result))
        return "undecided" if status == "reached" and self.clouded(result) else status

    def status(self, found: Estimate) -> Status:
        """Reached if the estimate meets it, and the interval strays by a tolerance at most."""
        if found.high < self.low or found.low > self.high:
            return "missed"
        sure = self.low - self.tolerance <= found.low and found.high <= self.high + self.tolerance
        return "reached" if sure and self.low <= found.value <= self.high else "undecided"

    def distance(self, found: Estimate) -> float:
        """In tolerances, from a core of the goal.

        The smallest change would lie on the very edge, and fail its confirmation half the time. So
        the core is inset, further for a noisy estimate, but stays wider than that noise.
        """
        if math.isnan(found.value):
            return HOPELESS
        # No rate falls below 0, so that end is no edge to keep away from.
        low = -self.high if self.measure.rate and self.low == 0 else self.low
        centre, half, error = (low + self.high) / 2, (self.high - low) / 2, _error(found)
        core = max(half - self.tolerance / 2 - error, half / 2, error)
        return max(0, abs(found.value - centre) - core) / self.tolerance

    def misses(self, found: Estimate) -> bool:
        """Whether the estimate is more than a standard error outside."""
        return max(self.low - found.value, found.value - self.high) > _error(found)

    def noise(self, found: Estimate) -> float:
        """The standard error, in tolerances."""
        return _error(found) / self.tolerance


def _error(found: Estimate) -> float:
    """A 95% interval is about four standard errors wide."""
    return (found.high - found.low) / 4 if math.isfinite(found.high) else 0


def goals_of(rules: RuleSet, goals: Goals) -> list[Goal]:
    if not isinstance(goals, Mapping) or not goals:
        raise WorkbenchError('Say what to aim for, as in {"seat_spread": 0, "mean_turns": 40}.')
    measures = Layout.of(rules, details=True).offered
    return [_goal(measures[known(name, measures, rules)], aim) for name, aim in goals.items()]


def usual_goals(rules: RuleSet) -> dict[str, str]:
    """What a fair game would have, for the measures where that is plain."""
    layout = Layout.of(rules)
    if layout.sides.together:
        return {TABLE_WINS.name: "50%", "unfinished_rate": "0%"}
    fair = {measure.name: f"{1 / len(layout.sides):.1%}" for measure in layout.wins}
    return {layout.spread.name: "0%"} | fair | {"draw_rate": "0%", "unfinished_rate": "0%"}


def _goal(measure: Measure, aim: Any) -> Goal:
    parts = aim.split("..") if isinstance(aim, str) else aim if isinstance(aim, Sequence) else [aim]
    ends = [_number(measure, part) for part in parts]
    if len(ends) not in (1, 2) or (len(ends) == 2 and ends[0] >= ends[1]):
        raise WorkbenchError(f"The goal for {measure.name} is a number or LOW..HIGH, not {aim!r}.")
    tolerance = max(SHARE_TOLERANCE * max(map(abs, ends)), _LEAST_TOLERANCE)
    tolerance = RATE_TOLERANCE if measure.rate else tolerance
    if len(ends) == 2:
        return Goal(measure, ends[0], ends[1], tolerance, " to ".join(map(measure.show, ends)))
    within = f"{100 * tolerance:g} points" if measure.rate else measure.show(tolerance)
    wanted = f"{measure.show(ends[0])}, within {within}"
    return Goal(measure, ends[0] - tolerance, ends[0] + tolerance, tolerance, wanted)


def _number(measure: Measure, given: Any) -> float:
    text = str(given).strip()
    try:
        number = float(text[:-1]) / 100 if measure.rate and text.endswith("%") else float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise WorkbenchError(f"The goal for {measure.name} needs a number, not {given!r}.")
    if measure.rate and not 0 <= number <= 1:
        raise WorkbenchError(
            f"{measure.name} is a rate, so its goal lies from 0 to 1, as in 0.25 or 25%, "
            f"and cannot be {given}."
        )
    return number
