"""The built-ins that give their items one by one, and those of `itertools`.

Python calls `iter` on their sources at once, so the part that yields is a function of its own.
"""

from collections.abc import Iterator
from typing import Any

from .primitives import as_tuple, picked


def enumerate_(iterable: Any, start: int = 0) -> Any:
    return _numbered(iter(iterable), start | 0)


def _numbered(items: Any, place: int) -> Iterator[Any]:
    for item in items:
        yield place, item
        place += 1


def reversed_(items: Any, size: int) -> Iterator[Any]:
    for place in range(size):
        if size - 1 - place >= len(items):
            return
        yield items[size - 1 - place]


def map_(function: Any, first: Any, /, *others: Any) -> Any:
    return (function(*row) for row in zip(first, *others))


def filter_(function: Any, items: Any, /) -> Any:
    return (item for item in items if (item if function is None else function(item)))


def chain(*sources: Any) -> Iterator[Any]:
    if len(sources) > 0:
        yield from sources[0]
        yield from chain(*sources[1:])


def flattened(sources: Any, /) -> Any:
    return (item for items in sources for item in items)


def pairwise(items: Any, /) -> Any:
    return _pairs(iter(items))


def _pairs(items: Any) -> Iterator[Any]:
    last: Any
    begun = False
    for item in items:
        if begun:
            yield last, item  # noqa: F821
        begun, last = True, item


def product(pools: Any) -> Iterator[Any]:
    if len(pools) == 0:
        yield ()
    else:
        for first in pools[0]:
            for rest in product(pools[1:]):
                yield first, *rest


def combinations(pool: Any, count: Any) -> Any:
    return _rising(pool, count, 1)


def combinations_with_replacement(pool: Any, count: Any) -> Any:
    return _rising(pool, count, 0)


def _rising(pool: Any, count: Any, gap: int) -> Iterator[Any]:
    """Each choice of places that rise by at least `gap`."""
    size, top = len(count), len(pool) - 1
    places = [at * gap for at in range(size)]
    at = -1 if size and places[-1] > top else 0
    while at >= 0:
        yield picked(pool, places, count)
        at = size - 1
        while at >= 0 and places[at] == top - (size - 1 - at) * gap:
            at -= 1
        if at >= 0:
            places[at] += 1
            for later in range(at + 1, size):
                places[later] = places[later - 1] + gap


def permutations(pool: Any, count: Any) -> Iterator[Any]:
    size, places = len(count), list(range(len(pool)))
    more = size <= len(places)
    while more:
        yield picked(pool, places, count)
        more = _next_arrangement(places, size)


def _next_arrangement(places: Any, size: int) -> bool:
    """The places that are not in use are kept in rising order."""
    _reverse_from(places, size)
    at = len(places) - 2
    while at >= 0 and places[at] > places[at + 1]:
        at -= 1
    if at < 0:
        return False
    other = len(places) - 1
    while places[other] < places[at]:
        other -= 1
    places[at], places[other] = places[other], places[at]
    _reverse_from(places, at + 1)
    return True


def _reverse_from(places: Any, start: int) -> None:
    for step in range((len(places) - start) // 2):
        places[start + step], places[-1 - step] = places[-1 - step], places[start + step]


def picked_in_play(pool: Any, places: Any, count: Any) -> Any:
    return as_tuple([pool[places[at]] for at in count])
