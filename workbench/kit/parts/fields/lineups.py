"""A field that lists players, such as a turn order."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from ...lists import Pile
from ..handles import Handle
from ..players import Player

MOST_IN_A_LINEUP = 64
"""Unless it is declared with a `pile`. A player may be listed several times."""


class Lineup(Handle):
    """It reads as a list, and a loop over it may change it. Each field has its own subclass."""

    __slots__ = ()
    _name: ClassVar[str]
    _field: ClassVar[str]

    @property
    def _seats(self) -> Pile:
        seats: Pile = getattr(self._state, self._field)[self._index]
        return seats

    def _seat_of(self, player: Any) -> int:
        if not isinstance(player, Player):
            raise TypeError(f"{self._name} lists players, and {player!r} is not one.")
        return player._index

    def _become(self, players: Iterable[Any]) -> None:
        self._seats[:] = [self._seat_of(player) for player in players]

    def _from_start(self, place: int) -> int:
        return place + len(self) if -len(self) <= place < 0 else place

    def __len__(self) -> int:
        return len(self._seats)

    def __iter__(self) -> Iterator[Any]:
        for seat in list(self._seats):
            yield self._state._seat(seat)

    def __reversed__(self) -> Any:
        return reversed(self.copy())

    def __getitem__(self, place: int | slice) -> Any:
        return self.copy()[place if isinstance(place, slice) else self._from_start(place)]

    def __setitem__(self, place: int, player: Player) -> None:
        self._seats[self._from_start(place)] = self._seat_of(player)

    def __contains__(self, player: object) -> bool:
        return player in self.copy()

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Any]) -> list[Any]:
        return [*other, *self]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Lineup):
            return self.copy() == other.copy()
        return self.copy() == other

    def copy(self) -> list[Any]:
        return list(self)

    def index(self, player: Player) -> int:
        return list(self).index(player)

    def count(self, player: Player) -> int:
        return list(self).count(player)

    def append(self, player: Player) -> None:
        self._seats.append(self._seat_of(player))

    def extend(self, players: Iterable[Player]) -> None:
        self._become([*self, *players])

    def insert(self, place: int, player: Player) -> None:
        self._seats.insert(place, self._seat_of(player))

    def remove(self, player: Player) -> None:
        self._seats.pop(self.index(player))

    def pop(self, place: int = -1) -> Any:
        return self._state._seat(self._seats.pop(place))

    def clear(self) -> None:
        self._seats.clear()

    def reverse(self) -> None:
        self._seats.reverse()

    def sort(self, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
        self._become(sorted(self, key=key, reverse=reverse))

    def __repr__(self) -> str:
        return repr(self.copy())
