"""The pieces to print: blanks for the bag, and counters that show who owns a square."""

import functools
import math

from workbench.draw import GREY, Component, Scene

from . import art
from .parameters import Rules


def components(rules: Rules) -> list[Component]:
    """Paper cannot change colour, so a drawn piece is swapped for a counter of the player's own."""
    made = [
        Component("counter", "Normal piece", rules.normal_pieces, art=_normal, key="normal_count")
    ]
    for pattern, row in enumerate(rules.patterns):
        made.append(
            Component(
                "counter",
                row.name,
                rules.special_pieces.count(pattern),
                lines=[f"Converts {row.converts}"],
                art=functools.partial(_special, rules.drawings[pattern][0]),
                key=f"patterns.{row.name}",
            )
        )
    # Twice an even share of the board, but never more than two players could need between them.
    each = math.ceil(len(rules.squares) * 2 / (rules.players + 1))
    made += [
        Component("counter", f"Player {player + 1}", each, art=functools.partial(_own, player))
        for player in range(rules.players)
    ]
    return [component for component in made if component.copies]


def _middle(scene: Scene) -> tuple[float, float]:
    return scene.at(next(iter(scene.board.cells)))


def _normal(scene: Scene) -> None:
    art.dot(scene, _middle(scene), art.DARK, 0.22)


def _special(drawing: int, scene: Scene) -> None:
    art.special_piece(scene, _middle(scene), GREY, drawing)


def _own(player: int, scene: Scene) -> None:
    scene.piece(_middle(scene), player, str(player + 1))
