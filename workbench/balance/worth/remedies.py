"""A value that brings an outlier into line, found by simulation and checked on fresh deals."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from workbench.engine.rulesets.keys import join_key
from workbench.engine.rulesets.ruleset import RuleSet

from .line import Gap, Line, numbers_of
from .scales import Giving, Scales, suppressed
from .trials import Weighed

_SEARCH, _CHECK = 1, 2
"""Batches of deals."""
_LEAST_SEARCHED, _MOST_SEARCHED, _CHECKED = 500, 1000, 1500
_GAMES_A_GAP = 4
"""This many games over the square of a gap measure it to about a quarter."""
_MOST_COLUMNS, _MOST_STEPS = 3, 5


@dataclasses.dataclass(frozen=True)
class Remedy:
    key: str
    value: float
    worth: Weighed
    expected: float
    """What the card should be worth with this value."""
    allowed: float

    @property
    def miss(self) -> float:
        return self.worth.value - self.expected

    @property
    def in_line(self) -> bool:
        """Whether it would no longer be called an outlier."""
        return abs(self.miss) <= max(self.allowed, 2 * self.worth.error)


def fair_cost(rules: RuleSet, line: Line, card: int, worth: float) -> float | None:
    """Where the line reaches this worth, if cards cost anything and dearer ones are worth more."""
    if not line.priced or line.slope <= 0:
        return None
    row, column = _row(rules, card), numbers_of(rules)[line.axis]
    cost = line.x_at(row.get(line.kind), worth)
    return _allowed(cost, column.about.low, column.about.high, column.kind)


def _row(rules: RuleSet, card: int) -> dict[str, Any]:
    row: dict[str, Any] = list(rules[rules.game.cards].values())[card]
    return row


def _allowed(value: float, low: float | None, high: float | None, kind: str) -> float:
    value = min(value, value if high is None else high)
    value = max(value, value if low is None else low)
    return round(value) if kind == "int" else round(value, 2)


@dataclasses.dataclass(frozen=True)
class Mending:
    """One card's search. `line` may be that of the deck without this card."""

    scales: Scales
    rules: RuleSet
    method: Giving
    line: Line
    gap: Gap
    times: int

    def remedy(self) -> Remedy | None:
        """The nearest to the line, if it helps at all. The first column to reach it is the last."""
        tried: list[Remedy] = []
        for column in list(self._columns())[:_MOST_COLUMNS]:
            with suppressed():
                tried += self._search(column)
            if any(it.in_line for it in tried):
                break
        best = min(tried, key=lambda it: abs(it.miss), default=None)
        if best is None or abs(best.miss) > abs(self.gap.size) - 2 * best.worth.error:
            return None
        worth = self._weighed(best.key, best.value, min(self.times, _CHECKED), _CHECK)
        return dataclasses.replace(best, worth=worth)

    @property
    def _own(self) -> dict[str, Any]:
        return _row(self.rules, self.gap.card)

    def _others(self, column: str) -> list[float]:
        rows = (row for card, row in self.line.rows.items() if card != self.gap.card)
        return [row[column] for row in rows if row[column] is not None] or [0]

    def _least(self, column: str) -> int:
        """What the card alone does, it must go on doing: a curse that scores is no curse."""
        now, whole = self._own[column], numbers_of(self.rules)[column].kind == "int"
        alone = whole and not any(other * now > 0 for other in self._others(column))
        return (1 if now > 0 else -1) * alone

    def _columns(self) -> Iterator[str]:
        """Numbers beyond every other card's come first, and a cost beyond every other's late.

        Last comes a 1, as the card would then no longer do that at all.
        """
        own, line = self._own, self.line
        numbers = [x for x in numbers_of(self.rules) if own[x] and own[x] != self._least(x)]
        numbers = [x for x in numbers if not (line.priced and x == line.axis)]

        def excess(column: str) -> float:
            others = self._others(column)
            beyond = max(own[column] - max(others), min(others) - own[column])
            return float(beyond / ((max(others) - min(others)) or 1))

        ones = [x for x in numbers if own[x] == 1 and x != line.axis and self.gap.size > 0]
        numbers = [x for x in numbers if x not in ones]
        numbers.sort(key=lambda column: (excess(column) <= 0, column == line.axis, -excess(column)))
        at = sum(excess(column) > 0 for column in numbers)
        if (cost := self._fair_cost) is not None and cost != own[line.axis]:
            usual = cost <= max(self._others(line.axis))
            numbers.insert(at if usual else _MOST_COLUMNS - 1, line.axis)
        yield from numbers + ones

    @property
    def _fair_cost(self) -> float | None:
        return fair_cost(self.rules, self.line, self.gap.card, self.gap.expected + self.gap.size)

    def _search(self, column: str) -> Iterator[Remedy]:
        """Step to where the other cards' numbers end, and then halve the way to the line."""
        if self.line.priced and column == self.line.axis and self._fair_cost is not None:
            yield self._tried(column, self._fair_cost)
            return
        setting, now, others = (
            numbers_of(self.rules)[column],
            self._own[column],
            self._others(column),
        )

        def allowed(value: float) -> float:
            return _allowed(value, setting.about.low, setting.about.high, setting.kind)

        lowest, highest = min(0, *others), max(*others, 2 * abs(now))
        if least := self._least(column):
            lowest, highest = sorted([least, 2 * now])
        ends = [lowest, highest] if self.gap.size > 0 else [highest, lowest]
        stops = [max(others)] * (self.gap.size > 0 and lowest < max(others) < now) + ends
        short, past = now, None
        for value in dict.fromkeys(map(allowed, stops)):
            if value != now:
                yield (found := self._tried(column, value))
                if abs(found.miss) <= found.worth.error:
                    return
                if found.miss * self.gap.size < 0:
                    past = value
                    break
                short = value if value not in ends else now
        for _ in range(_MOST_STEPS):
            if past is None or (value := allowed((short + past) / 2)) in (short, past):
                return
            yield (found := self._tried(column, value))
            if abs(found.miss) <= found.worth.error:
                return
            short, past = (value, past) if found.miss * self.gap.size > 0 else (short, value)

    def _tried(self, column: str, value: float) -> Remedy:
        sheet, line, gap = self.rules.game.cards, self.line, self.gap
        key = join_key([sheet, list(self.rules[sheet])[gap.card], column])
        enough = max(_LEAST_SEARCHED, round(_GAMES_A_GAP / gap.size**2))
        worth = self._weighed(key, value, min(self.times, _MOST_SEARCHED, enough), _SEARCH)
        repriced = line.priced and column == line.axis
        expected = line.at(line.group(gap.card), value) if repriced else gap.expected
        return Remedy(key, value, worth, expected, gap.allowed)

    def _weighed(self, key: str, value: float, times: int, batch: int) -> Weighed:
        card, rules = self.gap.card, self.rules.tweak({key: value})
        return self.scales.weigh(rules, self.method, [card], times, batch)[card]
