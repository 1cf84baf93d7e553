"""Sector's numbers and switches. Their values are in data/sector/defaults.toml."""

import functools
import math
from collections.abc import Iterator
from typing import Annotated, Literal

from workbench.kit import *

MOST_PLAYERS, PLAYERS_PER_SET = 4, 2
LARGEST_BOARD, LARGEST_DIE = 19, 12
MOST_NORMALS, MOST_SPECIALS, MOST_PATTERNS = 500, 250, 500
"""In one set."""
POINTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
Drawing = tuple[Compass, ...]
"""The neighbours that a special piece converts."""


class Pattern(Row):
    """The drawing on a special piece."""

    converts: Annotated[str, several_of(dict.fromkeys(POINTS, ()))] = param(
        "Neighbours converted",
        origin=STAND_IN,
        aliases=("neighbours", "neighbors", "directions", "drawing"),
    )
    """Compass points with spaces between them, such as N S. The piece may be turned."""
    count: int = param("Copies", 0, MOST_SPECIALS, default=1, origin=STAND_IN, new_game=True)
    """In one set. The copies of all patterns are scaled to the number of special pieces."""

    @functools.cached_property
    def drawings(self) -> tuple[Drawing, ...]:
        """The drawing after none, one, two and three quarter turns."""
        points = [POINTS.index(point) for point in self.converts.split()]
        turned = ([Compass((point + 2 * turns) % 8) for point in points] for turns in range(4))
        return tuple(tuple(sorted(drawing)) for drawing in turned)


class Rules(Parameters):
    players: int = param("Players", 2, MOST_PLAYERS, new_game=True)
    """Three or four players use two sets of pieces."""

    with section("Board"):
        board_size: int = param("Squares along each side", 5, LARGEST_BOARD, new_game=True)
        """The special squares must lie on the board."""
        special_squares: tuple[tuple[int, ...], ...] = param(
            "Special squares",
            1,
            LARGEST_BOARD,
            length=(0, LARGEST_BOARD**2),
            origin=STAND_IN,
            places=("Row", "Column"),
        )
        """Each is a row and a column, from 1. A line that ends on one earns extra pieces."""
        extra_pieces: int = param("Extra pieces for ending on a special square", 0, 4)
        """Each goes on another free special square. With 0, special squares do nothing."""

    with section("Lines"):
        die_sides: int = param("Sides of the die", 1, LARGEST_DIE)
        """The roll is the length of the line."""
        diagonals: bool = param("Diagonal lines", origin=RULING)
        """Whether a diagonal counts as straight. It may pass between two occupied squares."""
        line_start: Literal["in-line", "any"] = param(
            "How a line leaves its anchor",
            origin=RULING,
            names={"in-line": "Directly away", "any": "In any direction"},
        )
        """It runs directly away from the anchor, or in any direction from a square beside it."""
        anchor: Literal["any", "latest"] = param(
            "Which piece may be the anchor",
            origin=RULING,
            names={"any": "Any of your pieces", "latest": "Your latest piece"},
        )
        """A line grows from any piece that you own, or only from the end of your latest line."""
        dead_pieces: Literal["stay", "remove"] = param(
            "Pieces of a player who is out",
            origin=RULING,
            names={"stay": "Stay on the board", "remove": "Go back in the bag"},
        )
        """If these pieces stay on the board, they block lines and can be converted."""

    with section("Bag"):
        normal_count: int = param("Normal pieces in a set", 0, MOST_NORMALS, new_game=True)
        """The bag holds one set for two players, and two sets for three or four."""
        special_count: int = param("Special pieces in a set", 0, MOST_SPECIALS, new_game=True)
        """They are shared among the patterns in proportion to their copies."""
        patterns: tuple[Pattern, ...] = param(
            "Patterns", length=(0, MOST_PATTERNS), origin=STAND_IN
        )
        """The drawings on the special pieces. Without any copies, there are no such pieces."""

    def misfits(self) -> Iterator[str]:
        for square in self.special_squares:
            if len(square) != len(("row", "column")):
                yield "each special square must be a row and a column, as in [4, 12]"
            if self.special_squares.count(square) > 1:
                yield f"special_squares lists {list(square)} twice"
            if max(square) > self.board_size:
                yield (
                    f"special_squares lists {list(square)}, which is off a board whose "
                    f"board_size is {self.board_size}. Move that square first"
                )

    @functools.cached_property
    def directions(self) -> tuple[Compass, ...]:
        """The ways in which a line may run."""
        sides = Compass.NORTH, Compass.EAST, Compass.SOUTH, Compass.WEST
        return tuple(Compass) if self.diagonals else sides

    @functools.cached_property
    def sets(self) -> int:
        return math.ceil(self.players / PLAYERS_PER_SET)

    @functools.cached_property
    def special_pieces(self) -> tuple[int, ...]:
        """The pattern of each special piece in the full bag, as a place in `patterns`."""
        listed = sum(row.count for row in self.patterns)
        if listed == 0:
            return ()
        shares = [divmod(row.count * self.special_count, listed) for row in self.patterns]
        one_set = [pattern for pattern, (copies, _) in enumerate(shares) for _ in range(copies)]
        # The pieces left over go to the patterns that rounding cost most.
        by_remainder = sorted(range(len(shares)), key=lambda pattern: -shares[pattern][1])
        one_set += by_remainder[: self.special_count - len(one_set)]
        return tuple(sorted(one_set * self.sets))
