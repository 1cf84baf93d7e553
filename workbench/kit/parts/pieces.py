"""Each player's pieces of one kind on a square."""

import dataclasses
from typing import Any, ClassVar, Self

from ..lists import NONE
from .grids import sized
from .handles import Handle, rules_of
from .players import Player


@dataclasses.dataclass(frozen=True)
class Stock:
    each: int | str = NONE


def pieces(each: int | str) -> Any:
    """Limit each player's supply, to a number or a parameter: `huts: Pieces = pieces(each=8)`."""
    return Stock(each)


class Pieces(Handle):
    """`square.huts[me] += 1` puts one there. No count falls below 0, or outruns a supply."""

    __slots__ = ()
    _field: ClassVar[str]
    _stock: ClassVar[Stock]

    @property
    def _counts(self) -> list[int]:
        counts: list[int] = getattr(self._state, self._field)[self._index]
        return counts

    def __getitem__(self, player: Player) -> int:
        return self._counts[player._index]

    def __setitem__(self, player: Player, count: int) -> None:
        if count < 0:
            raise ValueError(f"A player cannot have {count} pieces on a square.")
        if self._stock.each != NONE and count - self[player] > self.in_supply(player):
            raise ValueError(f"The player has only {self.in_supply(player)} more of these pieces.")
        self._counts[player._index] = count

    def __bool__(self) -> bool:
        return self.total > 0

    @property
    def total(self) -> int:
        return sum(self._counts)

    @property
    def owners(self) -> list[Any]:
        """The players who have any here, in turn order."""
        return [player for player in self._state.seats if self[player]]

    @property
    def leader(self) -> Any:
        """The player with more here than anyone else, or None."""
        most = max(self._counts)
        if most == 0 or self._counts.count(most) > 1:
            return None
        return self._state._seat(self._counts.index(most))

    def on_board(self, player: Player) -> int:
        """How many of this kind the player has on all squares together."""
        return sum(counts[player._index] for counts in getattr(self._state, self._field))

    def in_supply(self, player: Player) -> int:
        if self._stock.each == NONE:
            raise TypeError("These pieces have no limit. Declare one with `= pieces(each=8)`.")
        return sized(self._stock.each, rules_of(self._state)) - self.on_board(player)

    def move(self, player: Player, to: Self, count: int = 1) -> None:
        self[player] -= count
        to[player] += count

    def __repr__(self) -> str:
        return f"<Pieces {list(self._counts)[: self._state.players]}>"
