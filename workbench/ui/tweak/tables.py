"""A table of cards or other rows: a slider for one column, and a row that opens to show all."""

import math
import statistics
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import htpy as h

from workbench.documents.html import on_click
from workbench.engine.rulesets.keys import join_key
from workbench.engine.rulesets.renames import Rows, successors
from workbench.engine.rulesets.rows import NAME
from workbench.engine.rulesets.settings import Setting
from workbench.engine.rulesets.wording import value_words
from workbench.errors import WorkbenchError
from workbench.screen.components import action, field, line, link, picker, soft, spaced

from ..core.session import Session
from .controls import SLIDER_REACH, control, single
from .worth_column import WorthColumn


class TableControl:
    """Its buttons call the handler `table` with its key, a method's name and its arguments."""

    def __init__(
        self, session: Session, key: str, setting: Setting, repaint: Callable[[], object]
    ) -> None:
        self.session, self.key, self.setting, self._repaint = session, key, setting, repaint
        parts = setting.parts
        self._numbers = [name for name, x in parts.items() if x.kind in ("int", "float")]
        live = (name for name in self._numbers if not parts[name].about.new_game)
        self.column = next(live, next(iter(self._numbers), ""))
        self._beside = next((name for name in parts if name not in self._numbers), "")
        self.opened = ""
        self._worth = WorthColumn(session, repaint) if key == session.game.cards else None

    def open(self, name: str) -> None:
        self.opened = "" if name == self.opened else name
        self._repaint()

    def slide(self, column: str) -> None:
        self.column = column
        self._repaint()

    def rename(self, old: str, new: str) -> None:
        rows = self.session.rules[self.key]
        if (new := new.strip()) != old and new in rows:
            raise WorkbenchError(f'There is already a row named "{new}".')
        if not new:
            raise WorkbenchError(f"{old} needs a name.")
        self.session.tweak({self._key(old, NAME): new})
        self.open(new) if new != self.opened else None

    def copy(self, original: str) -> None:
        rows = self.session.rules[self.key]
        names = (f"{original} {number}" for number in range(2, len(rows) + 3))
        new, listed = next(name for name in names if name not in rows), list(rows.items())
        listed.insert(list(rows).index(original) + 1, (new, rows[original]))
        self.session.tweak({self.key: dict(listed)})
        self.open(new)

    def remove(self, name: str) -> None:
        self.session.tweak({self._key(name): None})

    def words(self, name: str, row: Mapping[str, Any]) -> str:
        """All that a search looks through."""
        texts = (x for x in row if x not in self._numbers)
        return " ".join([name, *(value_words(self.setting.parts[x], row[x]) for x in texts)])

    def html(self, rows: Rows, baseline: Rows, names: Iterable[str], keys: bool) -> h.Node:
        parts, column = self.setting.parts, self.column
        columns = [(parts[name].title, name) for name in self._numbers]
        label = f"{self.setting.title}: the column with sliders"
        slid = picker(label, columns, column, *self._call("slide")) if len(columns) > 1 else None
        heads = h.div(".wb-setting.wb-row.wb-heads")[
            h.span[self.setting.title],
            h.span[self._beside and parts[self._beside].title],
            h.span[slid or (column and parts[column].title)],
            self._worth and h.div[self._worth],
        ]
        figures = [abs(row[column]) for row in baseline.values()] if column else []
        usual = max(round(statistics.fmean(figures or [0])), -(-max(figures or [0]) // 2))
        # The rows share one scale, so that a knob further right is always a larger value.
        largest = max((abs(row[column]) for row in rows.values() if column), default=0)
        usual = max(usual, math.ceil(largest / SLIDER_REACH))
        former = {now: was for was, now in successors(baseline, rows).items()}
        shown = [self._row(x, rows[x], former.get(x, ""), baseline, usual, keys) for x in names]
        worth = self._worth and ["wb-weighed", bool(self._worth.changes) and "wb-outdated"]
        return h.div(class_=["wb-card-rows", *(worth or ())], data_key=self.key)[heads, shown]

    def _row(
        self,
        name: str,
        row: Mapping[str, Any],
        former: str,
        baseline: Rows,
        usual: int,
        keys: bool,
    ) -> h.Node:
        parts, column, key = self.setting.parts, self.column, self._key(name)
        opened, was = name == self.opened, baseline.get(former)
        opener = h.button(
            ".wb-quiet", on_click(*self._call("open", name)), aria_pressed=str(opened).lower(),
            title="Show all its values",
        )  # fmt: skip
        slid = column and single(
            self._key(name, column),
            f"{parts[column].title} of {name}",
            parts[column],
            row[column],
            usual,
        )
        changes = [
            f"{parts[x].title} was {value_words(parts[x], was[x])}."
            for x in row
            if was and row[x] != was[x]
        ]
        renamed = former not in ("", name) and f"Renamed from {former}."
        said = spaced(renamed, *changes, was is None and "New.")
        reset = link("Reset", "reset", self._key(former or name), aria_label=f"Reset {name}")
        return [
            h.div(class_=["wb-setting wb-row", bool(said) and "wb-changed"], data_key=key)[
                opener[name],
                soft(self._beside and value_words(parts[self._beside], row[self._beside]))
                or h.span,
                h.div(".wb-control")[slid],
                self._worth and self._worth.cell(name),
                said and h.small[said, " ", reset],
            ],
            opened and self._opened(name, row, was or row, keys),
        ]

    def _opened(
        self, name: str, row: Mapping[str, Any], was: Mapping[str, Any], keys: bool
    ) -> h.Node:
        rename = field(name, *self._call("rename", name), aria_label=f"Name of {name}")
        cells = [
            control(self._key(name, x), part.title, part, row[x], was[x], keys)
            for x, part in self.setting.parts.items()
        ]
        buttons = line(
            action("Add one like this", *self._call("copy", name)),
            action("Remove", *self._call("remove", name), aria_label=f"Remove {name}"),
        )
        named = h.div(".wb-setting")[h.span["Name"], h.div(".wb-control")[rename]]
        return h.div(".wb-opened", data_key="opened")[named, cells, buttons]

    def _key(self, *path: str) -> str:
        return f"{self.key}.{join_key(path)}"

    def _call(self, *call: object) -> tuple[object, ...]:
        return "table", self.key, *call
