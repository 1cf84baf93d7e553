"""Who wins from here: the seats' bots play the present position out many times."""

import copy
import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

import htpy as h

from workbench.engine.play.history import Moment
from workbench.kit import listed
from workbench.screen.components import bar, fold, link, remarks, sign
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task

if TYPE_CHECKING:
    from workbench.balance.simulation import Simulation
    from workbench.balance.stats.intervals import Estimate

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
        from workbench.balance.verdict import percent

        self.result, game, sides = result, self.session.game, result.layout.sides
        names = self.session.match.names if sides.kind == "seat" else sides.names
        rates = [result[measure.name] for measure in result.layout.wins]
        outcomes = [
            (called, [[sign(game, x), " "] for x in seats], game.player_colors[seats[0]], rate)
            for called, seats, rate in zip(names, sides.members, rates)
        ]
        for ending, key in (("A draw", "draw_rate"), ("Everyone loses", "loss_rate")):
            outcomes += [(ending, [], "var(--wb-edge)", result[key])] * bool(result[key].value)
        bars = [
            h.tr[h.td[signs, called], h.td[bar(rate.value, color)], h.td[percent(rate.value)]]
            for called, signs, color, rate in outcomes
        ]
        measure = result.layout.wins[0]
        exact = [h.tr[h.td[called], h.td[rate.text(measure)]] for called, *_, rate in outcomes]
        basis = remarks(f"Wins, with 95% intervals: {result.run_named}.", result.note)
        self.html = h.div(".wb-odds", role="status")[
            h.h3[_favourite(names, rates)], h.table[bars], remarks(*result.warnings),
            fold(f"From {GAMES:,} bot games. How sure is it?", h.table[exact], basis),
        ]  # fmt: skip


def _favourite(names: Sequence[str], rates: Sequence["Estimate"]) -> str:
    from workbench.balance.verdict import percent

    name, best = max(zip(names, rates), key=lambda pair: pair[1].value)
    close = [called for called, rate in zip(names, rates) if rate.high >= best.low]
    if not best.value:
        return "Nobody won from here."
    if len(close) > 1:
        return f"It is too close to call between {listed(close)}."
    return f"{name} wins {percent(best.value)} of games from here."
