"""Pieces that differ from one another, such as a wargame's units. A square holds one at most."""

import dataclasses
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from ..lists import NONE
from .grids import Square
from .handles import Handle, Holder, handle

F = TypeVar("F", bound="Figure")


@dataclasses.dataclass(frozen=True)
class Muster:
    most: int


def figures(most: int) -> Any:
    """Declare the figures, with the most that one game may `add`, removed ones included."""
    return Muster(most)


class Figure(Holder):
    """Subclass this with a field for all that goes with one piece when it moves: `wounds: int`."""

    __slots__ = ()

    @property
    def _cell(self) -> int:
        return int(self._state._figure_cells[self._index])

    @property
    def square(self) -> Any:
        """Where it stands, or where it last stood."""
        return handle(self._state._square_class, self._state, self._cell)

    @property
    def on_board(self) -> bool:
        return bool(self._state._figure_on[self._cell] == self._index)

    def move_to(self, square: Square) -> None:
        """A figure that was removed comes back as the newest."""
        state = self._state
        if state._figure_on[square._index] not in (NONE, self._index):
            raise ValueError("A square holds one figure. Move or remove the one that is there.")
        if self.on_board:
            state._figure_on[self._cell] = NONE
        else:
            state._figures.add(self._index)
        state._figure_cells[self._index] = square._index
        state._figure_on[square._index] = self._index

    def remove(self) -> None:
        """Take it off the board. Its fields can still be read."""
        if self.on_board:
            self._state._figure_on[self._cell] = NONE
            self._state._figures.remove(self._index)

    def __str__(self) -> str:
        return f"{type(self).__name__} on {self.square}"

    def __repr__(self) -> str:
        return f"<{self}>"


class Figures(Handle, Generic[F]):
    """Those on the board, oldest first. A loop over them may add or remove some."""

    __slots__ = ()

    def __len__(self) -> int:
        return len(self._state._figures)

    def __iter__(self) -> Iterator[F]:
        for index in list(self._state._figures):
            yield handle(self._state._figure_class, self._state, index)

    def add(self, square: Square) -> F:
        """Put a new one on a square, with its fields at their starting values."""
        state = self._state
        if len(state._figure_cells) == state._most_figures:
            raise OverflowError("This game has added more figures than `figures(most=...)` allows.")
        figure: F = handle(state._figure_class, state, len(state._figure_cells))
        state._figure_cells.add(square._index)
        figure.move_to(square)
        return figure
