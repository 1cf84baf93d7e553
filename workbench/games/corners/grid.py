"""The squares of the board: their names, regions and neighbours, and the cone of each facing."""

import dataclasses
import functools
from enum import IntEnum

from workbench.kit import NONE

SIDE = 16
"""The most rows or columns in a map. A square's number is `row * SIDE + column`, from 0."""
SQUARES = SIDE * SIDE
MAX_REGIONS = 8
OFF_BOARD = "."


class Facing(IntEnum):
    """The way a Corner's influence extends, in clockwise order."""

    NE = 0
    SE = 1
    SW = 2
    NW = 3


FACINGS = len(Facing)
HALF_TURN = FACINGS // 2
FACING_NAMES = ("north-east", "south-east", "south-west", "north-west")
DIAGONALS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
"""The rows down and the columns right of one step along each facing."""
ORTHOGONALS = ((-1, 0), (0, 1), (1, 0), (0, -1))


@dataclasses.dataclass(frozen=True)
class Grid:
    """A map, worked out. The tuples from `region` on have an item for each square's number."""

    squares: tuple[int, ...]
    marked: tuple[int, ...]
    region_names: tuple[str, ...]
    region: tuple[int, ...]
    """NONE off the board."""
    neighbours: tuple[tuple[int, ...], ...]
    cones: tuple[tuple[tuple[int, ...], ...], ...]
    """By facing: the squares that a Corner here influences."""
    ahead: tuple[tuple[int, ...], ...]
    """By facing: the square diagonally ahead, or this square if the board ends there."""


@functools.lru_cache(maxsize=16)
def read_map(rows: tuple[str, ...], reach: int) -> Grid:
    letters = {
        (row, column): letter
        for row, text in enumerate(rows)
        for column, letter in enumerate(text)
        if letter != OFF_BOARD
    }
    regions = sorted({letter.upper() for letter in letters.values()})
    places = [divmod(square, SIDE) for square in range(len(rows) * SIDE)]

    def on_board(place: tuple[int, int], offsets: list[tuple[int, int]]) -> tuple[int, ...]:
        found = ((place[0] + down, place[1] + right) for down, right in offsets)
        return tuple(number(*each) for each in found if each in letters and place in letters)

    # Nothing blocks influence: it crosses pieces and borders, and is lost only off the board.
    cones = [
        [(down * rows, right * columns) for rows in range(reach) for columns in range(reach)]
        for down, right in DIAGONALS
    ]
    return Grid(
        squares=tuple(number(*place) for place in letters),
        marked=tuple(number(*place) for place, letter in letters.items() if letter.isupper()),
        region_names=tuple(regions),
        region=tuple(regions.index(letters[p].upper()) if p in letters else NONE for p in places),
        neighbours=tuple(on_board(place, list(ORTHOGONALS)) for place in places),
        cones=tuple(tuple(on_board(place, cone) for cone in cones) for place in places),
        ahead=tuple(
            tuple((*on_board(place, [step]), number(*place))[0] for step in DIAGONALS)
            for place in places
        ),
    )


def check_map(rows: tuple[str, ...]) -> None:
    for row, text in enumerate(rows, 1):
        if len(text) > SIDE:
            raise ValueError(f"row {row} has {len(text)} squares, and at most {SIDE} fit")
        for letter in text:
            if not (letter == OFF_BOARD or (letter.isascii() and letter.isalpha())):
                raise ValueError(
                    f'row {row} holds "{letter}". Write a letter for a region, '
                    "a capital where a Target starts, and a dot off the board"
                )
    regions = set("".join(rows).lower()) - {OFF_BOARD}
    if len(regions) > MAX_REGIONS:
        raise ValueError(f"it has {len(regions)} regions, and at most {MAX_REGIONS} fit")


def number(row: int, column: int) -> int:
    return row * SIDE + column


def place_of(square: int) -> tuple[int, int]:
    """The row and the column as people count them, from 1."""
    return square // SIDE + 1, square % SIDE + 1


def name_of(square: int) -> str:
    return str(place_of(square))
