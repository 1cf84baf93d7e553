"""One control for each kind of parameter."""

import math
from collections.abc import Callable
from typing import Any, Protocol

from workbench.engine.rulesets.ruleset import shown
from workbench.engine.rulesets.settings import Setting
from workbench.kit import PRINTED
from workbench.ui.widgets.parts import LiveHtml, field, on_change, on_click, select, styled, text

_MOST_BOXES = 6


class Tweaker(Protocol):
    def __call__(self, key: str, value: Any, drag: object = None) -> None: ...


def heading(key: str, setting: Setting, changed: bool, was: Any) -> str:
    """A parameter's title, with its help, its origin and, once changed, a way back."""
    origin = setting.about.origin
    tag = f' <span class="wb-tag wb-soft">{origin}</span>' * (origin != PRINTED)
    tip = "\n".join(
        filter(None, [setting.help, f"Key: {key}", "Needs a new game." * setting.about.new_game])
    )
    reset = (
        f' <button class="wb-link" title="Reset to {text(shown(was))[:200]}" '
        f'aria-label="Reset {text(setting.title)}" {on_click("reset", key)}>↺</button>'
    )
    title = f'<span class="{"wb-changed" * changed}">{text(setting.title)}</span>'
    return f'<span title="{text(tip)}">{title}{tag}</span>{reset * changed}'


def css_key(key: str) -> str:
    return f"wb-key-{key.replace('.', '-').replace(' ', '-')}"


def fits_a_row(setting: Setting, value: Any) -> bool:
    """Whether this is a few numbers, such as a VP table."""
    item = setting.item
    return bool(item and item.kind in ("int", "float") and 0 < len(value) <= _MOST_BOXES)


def entry(setting: Setting, value: Any, attributes: str) -> str:
    """A tick box, a list or a box to type in. It sends nothing until the designer changes it."""
    if setting.kind == "bool":
        return f'<input type="checkbox"{" checked" * value} {attributes}>'
    if setting.kind == "choice":
        return select(zip(setting.options, setting.options), value, attributes)
    return field(shown(value), attributes)


class Control(LiveHtml):
    """A number, a switch, a choice, a text or a few numbers, beside its title."""

    def __init__(
        self, key: str, setting: Setting, change: Tweaker, reset: Callable[[str], None]
    ) -> None:
        self.key, self.setting = key, setting
        super().__init__(reset=reset, set=lambda key, value: change(key, value, self.drag))
        styled(self, css_key(key))

    def paint(self, value: Any, baseline: Any) -> None:
        setting, title = self.setting, text(self.setting.title)
        if fits_a_row(setting, value):
            inputs = "".join(
                field(
                    shown(part),
                    f'title="Place {place}" aria-label="{title}, place {place}" '
                    + on_change("set", f"{self.key}.{place}"),
                )
                for place, part in enumerate(value, 1)
            )
        else:
            sends = on_change("set", self.key)
            inputs = _slider(setting, value, f'aria-label="{title}, slider" {sends}')
            inputs += entry(setting, value, f'aria-label="{title}" {sends}')
        named = heading(self.key, setting, value != baseline, baseline)
        self.html = f'<div class="wb-setting"><span>{named}</span>{inputs}</div>'


def _slider(setting: Setting, value: Any, attributes: str) -> str:
    """For a number with both limits. A fraction gets some hundreds of round steps."""
    low, high = setting.about.low, setting.about.high
    if setting.kind not in ("int", "float") or low is None or high is None or low >= high:
        return ""
    step: float = 1
    if setting.kind == "float":
        step = float(f"1e{math.floor(math.log10(high - low)) - 2}")
    else:
        low = math.ceil(low)
    limits = f'min="{low}" max="{high}" step="{step}"'
    return f'<input type="range" {limits} value="{value}" {attributes}>'
