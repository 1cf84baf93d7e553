"""The list of a variant's real games, and the other variants that have some.

No click moves a button, so the second half of a double click cannot land on another game's.
"""

import dataclasses
import itertools
from collections.abc import Callable
from pathlib import Path

import htpy as h

from workbench.documents import document
from workbench.documents.html import as_html
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.playtest.results.records import Playtests, variant_label
from workbench.playtest.results.result import Result
from workbench.screen.components import action, link
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..widgets.forms import fields

_LISTED = 200


@dataclasses.dataclass(eq=False)
class _Row:
    """`key` names this game for as long as the panel lives."""

    key: int
    result: Result
    removed: bool = False


class GameList(LiveHtml):
    """A removed game keeps its row, from which it can be put back. A change calls `changed`."""

    def __init__(self, session: Session, changed: Callable[[], object]) -> None:
        self.session, self._changed = session, changed
        self._record: Playtests | None = None
        self._rows: dict[Path, list[_Row]] = {}
        self._variants: dict[Path, RuleSet] = {}
        """Each that was seen to have results, in that order."""
        self._keys = itertools.count(1)
        self._head: h.Node = None
        super().__init__(remove=self.remove, restore=self.restore, turn_to=self.turn_to)

    def remove(self, key: int) -> None:
        def remove(record: Playtests, row: _Row, number: int) -> None:
            record.remove(number)
            row.removed = True
            self._changed()
            undo = ("Undo", lambda: self._restore(record, row))
            self.session.tell(f"Removed game {number}.", offer=undo)

        # A click that comes too late leaves the banner, and its Undo, alone.
        with self.session.tasks.lock:
            if (record := self._record) and (row := self._row(record, key)) and not row.removed:
                self.session.safely(remove)(record, row, self._number(record, row))

    def restore(self, key: int) -> None:
        if (record := self._record) and (row := self._row(record, key)):
            self.session.safely(self._restore)(record, row)

    def turn_to(self, place: int) -> None:
        """Put in force another variant that has results. The present one can be had back."""

        def turn(wanted: RuleSet) -> None:
            before = self.session.rules
            self.session.tweak(wanted.tweak({"players": before.players}))
            if not self.session.notice:
                undo = ("Undo", lambda: self.session.tweak(before))
                self.session.tell(f"Now trying {variant_label(wanted)}.", offer=undo)

        file, wanted = list(self._variants.items())[place]
        if self._record and file != self._record.file:
            self.session.safely(turn)(wanted)

    def show(self, record: Playtests) -> None:
        self._record, blocks = record, record.blocks()
        said = [block for block in blocks if block.kind == "paragraph"]
        table = [block for block in blocks if block.kind != "paragraph"]
        self._head = _cells(h.th, table[0], None) if table else self._head
        rows, listed = self._follow(record), iter(table[1:])
        lines = [
            self._gap(row)
            if row.removed
            else _cells(h.td, next(listed), action("Remove", "remove", row.key))
            for row in rows
        ]
        games = h.table(".wb-games")[lines and self._head, lines[-_LISTED:]]
        self.html = self._others(record), as_html(said), games, h.br

    def _restore(self, record: Playtests, row: _Row) -> None:
        if row.removed:
            record.keep(row.result, self._number(record, row))
            row.removed = False
            self._changed()

    def _row(self, record: Playtests, key: int) -> _Row | None:
        return next((row for row in self._rows[record.file] if row.key == key), None)

    def _number(self, record: Playtests, row: _Row) -> int:
        """Its number in the record, or the one that it would have."""
        rows = self._rows[record.file]
        return 1 + sum(not other.removed for other in rows[: rows.index(row)])

    def _follow(self, record: Playtests) -> list[_Row]:
        """The record's rows. If another workbench has removed a game, they all get new keys."""
        rows = self._rows.setdefault(record.file, [])
        known = tuple(row.result for row in rows if not row.removed)
        if known != record.results[: len(known)]:
            rows[:], known = [row for row in rows if row.removed], ()
        rows += [_Row(next(self._keys), result) for result in record.results[len(known) :]]
        return rows

    @staticmethod
    def _gap(row: _Row) -> h.Node:
        removed = h.td(".wb-soft", colspan=8)["Removed. ", link("Put it back", "restore", row.key)]
        return h.tr[removed, h.td[h.button(disabled=True, style="visibility:hidden")["Remove"]]]

    def _others(self, record: Playtests) -> h.Node:
        """The present variant has a button too, so that turning to another moves none."""
        counts = {file: len(other.results) for file, other in record.others.items()}
        self._variants |= {file: x.rules for file, x in record.others.items() if x.results}
        if record.results:
            self._variants.setdefault(record.file, record.rules)
        counts[record.file] = len(record.results)
        buttons = [
            action(
                f"{variant_label(rules)} ({counts[file]})", "turn_to", place,
                main=file == record.file,
            )
            for place, (file, rules) in enumerate(self._variants.items())
            if file in counts
        ]  # fmt: skip
        others = any(file != record.file and file in counts for file in self._variants)
        return fields("Variants with results:", *buttons) if others else ""


def _cells(tag: h.Element, block: document.Block, last: h.Node) -> h.Node:
    return h.tr[[tag[document.text_of(cell)] for cell in block.cells], tag[last]]
