"""What the report, the sweep and tuning share: a run's settings, its progress and Cancel."""

from typing import Any

import htpy as h

from workbench.engine.bots.seats import bot_names
from workbench.screen.components import action, field, picker
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task
from ..widgets.boxes import Box

DONE = h.span(".wb-finished")["Done."]
_SEED = 1


class RunPanel(Box):
    """A form, and a Run button that becomes Cancel. A run goes on while another tab is open.

    A subclass has `start`, `paint` and `_paint_status`.
    """

    pieces = ""
    """What a stopped run goes on from."""

    def __init__(self, session: Session, games: str) -> None:
        self.session, safely = session, session.safely
        self.games, self.bots, self.scheduler = games, "heuristic", ""
        self._task: Task | None = None
        self._state: h.Node = None
        self.form = LiveHtml(set=safely(self.choose))
        self.status = LiveHtml(start=safely(self.start), cancel=safely(self.cancel))
        super().__init__([self.form, self.status])

    @property
    def running(self) -> bool:
        return self._task is not None

    def choose(self, name: str, value: Any) -> None:
        setattr(self, name, value)
        self.paint()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._end(f"Stopped. Run it again to go on from the finished {self.pieces}.")

    def _end(self, state: h.Node) -> None:
        self._task = None
        self._say(state)

    def _say(self, state: h.Node) -> None:
        self._state = state
        self._paint_status()

    def _run_arguments(self) -> dict[str, Any]:
        games, scheduler = int(self.games) if self.games else None, self.scheduler.strip() or None
        return {"games": games, "bots": self.bots, "seed": _SEED, "scheduler": scheduler}

    def _bots_picker(self, label: str) -> h.Node:
        names = bot_names(self.session.game)
        return picker(label, zip(names, names), self.bots, "set", "bots")

    def _scheduler_field(self, label: str) -> h.Node:
        box = {"style": "width:200px", "placeholder": "this machine, or a Dask address"}
        return field(self.scheduler, "set", "scheduler", aria_label=label, **box)

    def _run_button(self, verb: str) -> h.Node:
        label, call = ("Cancel", "cancel") if self.running else (verb, "start")
        return action(label, call, style="font-weight:600")
