"""`collections.deque`, and `heapq` with the very steps of CPython's, which decide ties."""

import collections
import dataclasses
import operator
from collections.abc import Iterator
from typing import Any, ClassVar

from .primitives import Unsure, apart


@dataclasses.dataclass(frozen=True, eq=False)
class Deque:
    _stands_for: ClassVar[Any] = collections.deque

    _items: Any
    _changes: Any
    """Its one item counts the times that an item came or went."""

    def _changed(self) -> Any:
        self._changes[0] += 1
        return self._items

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, place: Any) -> Any:
        return self._items[operator.index(place)]

    def __setitem__(self, place: Any, item: Any) -> None:
        self._items[operator.index(place)] = item

    def __iter__(self) -> Any:
        return self._each(self._changes[0])

    def _each(self, changes: int) -> Iterator[Any]:
        for item in self._items:
            if self._changes[0] != changes:
                break
            yield item
        if self._changes[0] != changes:
            raise Unsure("a deque is changed while it is gone through")

    def append(self, item: Any, /) -> None:
        self._changed().append(item)

    def appendleft(self, item: Any, /) -> None:
        self._changed().insert(0, item)

    def extend(self, items: Any, /) -> None:
        for item in items:
            self.append(item)

    def pop(self) -> Any:
        return self._changed().pop()

    def popleft(self) -> Any:
        return self._changed().pop(0)

    def remove(self, item: Any, /) -> None:
        self._changed().remove(item)

    def clear(self) -> None:
        self._changed().clear()

    def rotate(self, steps: int = 1, /) -> None:
        if items := self._changed():
            cut = -steps % len(items)
            items[:] = items[cut:] + items[:cut]


def deque(iterable: Any = ()) -> Any:
    return Deque(list(iterable), [0])


@apart
def heappush(heap: Any, item: Any, /) -> None:
    heap.append(item)
    _rise(heap, 0, len(heap) - 1)


@apart
def heappop(heap: Any, /) -> Any:
    last = heap.pop()
    if not heap:
        return last
    first, heap[0] = heap[0], last
    _sink(heap, 0)
    return first


@apart
def heapify(heap: Any, /) -> None:
    for place in reversed(range(len(heap) // 2)):
        _sink(heap, place)


def _rise(heap: Any, top: int, place: int) -> None:
    while place > top and heap[place] < heap[parent := (place - 1) // 2]:
        heap[place], heap[parent] = heap[parent], heap[place]
        place = parent


def _sink(heap: Any, top: int) -> None:
    """All the way to a leaf, and then back up."""
    place = top
    while (child := 2 * place + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[place], heap[child] = heap[child], heap[place]
        place = child
    _rise(heap, top, place)
