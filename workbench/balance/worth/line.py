"""The line of worth against cost or value, and the cards that stand off it."""

import dataclasses
import functools
import itertools
import math
import statistics
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.settings import Setting

from ..stats.intervals import RISK
from .trials import Weighed

_PRICES = ("cost", "price")
_VALUES = ("value", "rank", "points", "vp", "strength", "power")
_KINDS = ("kind", "type", "suit", "category", "class", "faction", "colour", "color")
_COPIES = ("count", "start")
LEAST_GAP, _WIDEST_FAIR_GAP = 0.02, 0.2
"""No card within the first of its line is an outlier. One surely beyond the second, for what it
costs, always is."""
LEAST_CARDS = 3
_SPREADS, _TRIMMED = 3.2, 0.15
_DOUBT = 5
"""The end of a line through n cards has about this over n times one card's variance."""
_LEAST_OF_A_KIND, _STEPS_FOR_A_SLOPE, _KINDS_MUST_EXPLAIN = 3, 5, 0.25


def numbers_of(rules: RuleSet) -> dict[str, Setting]:
    """The columns that say how strong or how dear a card is."""
    columns = rules.setting(rules.game.cards).parts
    return {x: it for x, it in columns.items() if it.kind in ("int", "float") and x not in _COPIES}


def _called(columns: Mapping[str, Setting], words: Iterable[str]) -> str:
    pairs = itertools.product(words, columns.items())
    return next((x for word, (x, it) in pairs if word in (x, it.title.lower())), "")


@dataclasses.dataclass(frozen=True)
class Gap:
    """How a card stands against the worth that the other cards lead one to expect."""

    card: int
    expected: float
    size: float
    allowed: float


