"""A goal of tuning, as a sentence with a number or two in it."""

import contextlib
import functools
import math

import htpy as h

from workbench.balance import GAMES
from workbench.balance.simulation import Simulation, simulate
from workbench.balance.stats.measures import Layout, Measure
from workbench.balance.tune.goals import usual_goals
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.screen.components import field, picker
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task
from .rows import Offer, Rows

_ABOUT, _BETWEEN = "about", "between"
_MOST_GOALS = 4


def measurable(rules: RuleSet) -> Offer:
    measures, usual = Layout.of(rules, details=True).measures, usual_goals(rules)

    def section(name: str) -> str:
        if name in usual:
            return "A fair game"
        return "Length" if measures[name].length else "Other measures"

    return {name: (section(name), measures[name].title) for name in [*usual, *measures]}


class GoalRow(LiveHtml):
    """A rate is typed in per cent."""

    def __init__(self, session: Session, name: str) -> None:
        self.measure: Measure = Layout.of(session.rules, details=True).measures[name]
        usual = usual_goals(session.rules).get(name, "").removesuffix("%").removesuffix(".0")
        self.entries = {"kind": _ABOUT, "first": usual, "second": ""}
        self._now = ""
        super().__init__(enter=session.safely(self.enter))
        self.paint()

    @property
    def given(self) -> str:
        numbers = sorted({self._number(self.entries[end]) for end in self._ends})
        return "..".join(f"{number}{'%' * self.measure.rate}" for number in numbers)

    def enter(self, name: str, value: str) -> None:
        self.entries[name] = value.strip()
        self.paint()

    def show(self, present: Simulation | None) -> None:
        """Say what the measure is under the rules as they are."""
        found = present.offered.get(self.measure.name) if present else None
        value = found.value if found else math.nan
        self._now = f"Now about {self.measure.show(value)}. " * math.isfinite(value)
        self.paint()

    def paint(self) -> None:
        title, kinds = self.measure.title, [(kind, kind) for kind in (_ABOUT, _BETWEEN)]
        labels = f"Goal for {title}", f"Other end of the goal for {title}"
        boxes = [
            [
                bool(place) and "and",
                field(
                    self.entries[end], "enter", end, aria_label=labels[place], inputmode="decimal"
                ),
                self.measure.rate and h.span["%"],
            ]
            for place, end in enumerate(self._ends)
        ]
        kind = picker(f"Kind of goal for {title}", kinds, self.entries["kind"], "enter", "kind")
        about = h.small[self._now and h.b[self._now], self.measure.definition]
        self.html = h.div(".wb-goal")["should be", kind, boxes], about

    @property
    def _ends(self) -> list[str]:
        return ["first", "second"] if self.entries["kind"] == _BETWEEN else ["first"]

    def _number(self, typed: str) -> float:
        rate = self.measure.rate
        try:
            number = float(typed.removesuffix("%") if rate else typed)
        except ValueError:
            number = math.nan
        if not math.isfinite(number) or (rate and not 0 <= number <= 100):
            wanted = "a percentage from 0 to 100" if rate else "a number"
            instead = f', not "{typed[:60]}"' * bool(typed)
            raise WorkbenchError(f'The goal for "{self.measure.title}" needs {wanted}{instead}.')
        return number


class GoalRows(Rows[GoalRow]):
    """Each says where its measure stands now, from a few games played in the background."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "goal", "Goal", _MOST_GOALS, lambda x: GoalRow(session, x))
        self._measured: tuple[RuleSet, str, int] | None = None
        self._task: Task | None = None
        self._present: Simulation | None = None
        self.after_change = lambda: self._show(self._present)

    def measure(self, bots: str, seed: int) -> None:
        rules = self.session.rules

        def work(task: Task) -> None:
            with contextlib.suppress(WorkbenchError):  # A search reports the same fault.
                found = simulate(
                    rules, GAMES, bots, seed, details=True, progress=False, cancel=task.cancelled
                )
                task.post(functools.partial(self._show, found))

        if self._measured != (rules, bots, seed):
            if self._task:
                self._task.cancel()
            self._show(None)
            self._measured, self._task = (rules, bots, seed), self.session.background(work)

    def _show(self, present: Simulation | None) -> None:
        self._present = present
        for row in self.entries.values():
            row.show(present)
