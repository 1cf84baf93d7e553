"""What each card is worth. A click tries an outlier's remedy, or shows a game with the gift."""

import functools
from typing import Any

import htpy as h

from workbench.balance.charts.figures import figure
from workbench.balance.run.progress import ProgressBar
from workbench.balance.worth.outlier import Outlier, points
from workbench.balance.worth.result import Worth
from workbench.screen.components import fold, link, remarks, soft
from workbench.screen.live_html import LiveHtml

from ...core.examples import show_example
from ...core.session import Session
from ...widgets.differences import changed_since, outdated
from ...widgets.plot import Plot
from ...widgets.worth_bar import worth_bar
from ..run_panel import DONE, RunPanel, counted
from ..vary_form import WIDTH

_GAMES = (200, 1000, 5000, 20_000)
_HEIGHT = 290


class CardsPanel(RunPanel):
    question = "What is each card worth?"
    about = (
        "Bots play the same deals with and without the gift of a card, to show the wins that it "
        "brings, and which cards are out of line."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, "")
        self.worth, safely = session.worth, session.safely
        self._bar = ProgressBar(even=False)
        self._shown: Worth | None = None
        self.plot = Plot()
        self.plot.on_click(safely(self._pick))
        self.answer = LiveHtml(apply=safely(self.apply), watch=safely(self.watch))
        self.children = [self.status, self.settings, self.answer]
        session.watch(self._follow, "worth")
        session.watch(self.paint, "rules")

    @property
    def running(self) -> bool:
        return self.worth.running

    def start(self) -> None:
        self.worth.measure(self.session.own_rules, **self._run_arguments())

    def cancel(self) -> None:
        self.worth.cancel()

    def apply(self, name: str) -> None:
        """On the designer's own values, which an example's closed pile is no part of."""
        outliers = self.worth.result.outliers if self.worth.result else ()
        with self.session.actions.one():
            self.session.go_home()
            self.session.tweak(next((it.tweak for it in outliers if it.name == name), {}))

    def watch(self, name: str) -> None:
        if (result := self.worth.result) is not None:
            show_example(self.session, functools.partial(result.shown, name))

    def _pick(self, point: dict[str, Any]) -> None:
        if self._shown is not None and point.get("customdata") is not None:
            self.watch(list(self._shown.cards)[point["customdata"]])

    def _follow(self) -> None:
        if self.running:
            self._bar = self._bar if self.worth.progress[0] else ProgressBar(even=False)
            self._state = self._bar.html(*self.worth.progress)
        else:
            self._state = "Stopped." if self.worth.stopped else bool(self.worth.result) and DONE
        if (result := self.worth.result) is not None and result is not self._shown:
            self._shown = result
            self.plot.show(figure(result.chart(), WIDTH, _HEIGHT), result.summary)
            self.paint()
        self._paint_status()

    def paint(self) -> None:
        if self.session.game.cards:
            self._paint_settings(
                "Games for each card", [("Suited to the deck", ""), *counted(_GAMES)]
            )
        self._paint_status()
        self.answer.html = None if self._shown is None else self._answer(self._shown)

    @property
    def _changes(self) -> str:
        shown = self._shown
        return "" if shown is None else changed_since(shown.rules, self.session.own_rules)

    def _paint_status(self) -> None:
        fresh = self._shown is None
        verb = "Measure the cards" if fresh else "Measure again"
        run = self._run_line(verb, main=fresh or bool(self._changes))
        self.status.html = [
            fresh and self._introduction(),
            run if self.session.game.cards else remarks("This game has no cards."),
        ]

    def _answer(self, result: Worth) -> h.Node:
        return h.section(".wb-part")[
            h.div(".wb-answer")[
                outdated("this measurement", self._changes, "Measure again to see them."),
                h.h3[result.headline],
                not result.outliers and h.p[result.summary.removeprefix(result.headline)],
                bool(result.outliers) and h.div(".wb-rows")[map(self._advice, result.outliers)],
                remarks(*result.warnings),
                self.plot,
            ],
            self._table(result),
            fold("What this rests on", remarks(*result.basis, result.heading, result.note)),
        ]

    def _advice(self, outlier: Outlier) -> h.Node:
        rules, change = self.session.own_rules, outlier.change
        known = outlier.name in rules[rules.game.cards]
        in_force = known and all(rules[key] == value for key, value in outlier.tweak.items())
        tried = link("Try", "apply", outlier.name, aria_label=f"Try {change}")
        return h.p[
            outlier.figures, h.br,
            change and [h.b[change], " ", soft("In force") if in_force else known and tried, h.br],
            soft(outlier.outcome),
        ]  # fmt: skip

    def _table(self, result: Worth) -> h.Node:
        axis = list(result.columns.items())[-1:]
        heads = ["Card", *(title for _, title in axis), "Points of win rate", "95% interval", ""]
        rows = [
            [
                name, *(result.cell(name, key) for key, _ in axis), worth_bar(result, name),
                soft(points(found).partition(" ")[2].strip("()")),
                link("Watch", "watch", name, aria_label=f"Watch a game with the gift of {name}"),
            ]
            for name, found in result.cards.items()
        ]  # fmt: skip
        return h.table(".wb-points.wb-worths")[
            h.tr[[h.th[head] for head in heads]], [h.tr[[h.td[x] for x in row]] for row in rows]
        ]
