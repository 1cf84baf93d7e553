"""The map's geometry: numbering, distance, neighbours and lines of sight.

A hex is the number `row * STRIDE + place`, both from 0. Even rows, as people count them, sit half
a hex to the right.
"""

import re
from typing import NamedTuple

ROWS = 11
LONG_ROW, SHORT_ROW = 13, 12
STRIDE = LONG_ROW + 1
"""The spare number in each row stands for the space beyond both edges."""
SPAN = ROWS * STRIDE
FULL_ROWS = tuple(SHORT_ROW if row % 2 else LONG_ROW for row in range(ROWS))
MAX_HEXES = sum(FULL_ROWS)


def hex_at(row: int, place: int) -> int:
    """The hex with these printed numbers, which count from 1."""
    return (row - 1) * STRIDE + place - 1


def numbers_of(hex: int) -> tuple[int, int]:
    """A hex's printed row and place."""
    return hex // STRIDE + 1, hex % STRIDE + 1


def hex_name(hex: int) -> str:
    return spelled(*numbers_of(hex))


def spelled(row: int, place: int) -> str:
    return f"{row:02}-{place:02}"


def read_numbers(name: str) -> tuple[int, int]:
    """The row and place in a name such as "07-09"."""
    found = re.fullmatch(r"\s*([0-9]{1,2})\s*-\s*([0-9]{1,2})\s*", name)
    if not found:
        raise ValueError(f'"{name}" is no hex: write its row and its place, as in 07-09')
    return int(found[1]), int(found[2])


ROW = tuple(hex // STRIDE for hex in range(SPAN))
COLUMN = tuple(2 * (hex % STRIDE) + ROW[hex] % 2 for hex in range(SPAN))
"""In half hexes from the left edge."""


def _steps(down: int, across: int) -> int:
    # Each step to another row also covers half a hex sideways.
    return max(abs(down), (abs(down) + abs(across)) // 2)


DISTANCE: tuple[tuple[int, ...], ...] = tuple(
    tuple(_steps(ROW[end] - ROW[start], COLUMN[end] - COLUMN[start]) for end in range(SPAN))
    for start in range(SPAN)
)
FARTHEST = max(map(max, DISTANCE))
NEIGHBOURS = tuple(
    tuple(other for other in range(SPAN) if DISTANCE[hex][other] == 1) for hex in range(SPAN)
)


class SightLine(NamedTuple):
    """What lies between two centres, as differences from the number of the first hex."""

    through: tuple[int, ...]
    one_side: tuple[int, ...]
    """Hexes along whose edges the line runs."""
    other_side: tuple[int, ...]


def _sight_line(shifted: int, down: int, across: int) -> SightLine:
    """Measured in half hexes across and thirds of a row down, every corner is at whole numbers."""
    line: tuple[list[int], list[int], list[int]] = [], [], []
    length, rise = _steps(down, across), 3 * down
    # How far off the line a centre may lie with its hex still touching, as a cross product.
    touching = max(2 * abs(across), abs(across) + abs(rise))
    along_edges = across == 0 or abs(across) == abs(rise)
    for row in range(min(0, down), max(0, down) + 1):
        for column in range(min(0, across) - 1, max(0, across) + 2):
            aside = across * 3 * row - rise * column
            if (row + column) % 2 or abs(aside) > touching:
                continue
            if max(_steps(row, column), _steps(down - row, across - column)) >= length:
                continue
            difference = row * STRIDE + (shifted + column) // 2
            if abs(aside) < touching:
                line[0].append(difference)
            elif along_edges:
                line[1 if aside > 0 else 2].append(difference)
    return SightLine(*map(tuple, line))


_WIDEST = LONG_ROW - 1
_SIGHT_LINES = tuple(
    tuple(
        tuple(
            _sight_line(shifted, down, 2 * places + (shifted + down) % 2 - shifted)
            for places in range(-_WIDEST, _WIDEST + 1)
        )
        for down in range(1 - ROWS, ROWS)
    )
    for shifted in (0, 1)
)


def sight_line(start: int, end: int) -> SightLine:
    down, places = ROW[end] - ROW[start], COLUMN[end] // 2 - COLUMN[start] // 2
    return _SIGHT_LINES[ROW[start] % 2][down + ROWS - 1][places + _WIDEST]
