"""Lists and tuples: their methods, slices, joining, comparing and sorting.

What changes a list in place serves a pile as well.
"""

import operator
from typing import Any

from .basics import place_in, same_item
from .primitives import Refused, apart, append, as_tuple, filled, is_fraction, listed

_SHORT_RUN = 16
"""Up to this length, insertion is quicker than merging. It is a power of two."""


def list_(items: Any = (), /) -> Any:
    return listed(items)


def tuple_(items: Any = (), /) -> Any:
    return as_tuple(list(items))


@apart
def sorted_(items: Any, /, *, key: Any = None, reverse: bool = False) -> Any:
    ordered = list(items)
    ordered.sort(key=key, reverse=reverse)
    return ordered


def joined(first: Any, second: Any) -> Any:
    made = list(first)
    for item in second:
        append(made, item)
    return made


def repeated(items: Any, times: Any) -> Any:
    if len(items) == 1:
        return filled(items[0], times)
    return [item for _ in range(times) for item in items]


def repeat_in_place(items: Any, times: Any) -> None:
    items[:] = items * times


@apart
def equal(first: Any, second: Any) -> bool:
    if len(first) != len(second):
        return False
    return all(same_item(one, other) for one, other in zip(first, second))


@apart
def in_order(first: Any, second: Any, test: Any) -> Any:
    for one, other in zip(first, second):
        if not same_item(one, other):
            return test(one, other)
    return test(len(first), len(second))


def indices(part: Any, size: int, /) -> tuple[int, int, int]:
    step = 1 if part.step is None else operator.index(part.step)
    if step == 0 or size < 0:
        raise ValueError
    low, high = (0, size) if step > 0 else (-1, size - 1)
    start = _end(part.start, size, low, high, low if step > 0 else high)
    return start, _end(part.stop, size, low, high, high if step > 0 else low), step


def _end(given: Any, size: int, low: int, high: int, default: int) -> int:
    if given is None:
        return default
    place = operator.index(given)
    return max(low, place + size) if place < 0 else min(high, place)


def sliced(items: Any, part: Any) -> Any:
    return [items[place] for place in range(*indices(part, len(items)))]


def sliced_range(numbers: Any, part: Any) -> range:
    start, stop, step = indices(part, len(numbers))
    first, stride = numbers.start, numbers.step
    return range(first + start * stride, first + stop * stride, step * stride)


@apart
def overwrite(items: Any, part: Any, values: Any) -> None:
    """An assignment to a slice that keeps the length."""
    new = list(values)
    for place, item in zip(range(*indices(part, len(items))), new, strict=True):
        items[place] = item


@apart
def assign_slice(items: Any, part: Any, values: Any) -> None:
    new = list(values)
    start, stop, step = indices(part, len(items))
    if step != 1:
        overwrite(items, part, new)
        return
    tail = items[max(start, stop) :]
    items._length = start
    items.extend(new)
    items.extend(tail)


def delete(items: Any, index: Any) -> None:
    if not isinstance(index, slice):
        items.pop(index)
        return
    gone, kept = range(*indices(index, len(items))), 0
    for place in range(len(items)):
        if place not in gone:
            items[kept] = items[place]
            kept += 1
    items._length = kept


@apart
def _sort(items: Any, less: Any) -> None:
    """Stable, and with no test but `less`: short runs by insertion, which are then merged."""
    size, width = len(items), _SHORT_RUN
    for place in range(size):
        item, gap = items[place], place
        while gap & _SHORT_RUN - 1 and less(item, items[gap - 1]):
            items[gap] = items[gap - 1]
            gap -= 1
        items[gap] = item
    while width < size:
        runs, left, middle, right, end = list(items), 0, 0, 0, 0
        for place in range(size):
            if place == end:
                left, middle, right, end = place, place + width, place + width, place + 2 * width
            if left == middle or (right < end and right < size and less(runs[right], runs[left])):
                items[place], right = runs[right], right + 1
            else:
                items[place], left = runs[left], left + 1
        width *= 2


def _less(one: Any, other: Any) -> bool:
    # Where there is no order, the result would depend on the way of sorting.
    if is_fraction(one) or is_fraction(other):
        same_item(one, one)
        same_item(other, other)
    if isinstance(one, set | frozenset):
        raise Refused("sets have no order to be sorted in. Use a `key`, such as `sorted` or `len`")
    return bool(one < other)


class List:
    """The methods of a list. Tuples share the first two."""

    def index(self: Any, value: Any, start: Any = None, stop: Any = None, /) -> int:
        if start is None:
            return place_in(self, value)
        first, _, _ = indices(slice(start, stop), len(self))
        return first + place_in(self[start:stop], value)

    def count(self: Any, value: Any, /) -> int:
        return sum(same_item(item, value) for item in self)

    append = append

    def extend(self: Any, items: Any, /) -> None:
        if items is self:
            for place in range(len(self)):
                append(self, self[place])
        else:
            for item in items:
                append(self, item)

    def insert(self: Any, place: Any, item: Any, /) -> None:
        start = _end(operator.index(place), len(self), 0, len(self), 0)
        append(self, item)
        for later in range(len(self) - 1, start, -1):
            self[later] = self[later - 1]
        self[start] = item

    def pop(self: Any, place: Any = -1, /) -> Any:
        place, size = operator.index(place), len(self)
        item = self[place]
        for later in range(place + 1 + size * (place < 0), size):
            self[later - 1] = self[later]
        self._length = size - 1
        return item

    def remove(self: Any, item: Any, /) -> None:
        self.pop(place_in(self, item))

    def clear(self: Any) -> None:
        self._length = 0

    def copy(self: Any) -> Any:
        return list(self)

    def sort(self: Any, *, key: Any = None, reverse: bool = False) -> None:
        if key is None:
            _sort_by(self, _less, reverse)
            return
        # As in Python, the list looks empty to the key.
        items = list(self)
        self._length = 0
        ranked = [(key(item), item) for item in items]
        if len(self) > 0:
            raise ValueError
        _sort_by(ranked, lambda one, other: _less(one[0], other[0]), reverse)
        for _, item in ranked:
            append(self, item)

    def reverse(self: Any) -> None:
        last = len(self) - 1
        for place in range(len(self) // 2):
            self[place], self[last - place] = self[last - place], self[place]


def _sort_by(items: Any, less: Any, reverse: bool) -> None:
    _sort(items, lambda one, other: less(*((other, one) if reverse else (one, other))))
