"""Intervals and verdicts. docs/balance.md gives the methods, and the tests check their coverage."""

import dataclasses
import math
from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from .measures import Layout, Measure
from .sums import Floats, Sums

RISK = 0.05
"""How often an interval may miss, and a whole comparison may call nothing a change."""
SAME_RATE, SAME_SHARE = 0.01, 0.02
"""A change is none if it is surely within one point of a rate, or 2% of anything else."""
SAME_COUNT = 0.01
"""For an own count that is nearly never met: once in a hundred games."""

_WATCHING_SHARE = 0.25
"""The part of the risk that is spent on all the looks before a run's last game."""
_EARLY_GAMES = 100
"""The watched intervals are at their tightest after about fifteen times this many games."""

Verdict = Literal["higher", "lower", "same", "undecided"]


class Estimate(NamedTuple):
    """A figure and its interval. One game bounds no mean, and no cases give NaN."""

    value: float
    low: float
    high: float

    @property
    def ci(self) -> list[float | None]:
        return [finite(self.low), finite(self.high)]

    def text(self, measure: Measure) -> str:
        if math.isnan(self.value):
            return "no cases"
        if self.low == self.high:  # Every game gave this very figure, so it is no estimate.
            return measure.show(self.value)
        return f"{measure.show(self.value)} ({measure.show(self.low)} to {measure.show(self.high)})"

    def brief(self, measure: Measure) -> str:
        """Without the interval."""
        return measure.show(self.value)

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low)


class AtLeast(Estimate):
    """A mean length that counts unfinished games as far as they got, and so has no upper end."""

    def text(self, measure: Measure) -> str:
        return f"unknown: {self.brief(measure)}"

    def brief(self, measure: Measure) -> str:
        return f"over {measure.show(self.value)}"


UNKNOWN = Estimate(math.nan, -math.inf, math.inf)


def finite(number: float) -> float | None:
    """JSON has neither infinity nor NaN."""
    return number if math.isfinite(number) else None


@dataclasses.dataclass(frozen=True)
class Caution:
    """The risk that a family of intervals may take, and whether more games are still to come."""

    risk: float
    streaming: bool = False

    def shared(self, parts: float) -> "Caution":
        """Bonferroni's share for each of so many intervals."""
        return Caution(self.risk / parts, self.streaming)

    def errors(self, cases: Floats) -> Floats:
        """How many standard errors an interval reaches to each side."""
        if not self.streaming:
            return _student(cases, self.risk * (1 - _WATCHING_SHARE))
        # Robbins's normal mixture boundary holds at every count of games at once.
        grown = np.maximum(cases, 1) / _EARLY_GAMES
        level = np.log1p(grown) - 2 * math.log(self.risk * _WATCHING_SHARE)
        boundary = np.sqrt((1 + 1 / grown) * level)
        return np.maximum(boundary, _student(cases, self.risk * _WATCHING_SHARE))


def estimates(layout: Layout, sums: Sums, risk: float = RISK) -> dict[str, Estimate]:
    """Each measure and each column of one run, with an interval of its own."""
    scales = np.array([column.scale for column in layout.columns])
    means, cases = sums.ratio()
    means, variances = means / scales, sums.variance(1) / scales**2
    reaches = _reaches(variances, cases, risk)
    found = {
        column.measure.name: _wilson(mean, variance, count, risk)
        if column.measure.rate
        else Estimate(mean, mean - reach, mean + reach)
        for column, mean, variance, count, reach in zip(
            layout.columns, means.tolist(), variances.tolist(), cases.tolist(), reaches.tolist()
        )
    }
    if pairs := sum(column.gap for column in layout.columns):
        found[layout.spread.name] = widest(gaps(layout, sums, _student(cases, risk / pairs)))
    return found


def means(sums: Sums) -> list[Estimate]:
    """Each column's mean."""
    values, cases = sums.ratio()
    return _around(values, _reaches(sums.variance(1), cases, RISK))


def rate_of(hits: int, games: int) -> Estimate:
    """A plain count of games as a rate, with the interval that any other rate has."""
    rate = hits / max(games, 1)
    return _wilson(rate, rate * (1 - rate) / max(games, 1), games, RISK)


def gaps(layout: Layout, sums: Sums, errors: Floats) -> dict[str, Estimate]:
    """Each side's win rate less each later side's, reaching so many standard errors."""
    scales = np.array([column.scale for column in layout.columns])
    means, cases = sums.ratio()
    padded = sums.variance(1) / scales**2 + (errors / np.maximum(cases, 1)) ** 2
    found = _around(means / scales, errors * np.sqrt(padded))
    return {column.measure.name: gap for column, gap in zip(layout.columns, found) if column.gap}


