"""The line of worth against cost or value, and the cards that stand off it."""

import dataclasses
import itertools
import math
import statistics
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.settings import Setting

from ..stats.intervals import RISK
from .trials import Measured

_PRICES = ("cost", "price")
_VALUES = ("value", "rank", "points", "vp", "strength", "power")
_KINDS = ("kind", "type", "suit", "category", "class", "faction", "colour", "color")
_COPIES = ("count", "start")
LEAST_GAP, _WIDEST_FAIR_GAP = 0.02, 0.2
"""No card within the first of its line is an outlier. One surely beyond the second, for what it
costs, always is."""
_SPREADS, _TRIMMED = 3.2, 0.15
_LEAST_OF_A_KIND, _KINDS_MUST_EXPLAIN = 3, 0.25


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
    """A median line, which a few cards cannot pull. Where kinds differ, each has its own level.

    `axis` is the column of costs, or else of values, or empty.
    """

    def __init__(self, rules: RuleSet, worth: Mapping[int, Measured]) -> None:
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
        self.kind = ""
        self.slope, self.levels = self._fitted()
        together = self._misfit()
        self.kind = _called(rules.setting(rules.game.cards).parts, _KINDS)
        self.slope, self.levels = self._fitted()
        if self._misfit() >= (1 - _KINDS_MUST_EXPLAIN) * together or len(self.levels) == 1:
            self.kind = ""
            self.slope, self.levels = self._fitted()

    def x(self, card: int) -> float:
        return float(self.rows[card][self.axis]) if self.axis else 0.0

    def group(self, card: int) -> Any:
        """Its kind, if that has a line of its own, and otherwise None."""
        kind = self._kind_of(card)
        return kind if kind in self.levels else None

    def _kind_of(self, card: int) -> Any:
        return self.rows[card][self.kind] if self.kind else None

    def _fitted(self) -> tuple[float, dict[Any, float]]:
        """Theil and Sen's slope, from pairs of one kind."""
        y = {card: it.value for card, it in self.worth.items()}
        slopes = [
            (y[a] - y[b]) / (self.x(a) - self.x(b))
            for a, b in itertools.combinations(y, 2)
            if self.x(a) != self.x(b) and self._kind_of(a) == self._kind_of(b)
        ]
        slope = statistics.median(slopes or [0.0])
        kinds: dict[Any, list[float]] = {None: [y[card] - slope * self.x(card) for card in y]}
        for card in y if self.kind else ():
            kinds.setdefault(self._kind_of(card), []).append(y[card] - slope * self.x(card))
        enough = {x: it for x, it in kinds.items() if x is None or len(it) >= _LEAST_OF_A_KIND}
        return slope, {kind: statistics.median(levels) for kind, levels in enough.items()}

    def _misfit(self) -> float:
        return sum(abs(it.value - self.expected(card)) for card, it in self.worth.items())

    def at(self, kind: Any, x: float) -> float:
        return self.levels.get(kind, self.levels[None]) + self.slope * x

    def expected(self, card: int) -> float:
        """Unlike a cost, a value means nothing outside its kind."""
        if self.kind and not self.priced and self.group(card) is None:
            return statistics.median(it.value for it in self.worth.values())
        return self.at(self.group(card), self.x(card))

    def gaps(self) -> list[Gap]:
        """The outliers: those that are too strong first, and the furthest off first."""
        found = [gap for card in self.worth if (gap := self._off(card) or self._apart(card))]
        return sorted(found, key=lambda gap: (gap.size < 0, -abs(gap.size)))

    def allowed(self, card: int) -> float:
        """How far the other cards' own scatter lets it stand from the line."""
        others = [it.value - self.expected(x) for x, it in self.worth.items() if x != card]
        fitted = len(self.levels) + bool(self.axis)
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
        nearest = (max if gap.size > 0 else min)(
            x for x in others.values() if abs(x - middle) <= reach
        )
        return self._beyond(card, nearest, max(LEAST_GAP, reach - abs(nearest - middle)))

    def _beyond(self, card: int, expected: float, allowed: float) -> Gap | None:
        """All the cards share one risk of a false alarm."""
        value, low, high = self.worth[card].estimate(RISK / len(self.worth))
        sure = max(low - expected, expected - high)
        least = allowed if allowed == _WIDEST_FAIR_GAP else LEAST_GAP
        if len(self.worth) < 3 or abs(value - expected) <= allowed or sure <= least:
            return None
        return Gap(card, expected, value - expected, allowed)


def _reach(deviations: Sequence[float]) -> float:
    """How far an ordinary one may go, judged without the widest few. Few give a wider bound."""
    kept = sorted(map(abs, deviations))[: math.ceil((1 - _TRIMMED) * len(deviations))]
    usual = math.sqrt(statistics.fmean([x * x for x in kept] or [0.0]))
    return _SPREADS * (1 + 1 / max(1, len(kept))) * usual
