"""One control for each kind of parameter."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from workbench.engine.rules import shown
from workbench.engine.settings import Setting
from workbench.kit import PRINTED

from .widgets import Markup, on_click, on_value, row, set_quietly, styled, text

Change = Callable[[str, Any], None]
_MOST_BOXES = 6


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


class Control(w.HBox):
    """A number, a switch, a choice, a text or a few numbers, beside its title."""

    def __init__(
        self, key: str, setting: Setting, change: Change, reset: Callable[[str], None]
    ) -> None:
        self.key, self.setting, self._change = key, setting, change
        self.title = Markup(reset=reset)
        self.inputs: list[Any] = []
        self._holder = row([], flex="1", min_width="0", flex_flow="row nowrap")
        super().__init__([self.title, self._holder])
        styled(self, "wb-setting", css_key(key))

    def paint(self, value: Any, baseline: Any) -> None:
        self.title.html = heading(self.key, self.setting, value != baseline, baseline)
        boxed = fits_a_row(self.setting, value)
        values = value if boxed else [shown(value) if self.setting.item else value]
        if len(self.inputs) != len(values) or boxed != getattr(self, "_boxed", None):
            self._boxed = boxed
            self.inputs = self._boxes(len(values)) if boxed else [self._input(values[0])]
            self._holder.children = self.inputs
        for widget, part in zip(self.inputs, values):
            set_quietly(widget, value=part)

    def _boxes(self, count: int) -> list[Any]:
        box = w.IntText if self.setting.item and self.setting.item.kind == "int" else w.FloatText
        layout = {"width": "auto", "flex": "1", "min_width": "0", "margin": "1px"}
        return [
            on_value(
                box(layout=layout, tooltip=f"Place {place}"),
                lambda value, place=place: self._change(f"{self.key}.{place}", value),  # type: ignore[misc]
            )
            for place in range(1, count + 1)
        ]

    def _input(self, value: Any) -> Any:
        setting, about = self.setting, self.setting.about
        traits = {"value": value, "layout": {"width": "auto", "flex": "1", "min_width": "0"}}
        bounded = about.low is not None and about.high is not None
        if setting.kind == "bool":
            widget = w.Checkbox(indent=False, **traits)
        elif setting.kind == "choice":
            widget = w.Dropdown(options=setting.options, **traits)
        elif setting.kind == "int":
            widget = (
                w.IntSlider(min=about.low, max=about.high, **traits)
                if bounded
                else w.IntText(**traits)
            )
        elif setting.kind == "float" and about.low is not None and about.high is not None:
            step = (about.high - about.low) / 100
            widget = w.FloatSlider(min=about.low, max=about.high, step=step, **traits)
        elif setting.kind == "float":
            widget = w.FloatText(**traits)
        else:
            widget = w.Text(continuous_update=False, **traits)
        return on_value(widget, lambda value: self._change(self.key, value))
