"""Python's built-ins, written in the Python that compiles. They are inlined where they are used."""

import math
import sys
from collections.abc import Iterator
from typing import Any

NO_DEFAULT: Any = object()
_COMPENSATES = sys.version_info >= (3, 12)


def sum_(items: Any, start: Any = 0) -> Any:
    total, lost = start, 0
    for item in items:
        if _COMPENSATES and isinstance(item, float):
            # Neumaier's correction, as Python's own `sum` makes it.
            big, small = (total, item) if abs(total) >= abs(item) else (item, total)
            lost += big - (total + item) + small
        total += item
    return total + lost


def any_(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def next_(items: Any, default: Any = NO_DEFAULT) -> Any:
    for item in items:
        return item
    if default is NO_DEFAULT:
        raise StopIteration
    return default


def max_(items: Any, key: Any = None, default: Any = NO_DEFAULT) -> Any:
    return extreme(items, key, default, lambda one, other: one > other)


def min_(items: Any, key: Any = None, default: Any = NO_DEFAULT) -> Any:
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


def enumerate_(items: Any, start: int = 0) -> Iterator[Any]:
    for item in items:
        yield start, item
        start += 1


def reversed_(items: Any) -> Iterator[Any]:
    size = len(items)
    for place in range(size):
        yield items[size - 1 - place]


def zip_(first: Any, second: Any, third: Any = None, strict: bool = False) -> Iterator[Any]:
    size = min(len(first), len(second), len(first if third is None else third))
    if strict and size != max(len(first), len(second), len(first if third is None else third)):
        raise ValueError
    for place in range(size):
        if third is None:
            yield first[place], second[place]
        else:
            yield first[place], second[place], third[place]


def product(first: Any, second: Any) -> Iterator[Any]:
    others = list(second)
    for one in first:
        for other in others:
            yield one, other


def pow_(base: Any, exponent: Any) -> Any:
    return base**exponent


def list_(items: Any = ()) -> Any:
    return [item for item in items]  # noqa: C416


def sorted_(items: Any, reverse: bool = False) -> Any:
    ordered = list(items)
    ordered.sort()
    if reverse:
        ordered.reverse()
    return ordered


def divmod_(number: Any, divisor: Any) -> Any:
    return number // divisor, number % divisor


def abs_(number: Any) -> Any:
    return -number if number < 0 else +number


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ValueError
    result = 1
    for _ in range(exponent):
        result *= base
    return result


def float_remainder(number: float, divisor: float) -> float:
    left = math.fmod(number, divisor)
    return left + divisor if left and (left < 0) != (divisor < 0) else left


def float_quotient(number: float, divisor: float) -> float:
    return float(round((number - float_remainder(number, divisor)) / divisor))


def range_length(start: int, stop: int, step: int) -> int:
    return max(0, (stop - start + step - (1 if step > 0 else -1)) // step)


def in_range(start: int, stop: int, step: int, value: int) -> bool:
    inside = start <= value < stop if step > 0 else stop < value <= start
    return inside and (value - start) % step == 0


def contains(items: Any, value: Any) -> bool:
    return any(item == value for item in items)


def place_in(items: Any, value: Any) -> int:
    return next(place for place, item in enumerate(items) if item == value)


def member_of(members: Any, value: Any) -> Any:
    if value not in members:
        raise ValueError
    return value


def lookup(table: Any, key: Any, default: Any = None) -> Any:
    return table[key] if key in table else default  # noqa: SIM401


def repeat_into(made: Any, items: Any, times: int) -> None:
    for _ in range(times):
        made.extend(items)


class Sequence:
    """The methods of tuples and lists that a `Pile` lacks, or that a tuple shares with it."""

    def index(self: Any, value: Any) -> int:
        return place_in(self, value)

    def count(self: Any, value: Any) -> int:
        return sum(item == value for item in self)

    def append(self: Any, item: Any) -> None:
        self.add(item)

    def extend(self: Any, items: Any) -> None:
        for item in items:
            self.add(item)

    def pop(self: Any, place: int = -1) -> Any:
        return self.take(place + len(self) if place < 0 else place)

    def copy(self: Any) -> Any:
        return list(self)

    def reverse(self: Any) -> None:
        last = len(self) - 1
        for place in range(len(self) // 2):
            self[place], self[last - place] = self[last - place], self[place]
