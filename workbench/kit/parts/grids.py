"""A board of squares or hexes. Rows and columns count from 1, as people write them."""

import dataclasses
import enum
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Self, TypeVar

from workbench.draw import Board

from ..lists import NONE
from .handles import Handle, Holder, handle, rules_of

S = TypeVar("S", bound="Square")
Fits = Callable[[Any], object]


class Compass(enum.IntEnum):
    """North is up. A hex has no neighbour due north or south."""

    NORTH = 0
    NORTH_EAST = 1
    EAST = 2
    SOUTH_EAST = 3
    SOUTH = 4
    SOUTH_WEST = 5
    WEST = 6
    NORTH_WEST = 7

    @property
    def opposite(self) -> "Compass":
        return Compass((self + 4) % 8)

    @property
    def down(self) -> int:
        """How many rows down one step leads on a grid of squares: -1, 0 or 1."""
        return _DOWN[self]

    @property
    def right(self) -> int:
        return _RIGHT[self]

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


_DOWN = (-1, -1, 0, 1, 1, 1, 0, -1)
_RIGHT = (0, 1, 1, 1, 0, -1, -1, -1)
_ALL = tuple(Compass)
_SQUARE_SIDES = tuple(way for way in Compass if way % 2 == 0)
_HEX_SIDES = tuple(way for way in Compass if _RIGHT[way])
_SQUARE_AXES, _HEX_AXES = (
    tuple(x for x in ways if x < Compass.SOUTH) for ways in (_ALL, _HEX_SIDES)
)
_ON_BOARD, _ROW, _COLUMN, _COORDINATE = 1 << 8, 9, 29, 2**20 - 1


