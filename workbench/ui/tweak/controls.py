"""One control for each kind of value. They call the handlers `set`, `item` and `reset`."""

import math
from typing import Any

import htpy as h

from workbench.engine.rulesets.ruleset import shown
from workbench.engine.rulesets.settings import Setting
from workbench.engine.rulesets.wording import item_titles, value_words
from workbench.kit import RULING, STAND_IN
from workbench.screen.components import checkbox, field, labelled, link, select, slider, spaced, tag

_MOST_BOXES = 8
_SHORTEST_SLIDER, SLIDER_REACH = 10, 3
_WIDE = 7
"""Texts of this many letters are taken for the rows of a map, and stacked."""
_ORIGINS = {
    RULING: ("ruling", "Our reading of a point that the rule text leaves open"),
    STAND_IN: ("stand-in", "Ours, where the rule text gives nothing"),
}


def control(key: str, title: str, setting: Setting, value: Any, was: Any, keys: bool) -> h.Node:
    """A value that is no table, beside its title and over its help. `keys` also shows its key."""
    changed = value != was
    back = changed and link("Reset", "reset", key, aria_label=f"Reset {title}")
    origin = tag(*_ORIGINS.get(setting.about.origin, ("",)))
    about = spaced(
        changed and f"Was {value_words(setting, was)[:200]}.", back, setting.help,
        "A change needs a new game." * setting.about.new_game, keys and h.code[key],
    )  # fmt: skip
    if setting.item:
        inputs = h.div(".wb-whole")[_items(key, title, setting, value, was)]
    else:
        inputs = h.div(".wb-control")[single(key, title, setting, value, was)]
    return h.div(class_=["wb-setting", changed and "wb-changed"], data_key=key)[
        h.span(class_=bool(setting.item) and "wb-whole")[spaced(title, origin)],
        inputs,
        about and h.small[about],
    ]


def single(key: str, title: str, setting: Setting, value: Any, usual: Any) -> h.Node:
    """A tick box, a list, or a box with a slider. It sends nothing until it is changed."""
    if setting.kind == "bool":
        return checkbox(value, "set", key, aria_label=title)
    if setting.kind == "choice":
        options = ((value_words(setting, x), x) for x in setting.options)
        return select(options, value, "set", key, aria_label=title)
    span = _span(setting, value, usual)
    dragged = span and slider(f"{title}, slider", value, span, "set", key)
    return dragged, field(shown(value), "set", key, aria_label=title)


def _span(setting: Setting, value: Any, usual: Any) -> tuple[float, float, float] | None:
    """Limits may be too wide to drag over, so it reaches a few times the usual value.

    A fraction gets some hundreds of round steps.
    """
    low, high = setting.about.low, setting.about.high
    if setting.kind not in ("int", "float") or low is None or high is None or low >= high:
        return None
    if setting.kind == "float":
        return low, high, float(f"1e{math.floor(math.log10(high - low)) - 2}")
    reach = max(_SHORTEST_SLIDER, SLIDER_REACH * abs(usual))
    while reach < abs(value):
        reach *= 2
    return math.ceil(max(low, -reach)), min(high, reach), 1


def _items(key: str, title: str, setting: Setting, items: list[Any], was: list[Any]) -> h.Node:
    """A few numbers, such as a VP table, get a named box each. Other lists can grow and shrink."""
    if setting.item and setting.item.kind in ("int", "float") and 0 < len(was) <= _MOST_BOXES:
        boxes = [
            labelled(place, field(shown(x), "set", f"{key}.{n}", aria_label=f"{title}, {place}"))
            for n, (x, place) in enumerate(zip(items, item_titles(setting, len(items))), 1)
        ]
        return h.div(".wb-items")[boxes]

    def box(place: int, item: Any) -> h.Node:
        label = f"{title}, item {place + 1}"
        return field(shown(item), "item", key, place, aria_label=label, placeholder="Add")

    letters = max((len(shown(item)) for item in items), default=_WIDE)
    stacked = letters > _WIDE and all(isinstance(item, str) for item in items)
    fields = [
        h.span[box(n, x), link("×", "item", key, n, "", aria_label=f"Remove {shown(x)}")]
        for n, x in enumerate(items)
    ]
    listed = h.div(class_=["wb-items", stacked and "wb-stacked"], style=f"--wb-letters:{letters}")
    return listed[fields, h.span[box(len(items), "")]]
