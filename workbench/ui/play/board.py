"""The live board, with the last moves and the legal squares marked, and a hint's ratings on top."""

import copy
import itertools
from collections import defaultdict

import htpy as h

from workbench.draw import HEAT, Board, Scene, outline, tint
from workbench.draw.palette import CLEAR, GREY
from workbench.engine.play import history
from workbench.engine.play.choices import Choice
from workbench.screen.components import GAP, chip, entry, legend, menu, spaced
from workbench.screen.live_html import LiveHtml
from workbench.screen.table.board import board
from workbench.screen.table.cards import zones

from ..widgets.boxes import with_classes
from .controller import Play
from .seating import Trays

_HINT = "Have a bot look ahead, and rate your choices"
_LONGEST_LEGEND = 70
"""In letters. A longer one would crowd out the seats, so it goes in a menu."""
_LAST_MOVE_SIZE = 1.02
_ROOMY_CELLS, _MOST_CHIP_LETTERS = 64, 30


class BoardPanel(LiveHtml):
    """In a game without a board, the zones take its place."""

    def __init__(self, play: Play, hints: bool = True) -> None:
        self.play, self.session, self.hints = play, play.session, hints
        self.enlarged = False
        self.key = with_classes(LiveHtml(), "wb-key")
        """The status and the legend, which stand beside the board to leave it all the height."""
        safely = self.session.safely
        super().__init__(
            square=safely(self.click), card=safely(lambda key: play.point(card=key)),
            layer=safely(self.show_layer), hint=safely(self._hint), enlarge=safely(self._enlarge),
        )  # fmt: skip
        self.session.watch(self.paint, "match")

    def click(self, cell: int) -> None:
        if self.session.overlay:
            self.session.overlay.click(cell)
        else:
            self.play.point(square=cell)

    def show_layer(self, layer: str) -> None:
        self.session.layer = layer
        self.play.hide_hint()

    def paint(self) -> None:
        match, scene = self.session.match, self.session.scene
        squares = {choice.square for choice in self.play.offered} & scene.board.cells.keys()
        if scene.board.cells:
            scene = self._marked(scene, bool(squares))
            shown = board(scene, match.names, squares, ("square",))
        else:
            trays = Trays.of(self.play)
            shown = zones(trays.laid_out, trays.legal)
        keys = legend((color, match.named(meaning)) for color, meaning in scene.legend)
        beside: h.Node
        if sum(len(meaning) for _, meaning in scene.legend) > _LONGEST_LEGEND:
            beside = [
                h.div(".wb-status")[match.named(scene.status), menu("Key", keys, kind="wb-quiet")]
            ]
        else:
            beside = [h.div(".wb-status")[match.named(scene.status)], keys]
        self.classes = (
            "wb-column" + " wb-enlarged" * self.enlarged + " wb-zones" * (not scene.board.cells)
        )
        self.html, self.key.html = [self._chips(), shown], beside
        self.wake(True)  # The page draws the board while the other panels are painted.

    def _chips(self) -> h.Node:
        """As many heatmaps as fit get a chip, and a menu has the others."""
        session, match, play = self.session, self.session.match, self.play
        layers = session.layers()
        chosen = session.layer if session.layer in layers else next(iter(layers), "")
        chosen *= not play.ratings
        letters = itertools.accumulate(len(match.named(layer)) + 2 for layer in layers)
        near = [x for x, used in zip(layers, letters) if used <= _MOST_CHIP_LETTERS] or layers[:1]
        far = [entry(match.named(x), "layer", x, chosen=x == chosen) for x in layers[len(near) :]]
        beyond = chosen in layers[len(near) :]
        label = h.span[match.named(chosen) if beyond else "More"]
        idle = match.over or bool(session.overlay)
        return h.div(".wb-head.wb-layers", role="group", aria_label="What the board shows")[
            len(layers) > 1 and [chip(match.named(x), x == chosen, "layer", x) for x in near],
            far and menu(label, far, kind="wb-chip" + " wb-on" * beyond, title="Other heatmaps"),
            len(session.scene.board.cells) > _ROOMY_CELLS
            and chip("Zoom", self.enlarged, "enlarge"),
            GAP,
            h.span(".wb-soft.wb-round", title=f"Turn {match.turns}")[
                spaced("Round", str(max(1, match.state.rounds)), gap="\xa0")
            ],
            self.hints and chip("Hint", bool(play.ratings), "hint", disabled=idle, title=_HINT),
        ]

    def _hint(self) -> None:
        self.play.hide_hint() if self.play.ratings else self.play.hint()

    def _enlarge(self) -> None:
        self.enlarged = not self.enlarged
        self.paint()

    def _marked(self, plain: Scene, choosing: bool) -> Scene:
        scene = copy.copy(plain)
        scene.strokes, scene.legend = list(plain.strokes), list(plain.legend)
        if self.play.ratings and choosing:
            self._rate(scene)
        if not self.session.overlay:
            self._mark_last_moves(scene)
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
        scene.legend = [(tint(HEAT, 1), "The hint's favourite"), (tint(GREY, 0), "Not rated")]


def _places(move: list[Choice], board: Board) -> set[int]:
    """A move's first square, and later ones that it names. The rest only point a direction."""
    on_board = [choice for choice in move if choice.square in board.cells]
    named = [x for x in on_board if board[x.square].name.casefold() in x.label.casefold()]
    return {choice.square for choice in on_board[:1] + named}
