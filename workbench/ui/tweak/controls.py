"""One control for each kind of parameter."""

import math
from collections.abc import Callable
from typing import Any, Protocol

import htpy as h

from workbench.documents.html import on_change
from workbench.engine.rulesets.ruleset import shown
from workbench.engine.rulesets.settings import Setting
from workbench.kit import PRINTED

from ..widgets.boxes import styled
from ..widgets.elements import checkbox, field, link, select, spaced
from ..widgets.live_html import LiveHtml

_MOST_BOXES = 6


class Tweaker(Protocol):
    def __call__(self, key: str, value: Any, drag: object = None) -> None: ...


def heading(key: str, setting: Setting, changed: bool, was: Any) -> h.Node:
    """A parameter's title, with its help, its origin and, once changed, a way back."""
    title = h.span(class_={"wb-changed": changed})[setting.title]
    tag = setting.about.origin != PRINTED and h.span(".wb-tag.wb-soft")[setting.about.origin]
    tip = "\n".join(
        filter(None, [setting.help, f"Key: {key}", "Needs a new game." * setting.about.new_game])
    )
    reset = changed and link(
        "↺", "reset", key, title=f"Reset to {shown(was)[:200]}", aria_label=f"Reset {setting.title}"
    )
    return spaced(h.span(title=tip)[spaced(title, tag)], reset)


def css_key(key: str) -> str:
    return f"wb-key-{key.replace('.', '-').replace(' ', '-')}"


def fits_a_row(setting: Setting, value: Any) -> bool:
    """Whether this is a few numbers, such as a VP table."""
    item = setting.item
    return bool(item and item.kind in ("int", "float") and 0 < len(value) <= _MOST_BOXES)


def entry(setting: Setting, value: Any, *call: object, label: str) -> h.Node:
    """A tick box, a list or a box to type in. It sends nothing until the designer changes it."""
    if setting.kind == "bool":
        return checkbox(value, *call, aria_label=label)
    if setting.kind == "choice":
        return select(((str(x), x) for x in setting.options), value, *call, aria_label=label)
    return field(shown(value), *call, aria_label=label)


class Control(LiveHtml):
    """A number, a switch, a choice, a text or a few numbers, beside its title."""

    def __init__(
        self, key: str, setting: Setting, change: Tweaker, reset: Callable[[str], None]
    ) -> None:
        self.key, self.setting = key, setting
        super().__init__(reset=reset, set=lambda key, value: change(key, value, self.drag))
        styled(self, css_key(key))

    def paint(self, value: Any, baseline: Any) -> None:
        setting, key, title = self.setting, self.key, self.setting.title
        if fits_a_row(setting, value):
            inputs = [
                field(
                    shown(x),
                    "set",
                    f"{key}.{n}",
                    title=f"Place {n}",
                    aria_label=f"{title}, place {n}",
                )
                for n, x in enumerate(value, 1)
            ]
        else:
            inputs = [_slider(setting, value, key), entry(setting, value, "set", key, label=title)]
        named = heading(key, setting, value != baseline, baseline)
        self.html = h.div(".wb-setting")[h.span[named], inputs]


def _slider(setting: Setting, value: Any, key: str) -> h.Node:
    """For a number with both limits. A fraction gets some hundreds of round steps."""
    low, high = setting.about.low, setting.about.high
    if setting.kind not in ("int", "float") or low is None or high is None or low >= high:
        return None
    step: float = 1
    if setting.kind == "float":
        step = float(f"1e{math.floor(math.log10(high - low)) - 2}")
    else:
        low = math.ceil(low)
    span = {"min": str(low), "max": str(high), "step": str(step), "value": str(value)}
    return h.input(span, on_change("set", key), type="range", aria_label=f"{setting.title}, slider")
