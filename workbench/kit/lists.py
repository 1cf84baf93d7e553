"""The lists that a state holds. They refuse whatever would differ once compiled."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, Self, SupportsIndex, overload

if TYPE_CHECKING:
    from .dice import Dice

NONE = -1
"""No card, no square, no player."""
_item, _set_item = list[Any].__getitem__, list[Any].__setitem__


def whole(value: Any) -> int:
    """The value as a field can store it."""
    if type(value) is int and value.bit_length() < 64:
        return value
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"A state holds whole numbers, and {value!r} is not one.") from None
    if not -(2**63) <= number < 2**63:
        raise OverflowError(f"{number} is too large for a state to hold.")
    return int(number)


class Fixed(list[Any]):
    """A list of fixed length. A slice of it is a plain list."""

    __slots__ = ("_check",)

    def __init__(self, items: Iterable[Any], check: Callable[[Any], Any]) -> None:
        super().__init__(items)
        self._check = check

    def __getitem__(self, index: Any) -> Any:
        if (type(index) is not int or index < 0) and not isinstance(index, slice):
            index = self._place(index)
        return _item(self, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        if type(index) is int and index >= 0 and type(value) is int:
            _set_item(self, index, self._check(value))
        elif isinstance(index, slice):
            items = list(self)
            items[index] = [self._check(item) for item in value]
            self._require_room(len(items))
            list.__setitem__(self, slice(None), items)
        elif not (isinstance(value, Pile) and value is self[index]):
            list.__setitem__(self, self._place(index), self._check(value))

    def _place(self, index: SupportsIndex) -> int:
        """NONE is -1, so to count from the end would turn "no player" into the last player."""
        if (place := operator.index(index)) < 0:
            raise IndexError(
                f"Index {place} is negative, and may be NONE. An array does not count from its "
                "end: write `items[len(items) - 1]`."
            )
        return place

    def _require_room(self, length: int) -> None:
        if length != len(self):
            self._refuse()

    def __reduce__(self) -> tuple[Any, ...]:
        return Fixed, (list(self), self._check)

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("A list in a state is changed item by item. Only a Pile changes length.")

    append = extend = insert = pop = remove = clear = sort = reverse = _refuse
    __delitem__ = __iadd__ = __imul__ = _refuse

    def count(self, value: Any) -> int:
        return sum(1 for item in self if item == value)

    def index(self, value: Any, start: Any = None, stop: Any = None) -> int:
        for place in range(len(self)) if start is None else range(len(self))[start:stop]:
            if self[place] == value:
                return place
        raise ValueError(f"{value!r} is not in the list.")


class Pile(Fixed):
    """Up to `capacity` whole numbers: a deck, a hand, a set of squares. The top is the end.

    It has the methods of a list. A slice or a copy of it, or a sum with it, is a plain list.
    """

    __slots__ = ("capacity",)

    def __init__(self, capacity: int, items: Iterable[int] = ()) -> None:
        super().__init__(items, whole)
        self.capacity = capacity

    def __reduce__(self) -> tuple[Any, ...]:
        return Pile, (self.capacity, list(self))

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: SupportsIndex) -> int: ...
        @overload
        def __getitem__(self, index: slice) -> list[int]: ...
        def __getitem__(self, index: Any) -> Any: ...
    else:
        __getitem__ = list.__getitem__

    def __delitem__(self, index: Any) -> None:  # type: ignore[override]
        list.__delitem__(self, index)

    def __iadd__(self, items: Iterable[Any]) -> Self:  # type: ignore[override,misc]
        self.extend(items)
        return self

    def _place(self, index: SupportsIndex) -> int:
        return operator.index(index)

    def _require_room(self, length: int) -> None:
        if length > self.capacity:
            raise OverflowError(f"This pile is full: it was declared to hold {self.capacity}.")

    @property
    def _length(self) -> int:
        return len(self)

    @_length.setter
    def _length(self, length: int) -> None:
        list.__delitem__(self, slice(length, None))
        list.extend(self, [0] * (length - len(self)))

    @property
    def top(self) -> int:
        return self[len(self) - 1]

    def add(self, item: int) -> None:
        """Put an item on top."""
        length = len(self)
        self._require_room(length + 1)
        self._length = length + 1
        self[length] = item

    def append(self, item: int, /) -> None:  # type: ignore[override]
        self.add(item)

    def extend(self, items: Iterable[int], /) -> None:  # type: ignore[override]
        if items is self:
            for place in range(len(self)):
                self.add(self[place])
        else:
            for item in items:
                self.add(item)

    def insert(self, place: SupportsIndex, item: int, /) -> None:  # type: ignore[override]
        self[place:place] = (item,)

    def add_if(self, item: int, wanted: bool) -> None:
        """`add` if `wanted`, without a branch to mispredict. It needs room either way."""
        self.add(item)
        self._length = len(self) - 1 + bool(wanted)

    def draw(self) -> int:
        """Take the top item."""
        if len(self) == 0:
            raise IndexError("Cannot draw from an empty pile.")
        item = self.top
        self._length = len(self) - 1
        return item

    def take(self, place: int) -> int:
        """Take the item at a place, keeping the order of the rest."""
        if (place := operator.index(place)) < 0:
            raise IndexError(
                f"Place {place} is negative, and may be NONE. `pop` counts from the top."
            )
        item = self[place]
        for later in range(place + 1, len(self)):
            self[later - 1] = self[later]
        self._length = len(self) - 1
        return item

    def pop(self, place: SupportsIndex = -1, /) -> int:  # type: ignore[override]
        place = operator.index(place)
        return self.take(place + len(self) if -len(self) <= place < 0 else place)

    def remove(self, item: int) -> None:  # type: ignore[override]
        """Take out one copy of an item."""
        self.take(self.index(item))

    def clear(self) -> None:  # type: ignore[override]
        self._length = 0

    def move_all_to(self, other: Pile) -> None:
        for item in self:
            other.add(item)
        self.clear()

    def shuffle(self, dice: Dice) -> None:
        dice.shuffle(self)

    def reverse(self) -> None:  # type: ignore[override]
        for place in range(len(self) // 2):
            self[place], self[-1 - place] = self[-1 - place], self[place]

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:  # type: ignore[override]
        """Smallest first."""
        if key is not None or reverse:
            self[:] = sorted(self, key=key, reverse=reverse)
            return
        for place in range(1, len(self)):
            item, gap = self[place], place
            while gap > 0 and self[gap - 1] > item:
                self[gap] = self[gap - 1]
                gap -= 1
            self[gap] = item


def scratch(length: int) -> list[int]:
    """A list of zeros to work in. With a constant `length` it is faster than a plain list."""
    return Fixed([0] * length, whole)


def scratch_pile(capacity: int) -> Pile:
    """An empty pile to work in. `capacity` is a constant."""
    return Pile(capacity)
