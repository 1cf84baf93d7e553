"""The built-ins that give their items one by one, and those of `itertools`.

Python calls `iter` on their sources at once, so the part that yields is a function of its own.
"""

import operator
from collections.abc import Iterator
from typing import Any

from .primitives import Refused, as_tuple, picked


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


def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
    return _totals(iter(iterable), operator.add if func is None else func, initial)


def _totals(items: Any, function: Any, total: Any) -> Iterator[Any]:
    if begun := total is not None:
        yield total
    for item in items:
        total, begun = function(total, item) if begun else item, True
        yield total


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start = start + step


def islice(items: Any, /, *ends: Any) -> Any:
    part = slice(*ends)
    start, step = part.start or 0, 1 if part.step is None else part.step
    if start < 0 or step < 1 or (part.stop or 0) < 0:
        raise ValueError
    return _stretch(iter(items), start, None if part.stop is None else max(start, part.stop), step)


def _stretch(items: Any, start: int, stop: Any, step: int) -> Iterator[Any]:
    if stop == 0:
        return
    for place, item in enumerate(items):
        if place >= start and (place - start) % step == 0:
            yield item
        if place + 1 == stop:
            return


def transposed(rows: Any, /) -> Iterator[Any]:
    """`zip(*rows)`."""
    for row in rows:
        if not isinstance(row, list | tuple | range):
            raise Refused("`zip(*rows)` is compiled for lists and tuples. Make each row a list")
    place = 0
    while rows and all(place < len(row) for row in rows):
        yield as_tuple([row[place] for row in rows])
        place += 1


def product_in_play(sources: Any, /) -> Any:
    """`product(*sources)`."""
    return _odometer([list(items) for items in sources])


def _odometer(pools: Any) -> Iterator[Any]:
    places, at = [0] * len(pools), 0 if all(pools) else -1
    while at >= 0:
        yield as_tuple([pool[place] for pool, place in zip(pools, places)])
        at = len(pools) - 1
        while at >= 0 and places[at] == len(pools[at]) - 1:
            places[at], at = 0, at - 1
        if at >= 0:
            places[at] += 1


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
