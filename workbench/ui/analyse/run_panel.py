"""What the report, the sweep and tuning share: a run's settings, its progress and Cancel."""

from collections.abc import Iterable
from typing import Any

import htpy as h

from workbench.balance.run.progress import ProgressBar, Watcher
from workbench.engine.bots.seats import bot_about, bot_names, bot_title
from workbench.errors import WorkbenchError
from workbench.screen.components import Options, action, field, fold, labelled, remarks, select
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task
from ..widgets.boxes import Box
from ..widgets.forms import fields

DONE = h.span(".wb-finished")["Done."]


class RunPanel(Box):
    """A form, and a Run button that becomes Cancel. A run goes on while another tab is open."""

    pieces = question = about = ""
    """What a stopped run goes on from, and what a run answers."""

    def __init__(self, session: Session, games: str) -> None:
        self.session, safely = session, session.safely
        self.games, self.bots, self.scheduler, self.seed = games, session.usual_bot, "", "1"
        self._task: Task | None = None
        self._state: h.Node = None
        self.settings = LiveHtml(set=safely(self.choose))
        self.status = LiveHtml(start=safely(self.start), cancel=safely(self.cancel))
        super().__init__((), "wb-analysis")
        session.watch(self._follow_bot, "bot")

    def _follow_bot(self) -> None:
        if self.bots != self.session.usual_bot:
            self.choose("bots", self.session.usual_bot)

    @property
    def running(self) -> bool:
        return self._task is not None

    def start(self) -> None:
        raise NotImplementedError

    def paint(self) -> None:
        raise NotImplementedError

    def _paint_status(self) -> None:
        raise NotImplementedError

    def choose(self, name: str, value: Any) -> None:
        if name == "seed" and not (value.strip().isdecimal() and len(value) < 19):
            raise WorkbenchError(f'A seed is a whole number, not "{value[:60]}".')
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

    def _progress(self, task: Task) -> Watcher:
        """For the `progress` of a run whose games are uneven in length."""
        bar = ProgressBar(even=False)
        return lambda done, total: task.post(lambda: self._say(bar.html(done, total)), replace=True)

    def _run_arguments(self) -> dict[str, Any]:
        games, scheduler = int(self.games) if self.games else None, self.scheduler.strip() or None
        return {"games": games, "bots": self.bots, "seed": int(self.seed), "scheduler": scheduler}

    def _introduction(self) -> h.Node:
        return h.h2[self.question], h.p[self.about]

    def _paint_settings(self, games: str, counts: Options, *more: h.Node) -> None:
        def choice(label: str, name: str, options: Options) -> h.Node:
            chosen = getattr(self, name)
            return labelled(label, select(options, chosen, "set", name, aria_label=label), 2)

        game = self.session.game
        address = field(self.scheduler, "set", "scheduler", placeholder="This machine")
        self.settings.html = fold(
            "Settings",
            fields(
                choice(games, "games", counts),
                choice("Bots", "bots", ((bot_title(game, x), x) for x in bot_names(game))),
            ),
            remarks(bot_about(game, self.bots)),
            more,
            fields(
                labelled("Seed", field(self.seed, "set", "seed")),
                labelled("Dask address", address, 3),
            ),
        )

    def _run_line(self, verb: str, main: bool, *more: h.Node) -> h.Node:
        button = action("Cancel", "cancel") if self.running else action(verb, "start", main=main)
        return h.div(".wb-line.wb-run")[button, more, h.span(".wb-soft")[self._state]]


def counted(counts: Iterable[int]) -> list[tuple[str, str]]:
    return [(f"{count:,}", str(count)) for count in counts]
