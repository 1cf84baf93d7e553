"""How panels hear of changes, do slow work, and tell the designer things."""

import dataclasses
import logging
from collections.abc import Callable
from typing import Literal, TypeVar

from workbench.errors import WorkbenchError

from .tasks import Task, Tasks

T = TypeVar("T")
Topic = Literal["match", "rules", "game", "notice", "rule", "action"]
"""
match   the present moment, the seats or the look changed: anything that the board shows
rules   `rules`, `baseline` or `kept` changed
game    `match` is another Match
notice  `notice` changed
rule    someone asked to read the rule `wanted_rule`
action  there is another action to undo
"""


@dataclasses.dataclass(frozen=True)
class Notice:
    """What the banner says. `offer` is a button's label and what it does."""

    text: str
    error: bool = False
    rule: str = ""
    offer: tuple[str, Callable[[], object]] | None = None


class Hub:
    def __init__(self) -> None:
        self.notice: Notice | None = None
        self.wanted_rule = ""
        self.tasks = Tasks(self.report)
        self._watchers: list[tuple[Callable[[], object], tuple[Topic, ...]]] = []

    def watch(self, paint: Callable[[], object], *topics: Topic) -> None:
        """Call `paint` now, and after each change to one of the topics."""
        self._watchers.append((paint, topics))
        self.tasks.run(paint)

    def changed(self, *topics: Topic) -> None:
        for paint, watched in list(self._watchers):
            if set(watched) & set(topics):
                self.tasks.run(paint)

    def background(self, work: Callable[[Task], None], delay: float = 0) -> Task:
        """Run `work(task)` in a thread, after a delay in seconds. An error goes to the banner."""
        return self.tasks.start(work, delay)

    def work_out(self, work: Callable[[Task], T], paint: Callable[[T | None], object]) -> Task:
        """Paint what `work` gives in the background, or None if it fails."""

        def run(task: Task) -> None:
            found = None
            try:
                found = work(task)
            finally:
                task.post(lambda: paint(found), replace=True)

        return self.background(run)

    def tell(
        self,
        text: str,
        error: bool = False,
        rule: str = "",
        offer: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        before, self.notice = self.notice, Notice(text, error, rule, offer) if text else None
        if self.notice != before:
            self.changed("notice")

    def report(self, error: Exception) -> None:
        if isinstance(error, WorkbenchError):
            self.tell(str(error), True, getattr(error, "rule", ""))
        else:
            logging.getLogger("workbench").error("A panel failed", exc_info=error)
            self.tell(f"The workbench itself failed: {type(error).__name__}: {error}", True)

    def show_rule(self, title: str) -> None:
        self.wanted_rule = title
        self.changed("rule")

    def close(self) -> None:
        """Stop all work, and paint no more."""
        self.tasks.close()
        self._watchers.clear()
