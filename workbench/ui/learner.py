"""The learnt bot on the screen: how far its training has got, how good it is, and the offer."""

import contextlib
from typing import TYPE_CHECKING

import htpy as h

from workbench.engine.bots.recipes import LEARNT
from workbench.errors import WorkbenchError
from workbench.screen.components import GAP, action, bar, callout, line, link, soft
from workbench.screen.live_html import LiveHtml

from .core.examples import show_example
from .core.session import Session
from .core.tasks import Task

if TYPE_CHECKING:
    from workbench.balance.training import Training

DELAY = 15.0
"""Seconds for which the first compile, and the designer's first tweak, have the cores."""
GAMES = 2000


class LearnerBar(LiveHtml):
    """It shows any training, whichever panel needed it."""

    def __init__(self, session: Session) -> None:
        self.session, safely = session, session.safely
        self.result: Training | None = None
        self._begun = self._offered = False
        super().__init__(
            stop=safely(session.stop_learning), use=safely(self._use),
            example=safely(self._show_example), close=safely(lambda: self._arrived(None)),
        )  # fmt: skip
        session.watch(self.paint, "learning")

    def begin(self) -> None:
        """Once someone is looking at a game that has no bot of its own, train one for it."""
        if not (self._begun or self.session.game.bots):
            self._begun = True
            self.session.background(self._train, DELAY).aside = True

    def take_over(self, old: "LearnerBar") -> None:
        """The offer is not made again after each edit of the code."""
        self._begun = self._offered = old._offered

    def _train(self, task: Task) -> None:
        import loky

        from workbench.balance.training import train

        # Nobody asked for this, so it leaves a core free, and a failure is left for other runs.
        with contextlib.suppress(WorkbenchError):
            rules, cores = self.session.own().rules, max(1, loky.cpu_count() - 1)
            found = train(rules, GAMES, jobs=cores, progress=False, cancel=task.cancelled)
            task.post(lambda: self._arrived(found))

    def _arrived(self, result: "Training | None") -> None:
        self.result, self._offered = result, True
        self.paint()

    def _use(self) -> None:
        session = self.session
        session.match.bots = [LEARNT] * len(session.match.bots)
        session.usual_bot = LEARNT
        session.changed("match", "bot")
        session.tell("The Learnt bot now plays the bots' seats, and judges your tweaks.")
        self._arrived(None)

    def _show_example(self) -> None:
        if self.result:
            show_example(self.session, self.result.example_game().shown)

    def paint(self) -> None:
        if shares := self.session.learning.values():
            share = min(shares)
            words = line(
                "A bot is learning these rules.", soft(f"{share:.0%}"), GAP, link("Stop", "stop")
            )
            self.html = callout("", words, bar(share), role="status", data_key="learning")
        elif self.result:
            buttons = line(
                action("Use it", "use", main=self.result.verdict == "higher"),
                action("Watch a game", "example"), GAP, action("Not now", "close"),
            )  # fmt: skip
            self.html = callout(
                "A bot has taught itself your game.", h.p(".wb-small")[self.result.summary],
                buttons, tone="task", role="status", data_key="learnt",
            )  # fmt: skip
        else:
            self.html = None
