"""What to print: the board, the pieces for the bag, and counters that show who owns a square."""

import functools
import math

from workbench.draw import Component, Scene

from . import art
from .parameters import Rules

PAPER = "#bbbbbb"
"""Light enough for the dark circle to show in black and white, and dark enough for the others."""


def components(rules: Rules) -> list[Component]:
    """Paper cannot change colour, so a drawn piece is swapped for a counter of the player's own."""
    made = [
        Component("board", "Board", art=functools.partial(_board, rules), key="special_squares"),
        Component("counter", "Normal piece", rules.normal_pieces, art=_normal, key="normal_count"),
    ]
    made += [
        Component(
            "counter",
            row.name,
            rules.special_pieces.count(pattern),
            art=functools.partial(_special, rules.drawings[pattern][0]),
            key=f"patterns.{row.name}",
        )
        for pattern, row in enumerate(rules.patterns)
    ]
    # Enough for a player to hold twice as many squares as each rival on a full board.
    each = math.ceil(2 * len(rules.squares) / (rules.players + 1))
    made += [
        Component("counter", f"Player {player + 1}", each, art=functools.partial(_own, player))
        for player in range(rules.players)
    ]
    return [component for component in made if component.copies]


def _board(rules: Rules, scene: Scene) -> None:
    for square in rules.marked:
        art.special_square(scene, square, free=True)


def _normal(scene: Scene) -> None:
    art.dot(scene, scene.at(0), art.DARK, 0.22)


def _special(drawing: int, scene: Scene) -> None:
    art.special_piece(scene, scene.at(0), PAPER, drawing)


def _own(player: int, scene: Scene) -> None:
    scene.piece(scene.at(0), player, str(player + 1))
