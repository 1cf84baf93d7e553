"""What sweeping and tuning share: the values to vary, and results that arrive in turn."""

import functools
from collections.abc import Iterator
from typing import Any

import htpy as h

from workbench.balance import GAMES
from workbench.balance.run.progress import ProgressBar
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task
from .rows import Rows
from .run_panel import DONE, RunPanel, counted
from .values import values_of, variable

WIDTH = 450
_GAMES = (200, 500, GAMES, 10_000, 50_000)


class VaryForm(RunPanel):
    """Below the form is whatever a subclass paints. It follows the rules only while it is shown."""

    pieces, verb = "points", ""

    def __init__(self, session: Session, most_keys: int, points: bool) -> None:
        super().__init__(session, str(GAMES))
        self.result: Any = None
        self._bar = ProgressBar()
        self.intro, self._shown = LiveHtml(), True
        self.vary = Rows(
            session, "value", "Vary", most_keys, lambda key: values_of(session, key, points)
        )

    def on_show(self) -> None:
        self._shown = True
        self.follow_rules()

    def on_hide(self) -> None:
        self._shown = False

    def asked(self) -> dict[str, Any]:
        """The form's part of the settings."""
        return {"vary": {key: row.given for key, row in self.vary.entries.items()}}

    def work(self, rules: RuleSet, **settings: Any) -> Iterator[Any]:
        """Each result to show, in turn. It runs in a thread."""
        raise NotImplementedError

    def paint_result(self) -> None:
        raise NotImplementedError

    def follow_rules(self) -> None:
        if self._shown:
            self.offer(self.session.rules)
            self.paint()

    def offer(self, rules: RuleSet) -> None:
        self.vary.offer(variable(rules))
        for row in self.vary.entries.values():
            row.paint()

    def start(self) -> None:
        self.cancel()
        if not self.vary.entries:
            raise WorkbenchError("This game has no number or switch to vary.")

        def run(task: Task) -> None:
            latest = None
            ending: h.Node = "Stopped."

            # Results are painted with the progress, so no more than ten times a second.
            def progress(done: int, total: int) -> None:
                task.post(functools.partial(self._advance, done, total, latest), replace=True)

            try:
                for latest in work(progress=progress, cancel=task.cancelled):  # noqa: B007
                    pass
                ending = DONE
            finally:
                task.post(functools.partial(self._end, ending, latest), replace=True)

        arguments = self.asked() | self._run_arguments()
        work = functools.partial(self.work, self.session.rules, **arguments)
        self.result, self._state, self._bar = None, "Starting…", ProgressBar()
        self._task = self.session.background(run)
        self.paint()

    def paint(self) -> None:
        self.intro.html = None if self.result or self.running else self._introduction()
        self._paint_settings("Games at each point", counted(_GAMES))
        self._paint_status()
        self.paint_result()

    def _paint_status(self) -> None:
        self.status.html = self._run_line(self.verb, main=not self.result)

    def _advance(self, done: int, total: int, result: Any) -> None:
        self._say(self._bar.html(done, total))
        if result is not self.result:
            self.result = result
            self.paint_result()

    def _end(self, state: h.Node, result: Any = None) -> None:
        self.result = result or self.result
        super()._end(state)
        self.paint()
        if state is DONE:
            self.reveal(".wb-answer")
