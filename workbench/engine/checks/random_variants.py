"""Random values for a game's parameters, under which its code is checked."""

import random
from typing import Any

from workbench.errors import WorkbenchError

from ..rulesets.keys import join_key
from ..rulesets.ruleset import RuleSet
from ..rulesets.settings import Setting


def random_variant(rules: RuleSet, chance: random.Random) -> RuleSet:
    """The rules with about half of their switches, and some numbers, set at random."""
    for key, setting in rules.controls().items():
        if key == "players":
            continue
        if setting.kind == "table" and rules[key] and setting.parts:
            column = chance.choice(list(setting.parts))
            key = f"{key}.{join_key([chance.choice(list(rules[key])), column])}"
            setting = setting.parts[column]
        if chance.random() < (0.5 if setting.kind in ("bool", "choice") else 0.3):
            try:
                rules = rules.tweak({key: _random_value(setting, rules[key], chance)})
            except WorkbenchError:
                continue  # It does not fit the other values.
    return rules


def _random_value(setting: Setting, value: Any, chance: random.Random) -> Any:
    if setting.kind in ("bool", "choice"):
        return chance.choice(setting.options or (False, True))
    if setting.item:
        return [_random_value(setting.item, item, chance) for item in value]
    if setting.kind not in ("int", "float"):
        return value
    low, high = setting.about.low, setting.about.high
    reach = abs(value) / 2 + 2
    number = chance.uniform(value - reach, value + reach)
    number = min(number if high is None else high, max(number if low is None else low, number))
    return round(number) if setting.kind == "int" else number
