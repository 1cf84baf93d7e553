"""The live board, with the legal squares ringed and a hint's ratings on top."""

import copy
from collections import defaultdict

import ipywidgets as w

from workbench.draw import HEAT, Scene, tint
from workbench.draw.figure import figure
from workbench.draw.palette import GREY, HIGHLIGHT

from .play import Play
from .plot import Plot
from .widgets import Markup, column, legend, text

SIZE = 490
_MOST_RINGS, _DOT_OFFSET = 30, 0.27


class BoardPanel(w.VBox):
    def __init__(self, play: Play, size: int = SIZE) -> None:
        self.play, self.session, self.size = play, play.session, size
        self.status, self.plot, self.legend = Markup(), Plot(), Markup()
        self.plot.on_click(self.session.safely(lambda point: self.click(point["customdata"])))
        super().__init__([self.status, column([self.plot], "wb-board"), self.legend])
        self.session.watch(self.paint, "match")

    def click(self, cell: int) -> None:
        if self.session.overlay:
            self.session.overlay.click(cell)
        else:
            self.play.point(square=cell)

    def paint(self) -> None:
        match, scene = self.session.match, self._marked(self.session.scene)
        drawn = figure(scene, self.size, self.size, match.named) if scene.board.cells else None
        self.plot.show(drawn)
        counts = f"Round {match.state.rounds}, turn {match.turns}."
        self.status.html = f"<p>{text(match.named(scene.status) or counts)}</p>"
        self.legend.html = legend((color, match.named(meaning)) for color, meaning in scene.legend)

    def _marked(self, plain: Scene) -> Scene:
        scene = copy.copy(plain)
        scene.strokes, scene.legend = list(plain.strokes), list(plain.legend)
        squares = {choice.square for choice in self.play.offered} & scene.board.cells.keys()
        if self.play.ratings and squares:
            self._rate(scene)
        for square in sorted(squares):
            # Many rings would bury the board's own lines.
            if len(squares) <= _MOST_RINGS:
                scene.ring(square, HIGHLIGHT)
            else:
                corner = scene.board[square].size * _DOT_OFFSET
                scene.token(
                    scene.at(square, corner, corner), "diamond", HIGHLIGHT, size=0.2, level=3
                )
        if squares:
            scene.legend.append((HIGHLIGHT, "Legal choice"))
        return scene

    def _rate(self, scene: Scene) -> None:
        """The heat becomes how much of the search went to each square."""
        ratings = self.play.ratings
        rated = [
            x for x in self.play.offered if x.value in ratings and x.square in scene.board.cells
        ]
        scene.fills, scene.hover = (
            {},
            defaultdict(list, {at: [*x] for at, x in scene.hover.items()}),
        )
        most = max((ratings[choice.value][1] for choice in rated), default=1)
        for choice in sorted(rated, key=lambda choice: ratings[choice.value][1]):
            share, visits = ratings[choice.value]
            scene.fills[choice.square] = tint(HEAT, 0.1 + 0.9 * visits / most)
            scene.hover[choice.square].insert(
                0, f"{choice.label}: wins {share:.0%} in {visits} tries"
            )
        scene.legend = [(tint(HEAT, 1), "The search's favourite"), (tint(GREY, 0), "Not rated")]
