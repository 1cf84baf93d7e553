"""A list that is too long or too wordy for a row of number boxes, with a field for each item."""

from collections.abc import Callable
from typing import Any

import htpy as h
import ipywidgets as w

from workbench.engine.rulesets.ruleset import shown
from workbench.engine.rulesets.settings import Setting

from ..widgets.boxes import styled
from ..widgets.elements import field, link
from ..widgets.live_html import LiveHtml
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
            h.span(class_={"wb-changed": item not in baseline})[
                self._field(place, item), link("✕", "remove", place, title="Remove")
            ]
            for place, item in enumerate(items)
        ]
        listed = h.div(
            class_=["wb-items", stacked and "wb-stacked"], style=f"--wb-letters:{letters}"
        )
        self.fields.html = [
            h.p[heading(self.key, self.setting, items != baseline, baseline)],
            h.p(".wb-soft.wb-small")[self.setting.help],
            listed[fields, h.span[self._field(len(items), "")]],
        ]

    def _field(self, place: int, item: Any) -> h.Node:
        label = f"{self.setting.title}, item {place + 1}"
        return field(shown(item), "item", place, aria_label=label, placeholder="Add")

    def _put(self, place: int, typed: str) -> None:
        """An emptied field removes its item, and the field after the last adds one."""
        nested = self.setting.item and self.setting.item.item
        item = typed.strip("() ") if nested else typed.strip()
        items = list(self._items)
        items[place : place + 1] = [item] if item else []
        self._change(self.key, items)
