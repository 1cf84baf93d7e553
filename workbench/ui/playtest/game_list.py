"""The list of a variant's real games, and the other variants that have some.

No click moves a button, so the second half of a double click cannot land on another game's.
"""

import dataclasses
import itertools
from collections.abc import Callable
from pathlib import Path

import htpy as h

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import changes_hint
from workbench.kit import listed, plural
from workbench.playtest.results.records import Playtests, against_bots_words
from workbench.playtest.results.result import Result
from workbench.screen.components import action, entry, link, remarks, soft
from workbench.screen.live_html import LiveHtml

from ..core.session import Session

_LISTED = 200
_MOST_NAMED = 4


def variant_name(rules: RuleSet) -> str:
    return rules.name or changes_hint(rules, _MOST_NAMED) or "Original rules"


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
                self.session.tell(f"Now trying {variant_name(wanted)}.", offer=undo)

        file, wanted = list(self._variants.items())[place]
        if self._record and file != self._record.file:
            self.session.safely(turn)(wanted)

    def show(self, record: Playtests) -> None:
        self._record, rows = record, self._follow(record)
        numbers = itertools.accumulate(int(not row.removed) for row in rows)
        lines = [_line(record.rules, *pair) for pair in zip(numbers, rows)]
        games = h.h3[plural(len(record.results), "real game")], h.div(".wb-rows")[lines[-_LISTED:]]
        self.html = [
            lines and h.section(".wb-part")[games],
            bool(record.against_bots)
            and h.section(".wb-part")[
                h.h3["Against bots"], h.p[against_bots_words(record.against_bots)]
            ],
            remarks(*record.notices),
            self._others(record),
        ]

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

    def _others(self, record: Playtests) -> h.Node:
        """The present variant has a button too, so that turning to another moves none."""
        counts = {file: len(other.results) for file, other in record.others.items()}
        self._variants |= {file: x.rules for file, x in record.others.items() if x.results}
        if record.results:
            self._variants.setdefault(record.file, record.rules)
        counts[record.file] = len(record.results)
        buttons = [
            entry(
                [variant_name(rules), soft(f" · {plural(counts[file], 'game')}")], "turn_to", place,
                chosen=file == record.file, about=rules.name and changes_hint(rules, _MOST_NAMED),
            )
            for place, (file, rules) in enumerate(self._variants.items())
            if file in counts
        ]  # fmt: skip
        others = any(file != record.file and file in counts for file in self._variants)
        about = remarks("Choose one to try it, and to see its games.")
        return others and h.section(".wb-part")[h.h3["Variants with results"], about, buttons]


def _outcome(written: str) -> str:
    """From a sheet's "2", "1+3", "team 1" or "draw"."""
    seats = written.split("+")
    if written[:1].isdigit():
        return f"Seat{'s' * (len(seats) > 1)} {listed(seats)} won"
    return written.capitalize() + " won" * written.startswith("team")


def _line(rules: RuleSet, number: int, row: _Row) -> h.Node:
    game = row.result
    facts = [
        _outcome(game.outcome_under(rules)),
        game.turns and plural(game.turns, "turn"),
        game.minutes and f"{game.minutes:g} min",
    ]
    scores = ", ".join(map(str, game.scores or ()))
    more = [plural(game.players, "player"), scores and f"scores {scores}", game.date, game.notes]
    said: h.Node = [h.b[f"Game {number}"], [f" · {fact}" for fact in facts if fact]]
    remove = action("Remove", "remove", row.key, aria_label=f"Remove game {number}")
    if row.removed:
        said = soft("Removed. "), link("Put it back", "restore", row.key)
        remove = h.button(disabled=True, style="visibility:hidden")["Remove"]
    return h.div(".wb-item")[h.div[said, h.small[" · ".join(filter(None, more))]], remove]
