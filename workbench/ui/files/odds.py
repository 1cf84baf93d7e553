"""Who wins from here: the seats' bots play the present position out many times."""

import copy
import functools
from typing import TYPE_CHECKING

from workbench.engine.play.history import Moment
from workbench.ui.core.session import Session
from workbench.ui.core.tasks import Task
from workbench.ui.widgets.parts import LiveHtml, on_click, sign, text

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

        def work(task: Task) -> None:
            from workbench.balance.simulation import simulate

            def progress(done: int, games: int) -> None:
                task.post(functools.partial(self._waiting, f"{done:,} of {games:,} games…"), True)

            try:
                result = simulate(
                    match, GAMES, bots, SEED, progress=progress, cancel=task.cancelled
                )
            except Exception:
                task.post(lambda: setattr(self, "html", ""), replace=True)
                raise
            task.post(functools.partial(self._answer, result), replace=True)

        self._waiting("Starting…")
        self._asked = self._question(), self.session.background(work)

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
        cancel = f'<button class="wb-link" {on_click("cancel")}>Cancel</button>'
        self.html = f'<p class="wb-soft">{status} {cancel}</p>'

    def _answer(self, result: "Simulation") -> None:
        self.result, names = result, self.session.match.names
        measure = result.measures["win_rate_1"]
        rows = [
            f"<tr><td>{sign(self.session.game, seat)} {text(names[seat])}</td>"
            f"<td>{text(rate.text(measure))}</td>"
            f'<td style="width:35%"><div class="wb-odds" style="width:{rate.value:.1%};'
            f'background:{text(self.session.game.player_colors[seat])}"></div></td></tr>'
            for seat, rate in enumerate(result.by_seat("win_rate"))
        ]
        if (draws := result["draw_rate"]).value:
            rows.append(f"<tr><td>A draw</td><td>{text(draws.text(measure))}</td><td></td></tr>")
        notes = " ".join([f"Wins, with 95% intervals: {result.run_named}.", *result.warnings])
        self.html = (
            f'<div class="wb-preview"><table>{"".join(rows)}</table>'
            f'<p class="wb-soft">{text(notes)} {text(result.note)}</p></div>'
        )
