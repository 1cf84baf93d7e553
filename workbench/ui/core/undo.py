"""What Undo and Redo go through: a small snapshot from before each thing that the designer did."""

import collections
import contextlib
import dataclasses
from collections.abc import Callable, Iterator
from typing import NamedTuple

from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet

from . import put_aside

_MOST_ACTIONS = 1000


class Snapshot(NamedTuple):
    """All of a session that an action can change. How it is looked at is no part of that."""

    match: Match
    moment: Moment
    note: str
    names: tuple[str, ...]
    bots: tuple[str, ...]
    people: frozenset[int]
    waiting: RuleSet | None
    title: tuple[str, str]
    baseline: RuleSet
    baseline_name: str
    """Rule sets that differ only in their names are equal."""
    kept: tuple[RuleSet, ...]
    home: "Snapshot | None"

    @property
    def rules(self) -> RuleSet:
        return (self.waiting or self.moment.rules).named(*self.title)

    def at(self, moment: Moment) -> "Snapshot":
        """Elsewhere in the game. A name belongs to its values, so it is kept with them."""
        there = self._replace(moment=moment, note=moment.note)
        if there.rules == self.rules:
            return there
        renamed = any(self.title) and self.title != put_aside.title(self.moment.rules)
        kept = put_aside.with_variants(self.kept, self.rules) if renamed else self.kept
        named = next((x for x in reversed(kept) if x == moment.rules), moment.rules)
        return there._replace(title=put_aside.title(named), kept=kept)


@dataclasses.dataclass
class _Action:
    before: Snapshot | None
    """None if it is not to be recorded, as Undo itself is not."""
    goes_on: bool = False
    drag: object = None


class UndoStack:
    def __init__(self, snapshot: Callable[[], Snapshot], recorded: Callable[[], object]) -> None:
        self._snapshot, self._recorded = snapshot, recorded
        self._done: collections.deque[Snapshot] = collections.deque(maxlen=_MOST_ACTIONS)
        self._undone: list[Snapshot] = []
        self._open: _Action | None = None
        self._last_drag: object = None

    @property
    def drag(self) -> object:
        """The mark of the drag that the latest action was, or None."""
        return self._last_drag

    @contextlib.contextmanager
    def one(self, goes_on: bool = False, drag: object = None) -> Iterator[None]:
        """Whatever the block changes is one action, or part of the action already under way.

        `goes_on` says that bots will make the changes later. Blocks of one `drag` are one action.
        """
        outer = self._open
        action = self._open = outer or _Action(self._snapshot())
        action.goes_on, action.drag = action.goes_on or goes_on, action.drag or drag
        try:
            yield
        finally:
            self._open = outer
            if outer is None:
                self._record(action)

    def earlier(self) -> Snapshot | None:
        """Where Undo leads. With no action left, as in a match from a notebook, a move back."""
        now = self._snapshot()
        if done := next((x for x in reversed(self._done) if x != now), None):
            return done
        moment = now.moment
        while moment.parent:
            moment, left = moment.parent, moment
            if moment.ends_move or not left.decision:
                return now.at(moment)
        return None

    def later(self) -> Snapshot | None:
        """Where Redo leads. With nothing undone, a move on along the timeline."""
        if self._undone:
            return self._undone[-1]
        now = self._snapshot()
        moment = now.moment.latest
        while moment and moment.latest and not moment.ends_move:
            moment = moment.latest
        return now.at(moment) if moment else None

    def undo(self) -> Snapshot | None:
        """The snapshot to put back."""
        if target := self.earlier():
            while self._done and self._done.pop() is not target:
                pass
            self._undone.append(self._snapshot())
        self._leave_unrecorded()
        return target

    def redo(self) -> Snapshot | None:
        if target := self.later():
            del self._undone[-1:]
            self._done.append(self._snapshot())
        self._leave_unrecorded()
        return target

    def forget(self) -> None:
        self._done.clear()
        self._undone.clear()
        self._leave_unrecorded()

    def _leave_unrecorded(self) -> None:
        self._last_drag = None
        if self._open:
            self._open.before = None

    def _record(self, action: _Action) -> None:
        if action.before is None or not (action.goes_on or action.before != self._snapshot()):
            return
        if action.drag is None or action.drag != self._last_drag:
            self._done.append(action.before)
        self._last_drag = action.drag
        self._undone.clear()
        self._recorded()


def difference(one: Snapshot, other: Snapshot) -> str:
    """What lies between two snapshots, in a few words."""
    kinds = {
        "the change of game": one.match is not other.match,
        "the tweak": one.rules != other.rules and one.moment.decisions == other.moment.decisions,
        "the edit": "edit" in (one.moment.kind, other.moment.kind)
        and one.moment.decisions == other.moment.decisions
        and one.moment is not other.moment,
        "the step in the game": one.moment is not other.moment,
        "the change of baseline": one.baseline is not other.baseline,
        "the change of seats": (one.people, one.bots) != (other.people, other.bots),
        "the change to the kept variants": one.kept != other.kept,
    }
    return next((words for words, differs in kinds.items() if differs), "the name or note")
