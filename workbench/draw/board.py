"""Where a board's cells lie. One unit is one cell's width; x runs right and y runs down."""

import dataclasses
import functools
import math
from collections.abc import Callable, Iterable, Sequence

Point = tuple[float, float]

# Corners, and the direction of the first in degrees clockwise from straight up.
_POLYGONS = {
    "circle": (20, 0), "triangle": (3, 0), "diamond": (4, 0), "square": (4, 45),
    "pentagon": (5, 0), "hexagon": (6, 0), "octagon": (8, 22.5), "star": (10, 0),
}  # fmt: skip
_HEX_ROW = math.sqrt(3) / 2


def toward(start: Point, distance: float, degrees: float = 0, facing: Point | None = None) -> Point:
    """A point at a bearing: clockwise from straight up, or from the way to `facing`."""
    turn = math.radians(degrees)
    if facing is not None:
        turn += math.atan2(facing[0] - start[0], start[1] - facing[1])
    return start[0] + distance * math.sin(turn), start[1] - distance * math.cos(turn)


def outline(shape: str, centre: Point, size: float, angle: float = 0) -> tuple[Point, ...]:
    """The corners of a shape about `size` across, turned clockwise by `angle` degrees."""
    return _outline(shape, (centre[0], centre[1]), size, angle)


@functools.lru_cache(4096)
def _outline(shape: str, centre: Point, size: float, angle: float) -> tuple[Point, ...]:
    """Each click draws nearly the same cells and pieces again."""
    corners, first = _POLYGONS[shape]
    flat_sided = shape in ("square", "hexagon", "octagon")
    radius = size / 2 / (math.cos(math.pi / corners) if flat_sided else 1)
    points = []
    for corner in range(corners):
        reach = radius * (0.55 if shape == "star" and corner % 2 else 1)
        points.append(toward(centre, reach, first + angle + 360 * corner / corners))
    return tuple(points)


@dataclasses.dataclass(frozen=True)
class Cell:
    """One place on the board. `index` is the number that the rules know it by."""

    index: int
    name: str
    x: float
    y: float
    shape: str = "square"
    size: float = 1

    @functools.cached_property
    def outline(self) -> tuple[Point, ...]:
        return outline(self.shape, (self.x, self.y), self.size)


class Board:
    """Any set of cells. `grid` and `hexes` build the usual ones."""

    def __init__(self, cells: Iterable[Cell], margin: float = 0.1, ruled: bool = False) -> None:
        self.cells = {cell.index: cell for cell in cells}
        self.margin = margin
        self.ruled = ruled
        """Whether the cells are unit squares at whole coordinates, with numbered edges."""
        self.headings: dict[float, str] = {}
        """By `x`, what stands over a column in place of its number."""

    def __getitem__(self, index: int) -> Cell:
        return self.cells[index]

    @property
    def columns(self) -> dict[float, str]:
        """By `x`, what stands over each column of a ruled board."""
        xs = sorted({cell.x for cell in self.cells.values()})
        return {x: self.headings.get(x, f"{x:g}") for x in xs}

    @property
    def span(self) -> int:
        """One more than the highest index."""
        return max(self.cells, default=-1) + 1

    @functools.cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, margin included."""
        points = [point for cell in self.cells.values() for point in cell.outline] or [(0, 0)]
        xs, ys = zip(*points)
        gap = self.margin
        return min(xs) - gap, min(ys) - gap, max(xs) + gap, max(ys) + gap

    @classmethod
    def grid(cls, rows: int, columns: int, keep: Callable[[int], bool] | None = None) -> "Board":
        """Squares named "(row, column)" from 1, indexed `row * columns + column` from 0."""
        cells = (
            Cell(row * columns + column, f"({row + 1}, {column + 1})", column + 1, row + 1)
            for row in range(rows)
            for column in range(columns)
        )
        return cls((cell for cell in cells if keep is None or keep(cell.index)), ruled=True)

    @classmethod
    def hexes(cls, row_lengths: Sequence[int], stride: int) -> "Board":
        """Hexes named "07-09", indexed `row * stride + place`. Even rows sit half a hex right."""
        return cls(
            Cell(
                row * stride + place,
                f"{row + 1:02}-{place + 1:02}",
                place + row % 2 / 2,
                row * _HEX_ROW,
                "hexagon",
            )
            for row, length in enumerate(row_lengths)
            for place in range(length)
        )