def widest(seat_gaps: dict[str, Estimate]) -> Estimate:
    """The seat spread. If the gaps' intervals all hold, so does this one, even at no spread."""
    values, lows, highs = zip(*_both_ways(seat_gaps).values())
    return Estimate(max(values), max(0.0, *lows), min(1.0, max(highs)))


def differences(pair: Sums, scales: Floats, caution: Caution) -> list[Estimate]:
    """Each column's mean in the variant less that in the baseline, paired by game."""
    (before, old_cases), (after, new_cases) = pair.ratio(0), pair.ratio(1)
    cases = np.maximum(np.minimum(old_cases, new_cases), 1)
    errors = caution.errors(cases)
    # A tweak may change few games, and a sample with none of them shows no variance at all. So
    # allow for a few unseen games as different as unrelated ones, as a score interval does.
    unrelated = (pair.variance(1, 0) * old_cases + pair.variance(0, 1) * new_cases) / scales**2
    unseen = np.maximum(unrelated, 1) * (errors / cases) ** 2
    reach = errors * np.sqrt(pair.variance(-1, 1) / scales**2 + unseen)
    return _around((after - before) / scales, np.where(cases > 1, reach, np.inf))


def spread_difference(
    before: dict[str, Estimate], after: dict[str, Estimate], moved: dict[str, Estimate]
) -> Estimate:
    """The change in seat spread, from the gaps on each side and the paired change in each gap.

    The spread rises by no less than the baseline's widest gap does, and by no more than the
    variant's. Which gaps those are is not known, so every one that could be is allowed for. Among
    nearly even seats that is each gap both ways round, and the interval then lies about zero.
    """
    old, new = widest(before), widest(after)
    if before.keys() != after.keys():
        return apart(new, old)

    def least_rise(gaps: dict[str, Estimate], moves: dict[str, Estimate], floor: float) -> float:
        # A gap that falls past zero widens the spread again, and the spread ends above its floor.
        return min(
            max(moves[name].low, -moves[name].high - 2 * gap.high, floor - gap.high)
            for name, gap in _could_be_widest(gaps).items()
        )

    moves = _both_ways({name: moved[name] for name in before})
    back = {name: -move for name, move in moves.items()}
    low, high = least_rise(before, moves, new.low), -least_rise(after, back, old.low)
    return Estimate(new.value - old.value, low, high)


def apart(one: Estimate, other: Estimate) -> Estimate:
    """One figure less another. If both intervals hold, so does this one."""
    return Estimate(one.value - other.value, one.low - other.high, one.high - other.low)


def verdict(difference: Estimate, negligible: float) -> Verdict:
    if -negligible <= difference.low and difference.high <= negligible:
        return "same"
    if difference.low > 0:
        return "higher"
    return "lower" if difference.high < 0 else "undecided"


def _reaches(variances: Floats, cases: Floats, risk: float) -> Floats:
    errors = np.sqrt(variances * cases / np.maximum(cases - 1, 1))
    return np.where(cases > 1, _student(cases, risk) * errors, np.inf)


def _student(cases: Floats, risk: float) -> Floats:
    return -np.asarray(special.stdtrit(np.maximum(cases - 1, 1), risk / 2), float)


def _wilson(rate: float, variance: float, cases: float, risk: float) -> Estimate:
    """Wilson's interval. Shared wins vary less than coin flips do, and so count as more games."""
    if not cases:
        return Estimate(math.nan, 0.0, 1.0)
    flips = cases * (cases * rate * (1 - rate) + 1) / (variance * cases**2 + 1)
    pull = float(special.ndtri(risk / 2)) ** 2 / flips
    centre = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Estimate(rate, min(rate, max(0.0, centre - reach)), max(rate, min(1.0, centre + reach)))


def _around(values: Floats, reaches: Floats) -> list[Estimate]:
    pairs = zip(values.tolist(), reaches.tolist())
    return [Estimate(value, value - reach, value + reach) for value, reach in pairs]


def _both_ways(seat_gaps: dict[str, Estimate]) -> dict[str, Estimate]:
    return seat_gaps | {f"-{name}": -gap for name, gap in seat_gaps.items()}


def _could_be_widest(seat_gaps: dict[str, Estimate]) -> dict[str, Estimate]:
    least = widest(seat_gaps).low
    return {name: gap for name, gap in _both_ways(seat_gaps).items() if gap.high >= least}
