"""Reading and writing the words of paused rules. `values/paused.py` says what they mean."""

from typing import Any

from . import set_tables, sets
from .primitives import Unsure, apart


def resume(visit: Any) -> int:
    trail, frames = visit.trail, visit.state._frames
    if not trail.resuming:
        return 0
    start = frames[len(frames) - trail.words_read - 1]
    trail.words_read, trail.cursor = len(frames) - start, start + 1
    return int(frames[start])


@apart
def look(visit: Any, ahead: int) -> Any:
    return visit.state._frames[visit.trail.cursor + ahead]


def skip(visit: Any, count: int) -> None:
    visit.trail.cursor += count


@apart
def has(visit: Any) -> bool:
    if look(visit, 0):
        return True
    skip(visit, 1)
    return False


def begin(visit: Any, stop: int) -> int:
    if visit.trail.depth == 1:
        visit.state._frames.clear()
        visit.trail.lists.clear()
    put(visit, stop)
    return len(visit.state._frames) - 1


@apart
def put(visit: Any, word: int) -> None:
    if len(visit.state._frames) == visit.state._frames.capacity:
        raise Unsure("the rules under way hold too much to be kept")
    visit.state._frames.add(word)


@apart
def open_items(visit: Any, tag: int, count: int, mark: int) -> int:
    for word in (tag, count, 0, mark):
        put(visit, word)
    return len(visit.state._frames)


def close_items(visit: Any, first: int) -> None:
    visit.state._frames[first - 2] = len(visit.state._frames) - first


@apart
def mark_of(visit: Any, address: int) -> int:
    if address not in visit.trail.lists:
        note(visit, address)
    return int(visit.trail.lists.index(address))


@apart
def note(visit: Any, word: int) -> None:
    if len(visit.trail.lists) == visit.trail.lists.capacity:
        raise Unsure("the rules under way hold too many lists to be kept")
    visit.trail.lists.add(word)


@apart
def address_of(visit: Any, mark: int) -> int:
    """Of a list that another variable has taken back already, or else 0."""
    lists = visit.trail.lists
    for place in range(0, len(lists), 2):
        if lists[place] == mark:
            return int(lists[place + 1])
    return 0


def items_of(table: Any) -> Any:
    return table.items() if isinstance(table, dict) else sets.in_any_order(table, len(table))


def begin_table(table: Any) -> None:
    """Make a dict or a set of lists that are all empty."""
    if isinstance(table, dict):
        table._changes.append(0)  # type: ignore[attr-defined]
    else:
        table._counts.extend((0, 0))
        set_tables.clear(table)


def add_to_table(table: Any, item: Any) -> None:
    if isinstance(table, dict):
        table[item[0]] = item[1]
    else:
        set_tables.add(table, item)
