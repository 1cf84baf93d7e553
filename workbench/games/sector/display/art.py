"""How special squares and special pieces look, and the parts to print."""

import math
from functools import partial

from workbench.draw import HEAT, Component, Point, Scene, centred

from ..rules.parameters import Drawing, Rules

DARK, LIGHT = "#111111", "#ffffff"
PAPER = "#bbbbbb"
"""Light enough for the dark circle to show in black and white, and dark enough for the others."""


def arrows(drawing: Drawing) -> str:
    return "".join("↑↗→↘↓↙←↖"[way] for way in drawing)


def dot(scene: Scene, at: Point, color: str, size: float) -> None:
    scene.token(at, "circle", color, size=size, level=4)


def special_square(scene: Scene, cell: int, free: bool) -> None:
    """A star, which moves to the corner once a piece covers it."""
    if free:
        scene.token(scene.at(cell), "star", HEAT + "aa", size=0.8, level=1)
    else:
        scene.token(scene.at(cell, 0.3, -0.3), "star", HEAT, size=0.38, level=3)


def special_piece(scene: Scene, at: Point, color: str, drawing: Drawing) -> None:
    """A dark circle for the piece itself, and a light one for each neighbour that it converts."""
    scene.token(at, "square", color, size=0.9, level=3)
    dot(scene, at, DARK, 0.22)
    for way in drawing:
        dot(scene, (at[0] + 0.28 * way.right, at[1] + 0.28 * way.down), LIGHT, 0.2)


def printed_board(rules: Rules, scene: Scene) -> None:
    for row, column in sorted(rules.special_squares):
        special_square(scene, (row - 1) * rules.board_size + column - 1, free=True)


def components(rules: Rules) -> list[Component]:
    """Paper cannot change colour, so a drawn piece is swapped for a counter of the player's own."""
    normals, art = rules.normal_count * rules.sets, centred(dot, DARK, 0.22)
    parts = [
        Component("board", "Board", art=partial(printed_board, rules), key="special_squares"),
        Component("counter", "Normal piece", normals, art=art, key="normal_count"),
    ]
    for piece, row in enumerate(rules.patterns):
        art = centred(special_piece, PAPER, row.drawings[0])
        copies = rules.special_pieces.count(piece)
        parts.append(Component("counter", row.name, copies, art=art, key=f"patterns.{row.name}"))
    # Enough for a player to hold twice as many squares as each rival on a full board.
    each = math.ceil(2 * rules.board_size**2 / (rules.players + 1))
    for seat in range(rules.players):
        art = centred(Scene.piece, seat, str(seat + 1))
        parts.append(Component("counter", f"Player {seat + 1}", each, art=art))
    return parts
