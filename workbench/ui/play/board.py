"""The live board, with the last moves and the legal squares marked, and a hint's ratings on top."""

import copy
from collections import defaultdict

import htpy as h
import ipywidgets as w

from workbench.draw import HEAT, Board, Scene, outline, tint
from workbench.draw.figure import figure
from workbench.draw.palette import CLEAR, GREY, HIGHLIGHT
from workbench.engine.play import history
from workbench.engine.play.choices import Choice

from ..widgets.boxes import column
from ..widgets.elements import legend
from ..widgets.live_html import LiveHtml
from ..widgets.plot import Plot
from .controller import Play

SIZE = 490
_MOST_RINGS, _DOT_OFFSET, _LAST_MOVE_SIZE = 30, 0.27, 1.04


class BoardPanel(w.VBox):
    def __init__(self, play: Play, size: int = SIZE) -> None:
        self.play, self.session, self.size = play, play.session, size
        self.status, self.plot, self.legend = LiveHtml(), Plot(), LiveHtml()
        self.plot.on_click(self.session.safely(lambda point: self.click(point["customdata"])))
        self.legend.layout.min_height = "30px"  # Two lines, so that the timeline stays put.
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
        self.status.html = h.p(".wb-status")[match.named(scene.status) or counts]
        self.legend.html = legend((color, match.named(meaning)) for color, meaning in scene.legend)

    def _marked(self, plain: Scene) -> Scene:
        scene = copy.copy(plain)
        scene.strokes, scene.legend = list(plain.strokes), list(plain.legend)
        squares = {choice.square for choice in self.play.offered} & scene.board.cells.keys()
        if self.play.ratings and squares:
            self._rate(scene)
        if not self.session.overlay:
            self._mark_last_moves(scene)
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

    def _mark_last_moves(self, scene: Scene) -> None:
        """Dots round the squares of each player's latest move on the board, for one round."""
        match, look = self.session.match, self.session.look
        latest: dict[int, set[int]] = {}
        for move in reversed(history.moves(match.now.past())):
            last = move.moments[-1]
            if last.position or last.state.turns <= match.turns - match.rules.players:
                break
            made = [moment.decision for moment in move.moments if moment.decision]
            seen = [x.choice for x in made if not x.secret or look.shows(x.player)]
            if squares := _places(seen, scene.board):
                latest.setdefault(made[0].player, squares)
        for player, squares in latest.items():
            for cell in (scene.board[square] for square in sorted(squares)):
                points = outline(cell.shape, (cell.x, cell.y), cell.size * _LAST_MOVE_SIZE)
                scene.line(
                    (*points, points[0]),
                    self.session.game.player_colors[player],
                    3,
                    dashed=True,
                    level=3,
                )
        if latest:
            scene.legend.append((CLEAR, "┅ Last moves"))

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
                0, f"{choice.label}: rated {100 * share:.0f} in {visits} tries"
            )
        scene.legend = [(tint(HEAT, 1), "The search's favourite"), (tint(GREY, 0), "Not rated")]


def _places(move: list[Choice], board: Board) -> set[int]:
    """A move's first square, and later ones that it names. The rest only point a direction."""
    on_board = [choice for choice in move if choice.square in board.cells]
    named = [x for x in on_board if board[x.square].name.casefold() in x.label.casefold()]
    return {choice.square for choice in on_board[:1] + named}
