"""Who wins from here: the seats' bots play the present position out many times."""

import copy
import functools
from typing import TYPE_CHECKING

import htpy as h

from workbench.engine.play.history import Moment
from workbench.screen.components import link, remarks, sign
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task

if TYPE_CHECKING:
    from workbench.balance.simulation import Simulation

GAMES, SEED = 2000, 1


class Odds(LiveHtml):
    """An answer is dropped once the position or the bots are others, or hands are hidden."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.result: Simulation | None = None
        self._asked: tuple[object, Task] | None = None
        super().__init__(cancel=session.safely(self.cancel))
        session.watch(self._follow, "match")

    def ask(self) -> None:
        self.cancel()
        match = copy.copy(self.session.match)  # It stays at this moment, wherever play goes.
        match.check_not_over()
        bots = list(match.bots)

        def work(task: Task) -> "Simulation":
            from workbench.balance.simulation import simulate

            def progress(done: int, games: int) -> None:
                task.post(functools.partial(self._waiting, f"{done:,} of {games:,} games…"), True)

            return simulate(match, GAMES, bots, SEED, progress=progress, cancel=task.cancelled)

        self._waiting("Starting…")
        self._asked = self._question(), self.session.work_out(work, self._answer)

    def cancel(self) -> None:
        if self._asked:
            self._asked[1].cancel()
        self._asked, self.result, self.html = None, None, ""

    def _follow(self) -> None:
        hidden = self.session.look.viewers is not None
        if self._asked and (hidden or self._asked[0] != self._question()):
            self.cancel()

    def _question(self) -> tuple[Moment, list[str]]:
        return self.session.match.now, list(self.session.match.bots)

    def _waiting(self, status: str) -> None:
        self.html = h.p(".wb-soft")[status, " ", link("Cancel", "cancel")]

    def _answer(self, result: "Simulation | None") -> None:
        if result is None:
            self.html = None
            return
        self.result, game, rows = result, self.session.game, []
        sides = result.layout.sides
        names = self.session.match.names if sides.kind == "seat" else sides.names
        for called, seats, measure in zip(names, sides.members, result.layout.wins):
            rate = result[measure.name]
            name = h.td[[[sign(game, seat), " "] for seat in seats], called]
            style = f"width:{rate.value:.1%};background:{game.player_colors[seats[0]]}"
            bar = h.td(style="width:35%")[h.div(".wb-odds", style=style)]
            rows.append(h.tr[name, h.td[rate.text(measure)], bar])
        for ending, key in (("A draw", "draw_rate"), ("Everyone loses", "loss_rate")):
            if (rate := result[key]).value:
                rows.append(h.tr[h.td[ending], h.td[rate.text(measure)], h.td])
        notes = [f"Wins, with 95% intervals: {result.run_named}.", *result.warnings, result.note]
        self.html = h.div(".wb-preview")[h.table[rows], remarks(" ".join(notes))]
