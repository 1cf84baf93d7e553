"""Python's built-ins, written in the Python that compiles. They are inlined where they are used.

`raise Unsure(cause)` marks where Python itself might have gone on.
"""

import math
import sys
from collections.abc import Iterator
from typing import Any

from workbench.kit import Pile

NO_DEFAULT: Any = object()
_COMPENSATES = sys.version_info >= (3, 12)
_COMPENSATES_WHOLE_NUMBERS = sys.version_info >= (3, 14)


class Unsure(Exception):
    """Never really raised, as this module is only ever compiled."""


def sum_(items: Any, /, start: Any = 0) -> Any:
    total, lost, fractional = start, 0, _COMPENSATES and isinstance(start, float)
    for item in items:
        if _COMPENSATES and (
            isinstance(item, float) or (_COMPENSATES_WHOLE_NUMBERS and isinstance(start, float))
        ):
            if fractional:
                # Neumaier's correction, as Python's own `sum` makes it.
                big, small = (total, item) if abs(total) >= abs(item) else (item, total)
                lost += big - (total + item) + small
            fractional = True
        total += item
    return total + lost if _COMPENSATES and lost - lost == 0 else total


def any_(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def next_(items: Any, default: Any = NO_DEFAULT, /) -> Any:
    for item in items:
        return item
    if default is NO_DEFAULT:
        raise StopIteration
    return default


def max_(items: Any, /, *, key: Any = None, default: Any = NO_DEFAULT) -> Any:
    return extreme(items, key, default, lambda one, other: one > other)


def min_(items: Any, /, *, key: Any = None, default: Any = NO_DEFAULT) -> Any:
    return extreme(items, key, default, lambda one, other: one < other)


def extreme(items: Any, key: Any, default: Any, beats: Any) -> Any:
    best_rank: Any
    found = False
    for item in items:
        rank = item if key is None else key(item)
        if not found or beats(rank, best_rank):  # noqa: F821
            found, best, best_rank = True, item, rank
    if default is NO_DEFAULT or found:
        return best
    return default


def enumerate_(iterable: Any, start: int = 0) -> Iterator[Any]:
    place = start | 0
    for item in iterable:
        yield place, item
        place += 1


def reversed_(items: Any, size: int) -> Iterator[Any]:
    for place in range(size):
        if size - 1 - place >= len(items):
            return
        yield items[size - 1 - place]


def zip_(first: Any, second: Any, *, strict: bool = False) -> Iterator[Any]:
    place = 0
    for one in first:
        if place >= len(second):
            assert not strict
            return
        yield one, second[place]
        place += 1
    assert not strict or place >= len(second)


def zip_3(first: Any, second: Any, third: Any, *, strict: bool = False) -> Iterator[Any]:
    for (one, two), three in zip(zip(first, second, strict=strict), third, strict=strict):
        yield one, two, three


def zip_second(first: Any, second: Any, *, strict: bool = False) -> Iterator[Any]:
    """Python takes an item of the first before it runs the second, which is a generator, on."""
    if len(first) == 0 and not strict:
        return
    ended = len(first) == 0
    if not ended:
        one = first[0]
    for place, other in enumerate(second, 1):
        assert not ended
        yield one, other
        ended = place >= len(first)
        if not ended:
            one = first[place]
        elif not strict:
            return
    assert ended or not strict


def product(first: Any, second: Any) -> Iterator[Any]:
    for one in first:
        for other in second:
            yield one, other


def pow_(base: Any, exp: Any) -> Any:
    return base**exp


def list_(items: Any = (), /) -> Any:
    return [item for item in items]  # noqa: C416


def sorted_(items: Any, /, *, reverse: bool = False) -> Any:
    ordered = list(items)
    ordered.sort()
    if reverse:
        ordered.reverse()
    return ordered


def divmod_(number: Any, divisor: Any, /) -> Any:
    return number // divisor, number % divisor


def abs_(number: Any, /) -> Any:
    return -number if number < 0 else +number


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise Unsure("a whole number is raised to a negative power")
    result = 1
    for _ in range(exponent):
        result *= base
    return result


def float_remainder(number: float, divisor: float) -> float:
    left = math.fmod(number, divisor)
    return left + divisor if left and (left < 0) != (divisor < 0) else left


def float_quotient(number: float, divisor: float) -> float:
    left = math.fmod(number, divisor)
    quotient = (number - left) / divisor - (left != 0 and (left < 0) != (divisor < 0))
    floor = math.floor(quotient)
    return float(floor + (quotient - floor > 0.5))


def range_length(start: int, stop: int, step: int) -> int:
    return max(0, (stop - start + step - (1 if step > 0 else -1)) // step)


def in_range(start: int, stop: int, step: int, value: int) -> bool:
    inside = start <= value < stop if step > 0 else stop < value <= start
    return inside and (value - start) % step == 0


def same_item(item: Any, value: Any) -> Any:
    if item != item:
        raise Unsure("a list that holds a NaN is searched, compared or sorted")
    return item == value


def contains(items: Any, value: Any) -> bool:
    return any(same_item(item, value) for item in items)


def place_in(items: Any, value: Any, /) -> int:
    for place, item in enumerate(items):
        if same_item(item, value):
            return place
    raise Unsure("a key is missing from a table")


def member_of(members: Any, value: Any) -> Any:
    if value not in members:
        raise ValueError
    return value


def lookup(table: Any, key: Any, default: Any = None, /) -> Any:
    return table[key] if key in table else default  # noqa: SIM401


def itself(value: Any, /) -> Any:
    return value


def repeat_into(made: Any, items: Any, times: int) -> None:
    for _ in range(times):
        made.extend(items)


class List:
    """The methods of a list. Tuples share the first two."""

    index = place_in

    def count(self: Any, value: Any, /) -> int:
        return sum(same_item(item, value) for item in self)

    def append(self: Any, item: Any, /) -> None:
        length = len(self)
        if length >= self.capacity:
            raise Unsure("a list outgrows its room, which is 4,096 items at most")
        self._length = length + 1
        self[length] = item

    def extend(self: Any, items: Any, /) -> None:
        for item in items:
            self.append(item)

    def pop(self: Any, place: int = -1, /) -> Any:
        return Pile.take(self, place + len(self) if place < 0 else place)

    def remove(self: Any, item: Any, /) -> None:
        self.pop(self.index(item))

    def clear(self: Any) -> None:
        self._length = 0

    def copy(self: Any) -> Any:
        return list(self)

    def sort(self: Any) -> None:
        for item in self:
            same_item(item, item)
        Pile.sort(self)

    def reverse(self: Any) -> None:
        last = len(self) - 1
        for place in range(len(self) // 2):
            self[place], self[last - place] = self[last - place], self[place]
