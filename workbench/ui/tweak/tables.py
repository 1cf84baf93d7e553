"""An editable table of cards or other rows, with sliders for the row in hand."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

import htpy as h
import ipywidgets as w

from workbench.engine.rulesets.keys import join_key
from workbench.engine.rulesets.ruleset import shown
from workbench.engine.rulesets.settings import Setting
from workbench.errors import WorkbenchError

from ..widgets.boxes import column
from ..widgets.elements import field, link, select
from ..widgets.live_html import LiveHtml
from .controls import Control, Tweaker, entry, heading

TableRows = Mapping[str, Mapping[str, Any]]
_SHORTEST_SLIDER, _NARROWEST = 10, 6


class TableControl(w.VBox):
    def __init__(
        self, key: str, setting: Setting, change: Tweaker, reset: Callable[[str], None], safely: Any
    ) -> None:
        self.key, self.setting, self._change = key, setting, change
        self._rows: TableRows = {}
        self._baseline: TableRows = {}
        self._picked, self._filter = "", ""
        self.title = LiveHtml(reset=reset, pick=safely(self._pick))
        self.grid = LiveHtml(
            cell=self._edit,
            rename=safely(self._rename),
            find=safely(self._find),
            remove=lambda name: change(self._key(name), None),
            copy=safely(self._copy),
        )
        self.sliders = {
            name: Control("", part, change, reset)
            for name, part in setting.parts.items()
            if part.kind == "int" and not part.about.new_game and len(setting.parts) <= 4
        }
        self._slider_box = column([])
        super().__init__([self.title, self._slider_box, self.grid])

    def paint(self, rows: TableRows, baseline: TableRows) -> None:
        self._rows, self._baseline = rows, baseline
        if self._picked not in rows:
            self._picked = next(iter(rows), "")
        names = [name for name in rows if self._filter.casefold() in name.casefold()]
        picker = select(zip(rows, rows), self._picked, "pick", aria_label="Row for the sliders")
        changed = list(rows.items()) != list(baseline.items())
        title = h.td(style="width:44%")[
            h.b[heading(self.key, self.setting, changed, "the baseline")]
        ]
        self.title.html = h.table[h.tr[title, h.td[picker if self.sliders else None]]]
        self._slider_box.children = [self._slider(name) for name in self.sliders if self._picked]
        find = field(self._filter, "find", placeholder="Find by name")
        name_width, *widths = (f"width:{width:.0%}" for width in self._widths())
        heads = [
            h.th(".wb-soft", style=width, title=f"{part.title}. {part.help}")[part.title]
            for part, width in zip(self.setting.parts.values(), widths)
        ]
        head = h.tr[h.th(style=name_width)[find], heads, h.th(style="width:30px")]
        self.grid.html = h.table(".wb-rows")[head, map(self._row, names)]

    def _widths(self) -> list[float]:
        """The share of the name and of each other column, by its longest entry."""
        columns = [list(self._rows)]
        columns += [[row[part] for row in self._rows.values()] for part in self.setting.parts]
        letters = [max([_NARROWEST, *(len(shown(x)) for x in entries)]) for entries in columns]
        return [count / sum(letters) for count in letters]

    def _slider(self, name: str) -> Control:
        """It spans twice the column's usual values, since the limits are too wide to drag over."""
        part, value = self.setting.parts[name], self._rows[self._picked][name]
        span = max([_SHORTEST_SLIDER, *(2 * row[name] for row in self._baseline.values())])
        if part.about.high is not None and value <= span < part.about.high:
            part = dataclasses.replace(part, about=dataclasses.replace(part.about, high=span))
        slider = self.sliders[name]
        slider.key, slider.setting = self._key(self._picked, name), part
        slider.paint(value, self._baseline.get(self._picked, {}).get(name, value))
        return slider

    def _edit(self, name: str, part: str, value: Any) -> None:
        self._picked = name
        self._change(self._key(name, part), value)

    def _row(self, name: str) -> h.Node:
        was, rename = self._baseline.get(name), field(name, "rename", name, aria_label="Name")
        cells = [h.td(class_={"wb-changed": was is None})[rename]]
        for part, value in self._rows[name].items():
            setting = self.setting.parts[part]
            box = entry(setting, value, "cell", name, part, label=f"{setting.title} of {name}")
            if was is None or was[part] == value:
                cells.append(h.td[box])
            else:
                cells.append(h.td(".wb-changed", title=f"Baseline: {shown(was[part])}")[box])
        copy = link("+", "copy", name, title="Add a row like this")
        remove = link("✕", "remove", name, title="Remove")
        return h.tr[cells, h.td(style="white-space:nowrap")[copy, " ", remove]]

    def _key(self, *path: str) -> str:
        return f"{self.key}.{join_key(path)}"

    def _pick(self, name: str) -> None:
        self._picked = name
        self.paint(self._rows, self._baseline)

    def _find(self, part: str) -> None:
        self._filter = part.strip()
        found = [name for name in self._rows if self._filter.casefold() in name.casefold()]
        self._pick(found[0] if found else self._picked)

    def _rename(self, old: str, new: str) -> None:
        if (new := new.strip()) != old and new in self._rows:
            raise WorkbenchError(f'There is already a row named "{new}".')
        self._change(
            self.key, {new if name == old else name: row for name, row in self._rows.items()}
        )

    def _copy(self, original: str) -> None:
        names = (f"{original} {number}" for number in range(2, len(self._rows) + 3))
        new = next(name for name in names if name not in self._rows)
        rows = list(self._rows.items())
        rows.insert(list(self._rows).index(original) + 1, (new, self._rows[original]))
        self._change(self.key, dict(rows))
