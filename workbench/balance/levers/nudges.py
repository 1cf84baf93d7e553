"""The steps that are tried of each value. They are alike in size, so that their effects compare."""

import dataclasses
import math
from collections.abc import Iterator
from typing import Any

from workbench.engine.rulesets.keys import split_key
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.settings import Setting
from workbench.engine.rulesets.wording import value_words
from workbench.errors import WorkbenchError

from ..tune.axes import single_values

_SHARE = 0.2
_SHARE_OF_RANGE = 0.1
_HALVINGS = 6


@dataclasses.dataclass(frozen=True, eq=False)
class Nudge:
    """`rules` are those in force, but for one value."""

    key: str
    now: Any
    tried: Any
    rules: RuleSet
    setting: Setting

    @property
    def sign(self) -> int:
        """-1 if it lowers a number or turns a switch off, and otherwise 1."""
        return -1 if isinstance(self.now, int | float) and self.tried < self.now else 1

    @property
    def words(self) -> str:
        return " → ".join(value_words(self.setting, x) for x in (self.now, self.tried))


def nudges_of(rules: RuleSet) -> Iterator[tuple[str, list[Nudge], str]]:
    """Each value's key, its nudges and, if it has none, why. The player count is no lever."""
    tables = [split_key(key) for key, it in rules.controls().items() if it.kind == "table"]
    for key, setting in single_values(rules).items():
        if key == "players":
            continue
        now, found, refusal = rules[key], dict[Any, Nudge](), "It has no other value."
        cell = any(split_key(key)[: len(table)] == table for table in tables)
        for attempts in _attempts(setting, now, rules.players, cell):
            for tried in attempts:
                try:
                    found[tried] = Nudge(key, now, tried, rules.tweak({key: tried}), setting)
                    break
                except WorkbenchError as error:
                    refusal = error.in_words
        yield key, list(found.values()), "" if found else refusal


def _attempts(setting: Setting, now: Any, players: int, cell: bool) -> list[list[Any]]:
    """For each nudge, the values to try in turn until the rules take one."""
    if setting.kind == "bool":
        return [[not now]]
    if setting.kind == "choice":
        if all(type(option) is int for option in setting.options):
            lower = sorted((x for x in setting.options if x < now), reverse=True)
            return [sorted(x for x in setting.options if x > now), lower]
        return [[option] for option in setting.options if option != now]
    size = _size(setting, now, cell)
    sizes = [size]
    # A length that the players divide gives one seat the last word. So would one a round longer.
    if setting.kind == "int" and size > 1 and math.gcd(int(size), players) > 1:
        sizes.append(1)
    return [_towards(setting, now, way * step) for step in sizes for way in (1, -1)]


def _size(setting: Setting, now: float, cell: bool) -> float:
    """A fifth of the value. From 0 it is a tenth of the range, or 1 in a table."""
    low, high, whole = setting.about.low, setting.about.high, setting.kind == "int"
    size = _SHARE * abs(now)
    if not now:
        ranged = low is not None and high is not None and not (cell and whole)
        size = _SHARE_OF_RANGE * ((high or 0) - (low or 0)) if ranged else 1
    return max(1, round(size)) if whole else float(f"{size:.2g}")


def _towards(setting: Setting, now: float, step: float) -> list[float]:
    """The step, cut at the end of the range, then smaller ones, then a little larger ones.

    The larger serve a number that must stay odd, say.
    """
    whole, about = setting.kind == "int", setting.about
    low = -math.inf if about.low is None else about.low
    high = math.inf if about.high is None else about.high
    steps = [step / 2**count for count in range(_HALVINGS)]
    if whole:
        way = math.copysign(1, step)
        steps = [step, step - way, step + way, *map(math.trunc, steps), way, step + 2 * way]
    within = (min(high, max(low, now + each)) for each in steps)
    values = (int(x) if whole else float(f"{x:.10g}") for x in within)
    return [value for value in dict.fromkeys(values) if value != now]
