"""The values that a sweep or a search gives one parameter."""

import dataclasses
import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from workbench.engine.rulesets.keys import join_key, split_key
from workbench.engine.rulesets.ruleset import RuleSet, shown
from workbench.engine.rulesets.settings import Setting
from workbench.engine.rulesets.wording import key_title, value_words
from workbench.errors import WorkbenchError

Vary = Mapping[str, Any]
"""From a key to its values: a list, a range, "A,B,C", "LOW..HIGH" or "LOW..HIGH:STEP"."""

MOST_VALUES = 2500
_NUMBER = r"\s*([-+]?(?:[0-9]{1,18}(?:\.[0-9]{1,18})?|\.[0-9]{1,18}))\s*"
_SPAN = re.compile(rf"{_NUMBER}\.\.(?!\.){_NUMBER}(?::{_NUMBER})?")
_LEAVES = ("int", "float", "bool", "choice")


@dataclasses.dataclass(frozen=True)
class Axis:
    key: str
    values: Sequence[Any]
    numeric: bool
    title: str
    setting: Setting

    @property
    def labels(self) -> list[str]:
        return [value_words(self.setting, value) for value in self.values]


def axes_of(rules: RuleSet, vary: Vary, float_steps: int = 10) -> list[Axis]:
    """Checked against the rules. A span of whole numbers takes each, and of others even steps."""
    if not isinstance(vary, Mapping) or not vary:
        raise WorkbenchError('Say what to vary, as in {"players": [2, 3]} or {"players": "2..4"}.')
    axes = [_axis(rules, key, values, float_steps) for key, values in vary.items()]
    paths = [split_key(axis.key) for axis in axes]
    for place, path in enumerate(paths):
        for other in paths[:place]:
            if all(one == two for one, two in zip(path, other)):
                raise WorkbenchError(f"{join_key(max(path, other))} is varied twice.")
    return axes


def single_values(rules: RuleSet) -> dict[str, Setting]:
    """Every number, switch and choice by its key, those in lists and tables included."""
    found: dict[str, Setting] = {}

    def visit(path: tuple[str | int, ...], setting: Setting, value: Any) -> None:
        if setting.kind in _LEAVES:
            found[join_key(path)] = setting
        elif setting.kind == "table":
            for row, cells in value.items():
                visit((*path, row), dataclasses.replace(setting, kind="group"), cells)
        elif setting.item:
            for place, item in enumerate(value, 1):
                visit((*path, place), setting.item, item)
        else:
            for name, part in setting.parts.items():
                visit((*path, name), part, value[name])

    for key, setting in rules.controls().items():
        visit(split_key(key), setting, rules[key])
    return found


def _axis(rules: RuleSet, key: str, given: Any, float_steps: int) -> Axis:
    setting, key = rules.setting(key), join_key(split_key(key))
    # Listed whole numbers, such as the allowed player counts, lie on an axis as any others do.
    stepped = bool(setting.options) and all(type(option) is int for option in setting.options)
    numeric = stepped or setting.kind in ("int", "float")
    if isinstance(given, str) and stepped and ".." in given:
        span = _span(key, dataclasses.replace(setting, kind="int"), given, float_steps)
        given = [option for option in sorted(setting.options) if option in span]
    elif isinstance(given, str):
        spanned = numeric and ".." in given
        given = _span(key, setting, given, float_steps) if spanned else _listed(key, setting, given)
    elif isinstance(given, range) and stepped:
        given = [option for option in sorted(setting.options) if option in given]
    if isinstance(given, range) and given and setting.kind == "int":
        for end in (given[0], given[-1]):
            _checked(rules, key, end)
        return Axis(key, given, numeric, key_title(rules, key), setting)
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise WorkbenchError(f'{key} needs a list of values or "LOW..HIGH", not {given!r}.')
    values: dict[str, Any] = {}
    for count, value in enumerate(given):
        if count == MOST_VALUES:
            raise WorkbenchError(f"{key} has more than {MOST_VALUES:,} values. Take larger steps.")
        checked = _checked(rules, key, value)
        values[repr(checked)] = checked
    if not values:
        allowed = f" It may be {', '.join(map(shown, setting.options))}." * bool(setting.options)
        raise WorkbenchError(
            f"{key} has no values to try. Write them as A,B,C or LOW..HIGH.{allowed}"
        )
    return Axis(key, list(values.values()), numeric, key_title(rules, key), setting)


def _span(key: str, setting: Setting, text: str, float_steps: int) -> Iterable[float]:
    found = _SPAN.fullmatch(text)
    if not found:
        raise WorkbenchError(f"Cannot read `{text}` for {key}. Write LOW..HIGH or LOW..HIGH:STEP.")
    low, high = float(found[1]), float(found[2])
    step = float(found[3] or (1 if setting.kind == "int" else (high - low) / float_steps or 1))
    if low > high or step <= 0:
        raise WorkbenchError(f"{key}={text} must run from low to high, in steps above 0.")
    if setting.kind == "float":
        steps = math.floor((high - low) / step + 1e-9)
        return (round(low + step * count, 12) for count in range(steps + 1))
    if not all(number.is_integer() for number in (low, high, step)):
        raise WorkbenchError(f"{key} takes whole numbers, so it cannot run over {text}.")
    return range(int(low), int(high) + 1, int(step))


def _listed(key: str, setting: Setting, text: str) -> list[Any]:
    if setting.kind != "list":
        return [part.strip() for part in text.split(",") if part.strip()]
    try:
        lists = json.loads(f"[{text}]")
    except (ValueError, RecursionError):
        lists = [text]
    if not all(isinstance(value, list) for value in lists):
        raise WorkbenchError(
            f"{key} is a list. Vary one place of it, as in {key}.1, or put each whole list in "
            "brackets, as in [3,2,1],[4,2,1]."
        )
    return list(lists)


def _checked(rules: RuleSet, key: str, value: Any) -> Any:
    """The value as the rules hold it. A number in range may yet fit with another key's values."""
    value = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
    try:
        return rules.tweak({key: value})[key]
    except WorkbenchError:
        setting = rules.setting(key)
        if setting.kind in ("int", "float") and re.fullmatch(_NUMBER, str(value)):
            number = float(value)
            if _in_range(setting, number) and (setting.kind == "float" or number.is_integer()):
                return number if setting.kind == "float" else int(number)
        raise


def _in_range(setting: Setting, number: float) -> bool:
    low, high = setting.about.low, setting.about.high
    return (low is None or low <= number) and (high is None or number <= high)
