"""The built-ins that give a number, a truth or one item."""

import math
import sys
from typing import Any

from .primitives import NO_DEFAULT, Unsure, is_fraction

_COMPENSATES = sys.version_info >= (3, 12)
_COMPENSATES_WHOLE_NUMBERS = sys.version_info >= (3, 14)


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
        total = total + item
    return total + lost if _COMPENSATES and is_fraction(total) and lost - lost == 0 else total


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


def max_of_several(items: Any, /, *, key: Any = None) -> Any:
    return max(_several(items), key=key)


def min_of_several(items: Any, /, *, key: Any = None) -> Any:
    return min(_several(items), key=key)


def _several(items: Any) -> Any:
    if len(items) == 1:
        raise Unsure("`*` gives `min` or `max` only one argument")
    return items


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


def partial(function: Any, /, *first: Any) -> Any:
    return lambda *rest: function(*first, *rest)


def reduce(function: Any, items: Any, initial: Any = NO_DEFAULT, /) -> Any:
    begun = initial is not NO_DEFAULT
    if initial is not NO_DEFAULT:
        total = initial
    for item in items:
        total, begun = function(total, item) if begun else item, True
    return total


def prod(items: Any, /, *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def gcd(one: int, other: int, /) -> int:
    one, other = one | 0, other | 0
    while other:
        one, other = other, one % other
    return abs(one)


def pow_(base: Any, exp: Any) -> Any:
    return base**exp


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
    if is_fraction(item) and item != item:
        raise Unsure("a list that holds a NaN is searched, compared or sorted")
    return bool(item == value)


def contains(items: Any, value: Any) -> bool:
    for item in items:  # noqa: SIM110
        if same_item(item, value):
            return True
    return False


def place_in(items: Any, value: Any, /) -> int:
    for place, item in enumerate(items):
        if same_item(item, value):
            return place
    raise KeyError


def value_in(table: Any, values: Any, key: Any) -> Any:
    return values[place_in(table, key)]


def count_in(table: Any, values: Any, key: Any) -> Any:
    return value_in(table, values, key) if key in table else 0


def member_of(members: Any, value: Any) -> Any:
    if value not in members:
        raise ValueError
    return value


def lookup(table: Any, key: Any, default: Any = None, /) -> Any:
    return table[key] if key in table else default  # noqa: SIM401


def itself(value: Any, /) -> Any:
    return value