@dataclasses.dataclass(frozen=True)
class Outline:
    """A grid's size, in numbers or the keys of parameters, and which of its cells are in use."""

    hexes: bool
    rows: int | str
    columns: int | str
    keep: Callable[[Any, int, int], bool] | None
    most: int

    def exits(self, rules: Any, rows: int, columns: int) -> list[int]:
        """For each cell, in one word: a bit for each `Compass` that leads to a square, one for
        whether it is on the board, and its row and its column.
        """

        def has(row: int, column: int) -> bool:
            return 1 <= row <= rows and 1 <= column <= columns and kept[row - 1][column - 1]

        keep, found = self.keep, []
        kept = [
            [keep is None or bool(keep(rules, row + 1, column + 1)) for column in range(columns)]
            for row in range(rows)
        ]
        for row in range(1, rows + 1):
            for column in range(1, columns + 1):
                exits = _ON_BOARD
                for way in _HEX_SIDES if self.hexes else _ALL:
                    down, right = _DOWN[way], _RIGHT[way]
                    right = (right > 0) - row % 2 if self.hexes and down else right
                    exits |= has(row + down, column + right) << way
                found.append(exits * has(row, column) | row << _ROW | column << _COLUMN)
        return found

    def board(self, rules: Any) -> Board:
        rows, columns = sized(self.rows, rules), sized(self.columns, rules)
        whole = Board.hexes([columns] * rows, columns) if self.hexes else Board.grid(rows, columns)
        kept = [
            cell
            for index, cell in whole.cells.items()
            if not self.keep or self.keep(rules, index // columns + 1, index % columns + 1)
        ]
        return Board(kept, ruled=whole.ruled)


def sized(size: int | str, rules: Any) -> int:
    return size if isinstance(size, int) else int(getattr(rules, size))


def square_grid(
    rows: int | str,
    columns: int | str,
    *,
    keep: Callable[[Any, int, int], bool] | None = None,
    most: int = 0,
) -> Any:
    """Declare the board: `board: Grid[Field] = square_grid(6, 7)`.

    A size may be the key of a parameter, and `most` is then the most cells that there can be.
    `keep(rules, row, column)` cuts the board to a shape.
    """
    return _outline(False, rows, columns, keep, most)


def hex_grid(
    rows: int | str,
    columns: int | str,
    *,
    keep: Callable[[Any, int, int], bool] | None = None,
    most: int = 0,
) -> Any:
    """As `square_grid`. Hexes lie in rows, and the even rows sit half a hex to the right."""
    return _outline(True, rows, columns, keep, most)


def _outline(hexes: bool, rows: int | str, columns: int | str, keep: Any, most: int) -> Outline:
    if isinstance(rows, int) and isinstance(columns, int):
        most = rows * columns
    if most < 1:
        raise TypeError("A grid whose size is a parameter needs its largest size, as `most=64`.")
    return Outline(hexes, rows, columns, keep, most)


class Grid(Handle, Generic[S]):
    """A loop goes through its squares row by row. `board[2, 3]` is one of them."""

    __slots__ = ()

    @property
    def rows(self) -> int:
        rows: int = self._state._rows
        return rows

    @property
    def columns(self) -> int:
        columns: int = self._state._columns
        return columns

    @property
    def sides(self) -> tuple[Compass, ...]:
        """The ways to a square's `neighbours`."""
        return _HEX_SIDES if self._state._outline.hexes else _SQUARE_SIDES

    @property
    def directions(self) -> tuple[Compass, ...]:
        """The `sides` and, between squares, the diagonals."""
        return _HEX_SIDES if self._state._outline.hexes else _ALL

    @property
    def drawn(self) -> Board:
        """For a view that starts from the bare cells: `Scene(state.board.drawn)`."""
        board: Board = self._state._outline.board(rules_of(self._state))
        return board

    def has(self, row: int, column: int) -> bool:
        return self.at(row, column) is not None

    def _has_cell(self, cell: int) -> bool:
        state = self._state
        return bool(0 <= cell < state._rows * state._columns and _is_in_use(state, cell))

    def at(self, row: int, column: int) -> S | None:
        """The square there, or None if that is off the board."""
        square: S | None = _at(self._state, row, column)
        return square

    def __getitem__(self, where: tuple[int, int] | int) -> S:
        """By its row and column, or by its `cell`."""
        if isinstance(where, tuple):
            row, column = where
        elif self._has_cell(where):
            return handle(self._state._square_class, self._state, where)  # type: ignore[no-any-return]
        else:
            row, column = where // self.columns + 1, where % self.columns + 1
        if (square := self.at(row, column)) is None:
            raise IndexError(f"Row {row}, column {column} is off the board. They count from 1.")
        return square

    def __iter__(self) -> Iterator[S]:
        state = self._state
        for cell in range(len(state._exits)) if state._outline.keep is None else state._in_use:
            yield handle(state._square_class, state, cell)

    def __len__(self) -> int:
        state = self._state
        return len(state._exits if state._outline.keep is None else state._in_use)

    def row(self, row: int) -> list[S]:
        """From left to right."""
        return [x for column in range(self.columns) if (x := self.at(row, column + 1)) is not None]

    def column(self, column: int) -> list[S]:
        """From top to bottom."""
        return [x for row in range(self.rows) if (x := self.at(row + 1, column)) is not None]

    def areas(self, fits: Fits) -> list[list[S]]:
        """The squares that fit, in groups that are joined by their sides."""
        found: list[list[S]] = []
        for square in self:
            if fits(square) and not any(square in area for area in found):
                found.append(square.area(fits))
        return found


def _is_in_use(state: Any, cell: int) -> bool:
    return state._outline.keep is None or bool(state._exits[cell] & _ON_BOARD)


def cells_in_use(exits: Iterable[int]) -> Iterator[int]:
    return (cell for cell, word in enumerate(exits) if word & _ON_BOARD)


def _at(state: Any, row: int, column: int) -> Any:
    columns = state._columns
    if 1 <= row <= state._rows and 1 <= column <= columns:
        cell = (row - 1) * columns + column - 1
        if _is_in_use(state, cell):
            return handle(state._square_class, state, cell)
    return None


class Square(Holder):
    """Subclass this with a field for all that a square or a hex holds: `owner: Player | None`."""

    __slots__ = ()

    @property
    def cell(self) -> int:
        """Its number in a `Scene`."""
        return self._index

    @property
    def row(self) -> int:
        row: int = self._state._exits[self._index] >> _ROW & _COORDINATE
        return row

    @property
    def column(self) -> int:
        column: int = self._state._exits[self._index] >> _COLUMN & _COORDINATE
        return column

    @property
    def figure(self) -> Any:
        """The one that stands here, or None, in a game with `Figures`."""
        index = self._state._figure_on[self._index]
        return None if index == NONE else handle(self._state._figure_class, self._state, index)

    def __lt__(self, other: Self) -> bool:
        return self._index < other._index

    def step(self, way: Compass) -> Self | None:
        """The next square in a direction, or None at the edge."""
        state = self._state
        exits, down, right = state._exits[self._index], _DOWN[way], _RIGHT[way]
        if state._outline.hexes and down:
            if not right:
                raise ValueError("A hex has no neighbour due north or south.")
            right = (right > 0) - self.row % 2
        if not exits >> way & 1:
            return None
        return handle(type(self), state, self._index + down * state._columns + right)

    @property
    def neighbours(self) -> list[Self]:
        """Those that share a side with it."""
        return [x for way in self._state.board.sides if (x := self.step(way)) is not None]

    @property
    def around(self) -> list[Self]:
        """Those that share a side or a corner with it."""
        return [x for way in self._state.board.directions if (x := self.step(way)) is not None]

    def ray(self, way: Compass, fits: Fits | None = None) -> Iterator[Self]:
        """The squares beyond it in a straight line, up to the edge or one that does not fit."""
        state, square = self._state, self
        stride = _DOWN[way] * state._columns + _RIGHT[way]
        while True:
            if state._outline.hexes:
                if (beyond := square.step(way)) is None:
                    return
                square = beyond
            elif state._exits[square._index] >> way & 1:
                square = handle(type(self), state, square._index + stride)
            else:
                return
            if fits is not None and not fits(square):
                return
            yield square

    def block(self, way: Compass, size: int) -> Iterator[Self]:
        """A block of squares so wide, with itself in one corner, that reaches towards `way`."""
        state, down, right = self._state, _DOWN[way], _RIGHT[way]
        if state._outline.hexes or not (down and right):
            raise ValueError("A block reaches north-east, south-east and so on, among squares.")
        rows = min(size, state._rows + 1 - self.row if down > 0 else self.row)
        columns = min(size, state._columns + 1 - self.column if right > 0 else self.column)
        for row in range(rows):
            cell = self._index + row * down * state._columns
            for _ in range(columns):
                if _is_in_use(state, cell):
                    yield handle(type(self), state, cell)
                cell += right

    def line(self, way: Compass, fits: Fits | None = None) -> list[Self]:
        """Itself, and its `ray` both ways, in order towards `way`."""
        return [*reversed(list(self.ray(way.opposite, fits))), self, *self.ray(way, fits)]

    def longest_line(self, fits: Fits) -> int:
        """The length of its longest `line`, diagonals included."""
        return 1 + max(
            sum(1 for _ in self.ray(way, fits)) + sum(1 for _ in self.ray(way.opposite, fits))
            for way in (_HEX_AXES if self._state._outline.hexes else _SQUARE_AXES)
        )

    def distance_to(self, other: Self) -> int:
        """In steps from side to side, whatever lies between."""
        down, right = other.row - self.row, other.column - self.column
        if not self._state._outline.hexes:
            return abs(down) + abs(right)
        half_steps = 2 * right + self.row % 2 - other.row % 2
        return abs(down) + max(0, abs(half_steps) - abs(down)) // 2

    def lines_to(self, other: Self) -> tuple[list[Self], list[Self]]:
        """The squares that a ruler between two centres crosses, row by row, for lines of sight.

        The two lists differ only where it runs along edges: each has the hexes of one side.
        Touching a corner is not crossing.
        """
        hexes = self._state._outline.hexes
        one_side: list[Self] = []
        other_side: list[Self] = []
        # In half squares across, and in halves (thirds, for hexes) of a row down, all corners lie
        # at whole numbers.
        tall, shift = (3, 1) if hexes else (2, 0)
        row, column, last_row, last_column = self.row, self.column, other.row, other.column
        start = 2 * column - shift * (row % 2)
        across, down = 2 * last_column - shift * (last_row % 2) - start, tall * (last_row - row)
        touching = abs(across) + max(abs(across) * shift, abs(down))
        along_edges = hexes and abs(across) in (0, abs(down))
        squash = 3 if hexes else 1
        for y in range(min(row, last_row), max(row, last_row) + 1):
            for x in range(min(column, last_column) - shift, max(column, last_column) + shift + 1):
                right, below = 2 * x - shift * (y % 2) - start, tall * (y - row)
                aside, ahead = across * below - down * right, squash * across * right + down * below
                met = abs(aside) < touching or (along_edges and abs(aside) == touching)
                between = met and 0 < ahead < squash * across**2 + down**2
                if between and (square := _at(self._state, y, x)) is not None:
                    if aside != -touching:
                        one_side.append(square)
                    if aside != touching:
                        other_side.append(square)
        return one_side, other_side

    def within(self, steps: int, fits: Fits | None = None) -> list[Self]:
        """Itself and all that so many steps reach over squares that fit, nearest first."""
        reached, begun = [self], 0
        seen = [False] * (self._state._rows * self._state._columns)
        seen[self._index] = True
        for _ in range(steps):
            if begun == (ended := len(reached)):
                break
            for place in range(begun, ended):
                for beside in reached[place].neighbours:
                    if not seen[beside._index] and (fits is None or fits(beside)):
                        seen[beside._index] = True
                        reached.append(beside)
            begun = ended
        return reached

    def area(self, fits: Fits) -> list[Self]:
        """Itself and all the squares that fit and are joined to it."""
        return self.within(self._state._rows * self._state._columns, fits)

    def __str__(self) -> str:
        """As the board's own cells are named."""
        if self._state._outline.hexes:
            return f"{self.row:02}-{self.column:02}"
        return f"({self.row}, {self.column})"

    def __repr__(self) -> str:
        return f"<{self}>"
