"""`collections.Counter`."""

import collections
from collections.abc import Iterator
from typing import Any

from .dicts import Dict
from .primitives import apart


class Counts(Dict):
    _stands_for = collections.Counter

    def _missing(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    def copy(self) -> Any:
        return counter(self)

    @apart
    def update(self, other: Any = None, /) -> None:
        for key, count in _counted(other):
            self[key] += count

    @apart
    def subtract(self, other: Any = None, /) -> None:
        for key, count in _counted(other):
            self[key] -= count

    def total(self) -> Any:
        return sum(self.values())

    @apart
    def most_common(self, n: Any = None) -> Any:
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None else ranked[: max(0, n)]

    def elements(self) -> Any:
        return (key for key, count in self.items() for _ in range(count))

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, collections.Counter):
            return Dict.__eq__(self, other)
        return self._holds(other, lambda mine, theirs: mine == theirs)

    def __le__(self, other: Any) -> Any:
        return self._holds(other, lambda mine, theirs: mine <= theirs)

    def __ge__(self, other: Any) -> Any:
        return self._holds(other, lambda mine, theirs: mine >= theirs)

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other

    def __gt__(self, other: Any) -> Any:
        return self >= other and self != other

    @apart
    def _holds(self, other: Any, test: Any) -> Any:
        if not isinstance(other, collections.Counter):
            return NotImplemented
        return all(test(self[key], other[key]) for key in [*self, *other])

    def __add__(self, other: Any) -> Any:
        return self._combined(other, lambda mine, theirs: mine + theirs)

    def __sub__(self, other: Any) -> Any:
        return self._combined(other, lambda mine, theirs: mine - theirs)

    def __or__(self, other: Any) -> Any:
        if isinstance(other, dict) and not isinstance(other, collections.Counter):
            return dict(self) | other
        return self._combined(other, lambda mine, theirs: max(mine, theirs))

    def __and__(self, other: Any) -> Any:
        return self._combined(other, lambda mine, theirs: min(mine, theirs))

    @apart
    def _combined(self, other: Any, combine: Any) -> Any:
        if not isinstance(other, collections.Counter):
            return NotImplemented
        made = counter()
        for key in [*self, *other]:
            if (count := combine(self[key], other[key])) > 0:
                made[key] = count
        return made

    def __pos__(self) -> Any:
        return self + counter()

    def __neg__(self) -> Any:
        return counter() - self

    def __iadd__(self, other: Any) -> Any:
        for key, count in other.items():
            self[key] += count
        return self._only_positive()

    def __isub__(self, other: Any) -> Any:
        for key, count in other.items():
            self[key] -= count
        return self._only_positive()

    def __ior__(self, other: Any) -> Any:
        for key, count in other.items():
            if count > self[key]:
                self[key] = count
        return self._only_positive()

    def __iand__(self, other: Any) -> Any:
        for key, count in self.items():
            self[key] = min(count, other[key])
        return self._only_positive()

    @apart
    def _only_positive(self) -> Any:
        for key in [key for key, count in self.items() if not count > 0]:
            del self[key]
        return self


def _counted(items: Any) -> Iterator[Any]:
    if isinstance(items, dict):
        yield from items.items()
    elif items is not None:
        for item in items:
            yield item, 1


def counter(items: Any = None, /) -> Any:
    made = Counts([], [], [], [], [0])
    made.update(items)
    return made
