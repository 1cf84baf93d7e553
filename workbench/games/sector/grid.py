"""Squares and directions. A square is one number, and a direction is what to add to it."""

from collections.abc import Iterator

LARGEST_BOARD = 19
WIDTH = LARGEST_BOARD + 2
"""A border lies round even the largest board, so every square has eight neighbours."""
SQUARES = WIDTH * WIDTH

UP, RIGHT, DOWN, LEFT = -WIDTH, 1, WIDTH, -1
SIDES = (UP, RIGHT, DOWN, LEFT)
AROUND = (UP, UP + RIGHT, RIGHT, DOWN + RIGHT, DOWN, DOWN + LEFT, LEFT, UP + LEFT)
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
HEADINGS = dict(
    zip(AROUND, ("up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"))
)


def square_at(row: int, column: int) -> int:
    """Rows and columns count from 1, at the top left."""
    return row * WIDTH + column


def row_of(square: int) -> int:
    return square // WIDTH


def column_of(square: int) -> int:
    return square % WIDTH


def named(square: int) -> str:
    return f"({row_of(square)}, {column_of(square)})"


def sign(number: int) -> int:
    return int(number > 0) - int(number < 0)


def offset(start: int, end: int) -> tuple[int, int]:
    """How many rows down and columns right `end` lies from `start`."""
    return row_of(end) - row_of(start), column_of(end) - column_of(start)


def heading(start: int, end: int) -> int:
    """The direction of a straight line between two squares."""
    down, right = offset(start, end)
    return sign(down) * DOWN + sign(right) * RIGHT


# A track is a row, a column or a diagonal. A set of its squares is held as one bit for each.

AXES = (RIGHT, DOWN, DOWN + RIGHT, DOWN + LEFT)
"""One of each pair of opposite directions, the diagonals last."""
TRACKS = max(AXES)
"""The most along one axis. Two short diagonals may share a track, with the border between them."""
ALONG_ROWS = AXES.index(RIGHT)


def _track_and_bit(square: int, axis: int) -> tuple[int, int]:
    return divmod(square, WIDTH) if axis == RIGHT else (square % axis, square // axis)


ON_TRACK = tuple(tuple(_track_and_bit(square, axis) for square in range(SQUARES)) for axis in AXES)
"""For each of AXES and each square: its track, and its bit there. A row's bits are its columns."""


def square_on(axis: int, track: int, bit: int) -> int:
    return square_at(track, bit) if axis == RIGHT else track + bit * axis


def bits_in(squares: int) -> Iterator[int]:
    """The bits that are set, lowest first."""
    while squares != 0:
        yield (squares & -squares).bit_length() - 1
        squares &= squares - 1


def run_from(squares: int, bit: int) -> int:
    """How many bits in a row are set, from this one up."""
    rest = squares >> bit
    return (rest & ~(rest + 1)).bit_count()


def run_below(squares: int, bit: int) -> int:
    """How many bits in a row are set just below this one."""
    return bit - (~squares & (1 << bit) - 1).bit_length()


# A drawing is a set of neighbours, held as one bit for each point of the COMPASS.


def shows(drawing: int, point: int) -> bool:
    return drawing >> point & 1 == 1


def drawing_of(points: list[str]) -> int:
    return sum(1 << point for point, name in enumerate(COMPASS) if name in points)


def points_of(drawing: int) -> list[str]:
    return [name for point, name in enumerate(COMPASS) if shows(drawing, point)]


def rotations(drawing: int) -> tuple[int, ...]:
    """The different drawings that quarter turns give, the unturned one first."""
    points = [COMPASS.index(name) for name in points_of(drawing)]
    quarter = len(AROUND) // len(SIDES)
    turned = (
        sum(1 << (point + turn) % len(AROUND) for point in points)
        for turn in range(0, len(AROUND), quarter)
    )
    return tuple(dict.fromkeys(turned))
