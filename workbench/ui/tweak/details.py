"""For whoever asks: each measure with its interval, the map of what moved, and the command."""

from typing import TYPE_CHECKING

import htpy as h

from workbench.documents.html import as_html
from workbench.screen.components import chart, fold, legend, picker, remarks, tab_bar
from workbench.screen.live_html import LiveHtml
from workbench.screen.table.board import INSPECTOR, board

from ..core.session import Session

if TYPE_CHECKING:
    from workbench.balance.comparison import Comparison

MEASURES, ROUNDS, MAP = "Measures", "By round", "Map"
_CHARTS = {"Wins": "wins", "Length": "length", "Scores": "scores"}
_READING = (
    "The true change very likely lies in its range (95% for all of them together). "
    "“Can't tell yet” means that the range holds both no change and one that would matter. "
    "A percentage changes by points: from 25% to 28% is 3 points."
)


class DetailsPanel(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.session, self.tab, self.player = session, MEASURES, 0
        self._result: Comparison | None = None
        super().__init__(tab=session.safely(self._turn_to), player=session.safely(self._map_of))
        self.classes = "wb-wide"

    def show(self, result: "Comparison | None") -> None:
        self._result = result
        if result is None:
            self.html = None
            return
        tabs = [MEASURES, *(title for title, key in _CHARTS.items() if key in result.charts())]
        curves = [key for key in result.charts() if key not in _CHARTS.values()]
        tabs += [ROUNDS] * bool(curves)
        tabs += [MAP] * bool(self.session.game.presence and result.pair.mapped)
        tab = self.tab if self.tab in tabs else MEASURES
        if tab in _CHARTS:
            body = chart(result.figures(height=280)[_CHARTS[tab]], f"{tab}, with intervals")
        elif tab == ROUNDS:
            figures = result.figures(height=200)
            body = [chart(figures[key], result.charts()[key].title) for key in curves]
        else:
            body = self._map(result) if tab == MAP else self._measures(result)
        self.html = tab_bar(tabs, tab, "Details"), body

    def _turn_to(self, tab: str) -> None:
        self.tab = tab
        self.show(self._result)

    def _map_of(self, player: str) -> None:
        self.player = int(player)
        self.show(self._result)

    def _measures(self, result: "Comparison") -> h.Node:
        heads = ["Measure", *result.titles, "Change (range)", "Verdict"]
        rows = [
            h.tr(title=x.measure.definition)[
                [
                    h.td[cell]
                    for cell in (x.measure.title, *x.shown, _unbroken(x.change_text), x.words)
                ]
            ]
            for x in result.effects.values()
        ]
        seats = as_html(result.by_seat_table())
        again = result.finished and fold("Get the same figures elsewhere", h.code[result.command])
        return (
            h.table[h.tr[[h.th[x] for x in heads]], rows],
            seats,
            remarks(*result.tried.sentences, _READING),
            again,
        )

    def _map(self, result: "Comparison") -> h.Node:
        players = result.pair.players
        player = self.player if self.player <= players else 0
        if (scene := result.heatmap(player or None)) is None:
            return None
        whose = [("All players", 0), *((f"Player {n}", n) for n in range(1, players + 1))]
        return [
            h.p[picker("Whose map", whose, player, "player"), " ", scene.status],
            h.div(".wb-map")[h.div(".wb-column")[board(scene)], INSPECTOR],
            legend(scene.legend),
        ]


def _unbroken(change: str) -> h.Node:
    size, bracket, span = change.partition("(")
    return size, h.span(style="white-space:nowrap")[bracket, span]
