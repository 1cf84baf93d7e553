"""What to print: the board, the pieces for the bag, and counters that show who owns a square."""

import math
from functools import partial

from workbench.draw import Component, Scene

from ..rules.parameters import Rules
from . import art

PAPER = "#bbbbbb"
"""Light enough for the dark circle to show in black and white, and dark enough for the others."""


def components(rules: Rules) -> list[Component]:
    """Paper cannot change colour, so a drawn piece is swapped for a counter of the player's own."""
    normals = rules.normal_count * rules.sets
    made = [
        Component("board", "Board", art=partial(_board, rules), key="special_squares"),
        Component("counter", "Normal piece", normals, art=_normal, key="normal_count"),
    ]
    for piece, row in enumerate(rules.patterns):
        face = partial(art.special_piece, cell=0, color=PAPER, drawing=row.drawings[0])
        copies = rules.special_pieces.count(piece)
        made.append(Component("counter", row.name, copies, art=face, key=f"patterns.{row.name}"))
    # Enough for a player to hold twice as many squares as each rival on a full board.
    each = math.ceil(2 * rules.board_size**2 / (rules.players + 1))
    for seat in range(rules.players):
        made.append(Component("counter", f"Player {seat + 1}", each, art=partial(_own, seat)))
    return [component for component in made if component.copies]


def _board(rules: Rules, scene: Scene) -> None:
    for row, column in sorted(rules.special_squares):
        art.special_square(scene, (row - 1) * rules.board_size + column - 1, free=True)


def _normal(scene: Scene) -> None:
    art.dot(scene, scene.at(0), art.DARK, 0.22)


def _own(seat: int, scene: Scene) -> None:
    scene.piece(scene.at(0), seat, str(seat + 1))
