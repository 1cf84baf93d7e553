"""A list that is too long or too wordy for a row of number boxes, with a field for each item."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from workbench.engine.rulesets.ruleset import shown
from workbench.engine.rulesets.settings import Setting
from workbench.ui.widgets.parts import LiveHtml, on_change, on_click, styled, text

from .controls import Tweaker, css_key, heading

_WIDE = 7
"""Texts of this many letters are taken for the rows of a map, and stacked."""


class ListControl(w.VBox):
    def __init__(
        self, key: str, setting: Setting, change: Tweaker, reset: Callable[[str], None]
    ) -> None:
        self.key, self.setting, self._change = key, setting, change
        self._items: list[Any] = []
        self.fields = LiveHtml(
            reset=reset, item=self._put, remove=lambda place: self._put(place, "")
        )
        super().__init__([self.fields])
        styled(self, css_key(key))

    def paint(self, items: list[Any], baseline: list[Any]) -> None:
        self._items = items
        letters = max((len(shown(item)) for item in items), default=_WIDE)
        stacked = letters > _WIDE and all(isinstance(item, str) for item in items)
        fields = [
            f'<span class="{"wb-changed" * (item not in baseline)}">{self._field(place, item)}'
            f'<button class="wb-link" title="Remove" {on_click("remove", place)}>✕</button></span>'
            for place, item in enumerate(items)
        ]
        self.fields.html = (
            f"<p>{heading(self.key, self.setting, items != baseline, baseline)}</p>"
            f'<p class="wb-soft wb-small">{text(self.setting.help)}</p>'
            f'<div class="wb-items{" wb-stacked" * stacked}" style="--wb-letters:{letters}">'
            f"{''.join(fields)}<span>{self._field(len(items), '')}</span></div>"
        )

    def _field(self, place: int, item: Any) -> str:
        return (
            f'<input aria-label="{text(self.setting.title)}, item {place + 1}" placeholder="Add" '
            f'value="{text(shown(item))}" {on_change("item", place)}>'
        )

    def _put(self, place: int, typed: str) -> None:
        """An emptied field removes its item, and the field after the last adds one."""
        nested = self.setting.item and self.setting.item.item
        item = typed.strip("() ") if nested else typed.strip()
        items = list(self._items)
        items[place : place + 1] = [item] if item else []
        self._change(self.key, items)