class Line:
    """A median line, which a few cards cannot pull. Where kinds differ, each has its own line.

    `axis` is the column of costs, or else of values, or empty.
    """

    def __init__(self, rules: RuleSet, worth: Mapping[int, Weighed]) -> None:
        self.worth, rows = worth, list(rules[rules.game.cards].values())
        self.rows: dict[int, dict[str, Any]] = {card: rows[card] for card in worth}
        varied = {
            name: column
            for name, column in numbers_of(rules).items()
            if len({row[name] for row in self.rows.values()}) > 1
            if all(row[name] is not None for row in self.rows.values())
        }
        price = _called(varied, _PRICES)
        self.priced, self.axis = bool(price), price or _called(varied, _VALUES)
        if not self.axis and len(varied) == 1:
            (self.axis,) = varied
        even, found = 1 / len(rules.sides), [it.value for it in worth.values()]
        self.bounds = min([-even, *found]), max([1 if even == 1 else 1 - even, *found])
        """No gift can do more than win, or lose, every game."""
        self.kind = ""
        self.fits = self._fitted()
        together = self._misfit()
        self.kind = _called(rules.setting(rules.game.cards).parts, _KINDS)
        self.fits = self._fitted()
        if self._misfit() >= (1 - _KINDS_MUST_EXPLAIN) * together or len(self.fits) == 1:
            self.kind = ""
            self.fits = self._fitted()

    @property
    def slope(self) -> float:
        """A cost buys as much in every kind."""
        return self.fits[None][1]

    def x(self, card: int) -> float:
        return float(self.rows[card][self.axis]) if self.axis else 0.0

    def group(self, card: int) -> Any:
        """Its kind, if that has a line of its own, and otherwise None."""
        kind = self._kind_of(card)
        return kind if kind in self.fits else None

    def _kind_of(self, card: int) -> Any:
        return self.rows[card][self.kind] if self.kind else None

    def _fitted(self) -> dict[Any, tuple[float, float]]:
        """Each kind's level and slope, with those of all the cards under None."""
        kinds: dict[Any, list[int]] = {}
        for card in self.worth:
            kinds.setdefault(self._kind_of(card), []).append(card)
        common = self._slope(kinds.values())
        fits = {}
        for kind, cards in (kinds | {None: list(self.worth)}).items():
            steps = len({self.x(card) for card in cards})
            own = kind is not None and not self.priced and steps >= _STEPS_FOR_A_SLOPE
            slope = self._slope([cards]) if own else common
            if kind is None or len(cards) >= _LEAST_OF_A_KIND:
                levels = (self.worth[card].value - slope * self.x(card) for card in cards)
                fits[kind] = statistics.median(levels), slope
        return fits

    def _slope(self, kinds: Iterable[list[int]]) -> float:
        """Theil and Sen's: the median over all pairs of one kind."""
        slopes = [
            (self.worth[a].value - self.worth[b].value) / (self.x(a) - self.x(b))
            for cards in kinds
            for a, b in itertools.combinations(cards, 2)
            if self.x(a) != self.x(b)
        ]
        return statistics.median(slopes or [0.0])

    def _misfit(self) -> float:
        return sum(abs(it.value - self.expected(card)) for card, it in self.worth.items())

    def at(self, kind: Any, x: float) -> float:
        level, slope = self.fits.get(kind, self.fits[None])
        return min(max(level + slope * x, self.bounds[0]), self.bounds[1])

    def x_at(self, kind: Any, worth: float) -> float:
        """Where a sloping line reaches this worth."""
        level, slope = self.fits.get(kind, self.fits[None])
        return (worth - level) / slope

    def corners(self, kind: Any, low: float, high: float) -> list[tuple[float, float]]:
        """The points that draw it, between these places on the axis."""
        sloping = self.fits.get(kind, self.fits[None])[1]
        bends = [self.x_at(kind, bound) for bound in self.bounds if sloping]
        xs = [low, *sorted(x for x in bends if low < x < high), high]
        return [(x, self.at(kind, x)) for x in xs]

    def expected(self, card: int) -> float:
        """Unlike a cost, a value means nothing outside its kind."""
        if self.kind and not self.priced and self.group(card) is None:
            return statistics.median(it.value for it in self.worth.values())
        x, group = self.x(card), self.group(card)
        others = [self.x(it) for it in self.worth if it != card and self.group(it) == group]
        if not self.priced and (room := (max(others or [0]) - min(others or [0]))):
            # A value far beyond the others' does not excuse a card, as a cost would.
            room *= max(0.5, 1 / (len(set(others)) - 1))
            x = min(max(x, min(others) - room), max(others) + room)
        return self.at(group, x)

    def gaps(self) -> list[Gap]:
        """The outliers: those that are too strong first, and the furthest off first."""
        found = [gap for card in self.worth if (gap := self._off(card) or self._apart(card))]
        return sorted(found, key=lambda gap: (gap.size < 0, -abs(gap.size)))

    @functools.cached_property
    def _residuals(self) -> dict[int, float]:
        return {card: it.value - self.expected(card) for card, it in self.worth.items()}

    def allowed(self, card: int) -> float:
        """How far the other cards' own scatter lets it stand from the line."""
        others = [size for x, size in self._residuals.items() if x != card]
        fitted = len(self.fits) + len({slope for _, slope in self.fits.values() if slope})
        scatter = _reach(others) * math.sqrt(len(self.worth) / max(1, len(self.worth) - fitted))
        return max(LEAST_GAP, min(scatter, _WIDEST_FAIR_GAP) if self.priced else scatter)

    def _off(self, card: int) -> Gap | None:
        """A card with no line of its kind is only judged against all the others."""
        if self.kind and not self.priced and self.group(card) is None:
            return None
        return self._beyond(card, self.expected(card), self.allowed(card))

    def _apart(self, card: int) -> Gap | None:
        """Where nothing is paid for it, a card on the line may still dwarf every other."""
        others = {x: it.value for x, it in self.worth.items() if x != card}
        if self.priced or not others:
            return None
        middle = statistics.median(others.values())
        reach = max(LEAST_GAP, _reach([value - middle for value in others.values()]))
        if not (gap := self._beyond(card, middle, reach)):
            return None
        # A card is not apart if others lead up to it in small steps.
        sign, void, edge = math.copysign(1, gap.size), max(LEAST_GAP, reach / 3), 0.0
        for step in sorted(sign * (value - middle) for value in others.values()):
            if step <= max(reach, edge + void):
                edge = max(edge, step)
        apart = self._beyond(card, middle + sign * edge, void)
        return apart if apart and apart.size * sign > 0 else None

    def _beyond(self, card: int, expected: float, allowed: float) -> Gap | None:
        """All the cards share one risk of a false alarm. What is expected is in doubt too."""
        peers = sum(self.group(it) == self.group(card) for it in self.worth)
        error = self.worth[card].error * math.sqrt(1 + min(1, _DOUBT / peers))
        found = dataclasses.replace(self.worth[card], error=error)
        value, low, high = found.estimate(RISK / len(self.worth))
        sure = max(low - expected, expected - high)
        least = allowed if allowed == _WIDEST_FAIR_GAP else LEAST_GAP
        if len(self.worth) < LEAST_CARDS or abs(value - expected) <= allowed or sure <= least:
            return None
        return Gap(card, expected, value - expected, allowed)


def _reach(deviations: Sequence[float]) -> float:
    """How far an ordinary one may go, judged without the widest few. Few give a wider bound."""
    kept = sorted(map(abs, deviations))[: math.ceil((1 - _TRIMMED) * len(deviations))]
    usual = math.sqrt(statistics.fmean([x * x for x in kept] or [0.0]))
    return _SPREADS * (1 + 1 / max(1, len(kept))) * usual
