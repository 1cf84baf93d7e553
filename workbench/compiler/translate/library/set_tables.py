"""The table of a set, filled and resized as CPython's is, so that its order is Python's own.

A slot holds 0 if it was never used, one more than the place of its key, or the negative of that
once the key is removed.
"""

import dataclasses
from collections.abc import Iterator
from typing import Any

from .basics import same_item
from .primitives import apart, append, bits_of, is_salted, never_filled

USED, FINGER = range(2)
_SMALLEST = 8
_NEIGHBOURS = 9
"""The slots that are tried after one, before a jump."""
_LARGE = 50_000


@dataclasses.dataclass(frozen=True, eq=False)
class SetTable:
    _keys: Any
    _hashes: Any
    _slots: Any
    _counts: Any
    """At `USED`, how many keys it has. At `FINGER`, where `pop` looks first."""
    _doubts: Any
    """Always empty. If any code would put something here, Python's order is not known."""


def empty(cls: Any) -> Any:
    return cls([], [], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0], [])


def doubt_order(table: Any) -> None:
    append(table._doubts, 0)
    table._doubts._length = 0


def share_doubts(table: Any, source: Any) -> None:
    if not never_filled(source._doubts):
        doubt_order(table)


def entries(table: Any) -> Iterator[Any]:
    """Each key and its hash, in the order of the slots."""
    for slot in table._slots:
        if slot > 0:
            yield table._keys[slot - 1], table._hashes[slot - 1]


def _probes(slots: Any, code: int) -> Iterator[int]:
    mask, perturbation = len(slots) - 1, code
    first = code & mask
    while True:
        yield from range(first, first + 1 + _NEIGHBOURS * (first + _NEIGHBOURS <= mask))
        perturbation = perturbation >> 5 & (2**59 - 1)
        first = (first * 5 + 1 + (perturbation & mask)) & mask


@apart
def search(table: Any, key: Any, code: int) -> int:
    """The slot of a key, or else the complement of the slot that it would be put in."""
    free = -1
    for place in _probes(table._slots, code):
        if (slot := table._slots[place]) == 0:
            return ~(place if free < 0 else free)
        if slot < 0:
            free = place
        elif table._hashes[slot - 1] == code and same_item(table._keys[slot - 1], key):
            return place
    raise AssertionError


def add(table: Any, key: Any) -> None:
    if is_salted(code := hash(key)):
        doubt_order(table)
    insert(table, key, bits_of(code))


@apart
def insert(table: Any, key: Any, code: int) -> None:
    if (place := ~search(table, key, code)) < 0:
        return
    table._counts[USED] += 1
    if (removed := -table._slots[place]) > 0:
        table._slots[place] = removed
        table._keys[removed - 1], table._hashes[removed - 1] = key, code
        return
    append(table._keys, key)
    append(table._hashes, code)
    table._slots[place] = len(table._keys)
    if len(table._keys) * 5 >= (len(table._slots) - 1) * 3:
        _grow(table)


def remove_at(table: Any, place: int) -> None:
    table._slots[place] *= -1
    table._counts[USED] -= 1


def _grow(table: Any) -> None:
    used = table._counts[USED]
    _resize(table, used * (2 if used > _LARGE else 4))


def tidy(table: Any) -> None:
    """After many keys are removed at once."""
    if len(table._keys) - table._counts[USED] > (len(table._slots) - 1) // 4:
        _grow(table)


def make_room(table: Any, more: int) -> None:
    if (len(table._keys) + more) * 5 >= (len(table._slots) - 1) * 3:
        _resize(table, (table._counts[USED] + more) * 2)


@apart
def _resize(table: Any, beyond: int) -> None:
    size = max(_SMALLEST, 1 << beyond.bit_length())
    if size == len(table._slots) == _SMALLEST and len(table._keys) == table._counts[USED]:
        return
    old = list(entries(table))
    clear(table, size)
    for key, code in old:
        _insert_new(table, key, code)


def clear(table: Any, size: int = _SMALLEST) -> None:
    table._keys._length = table._hashes._length = table._slots._length = table._counts[USED] = 0
    for _ in range(size):
        append(table._slots, 0)


def _insert_new(table: Any, key: Any, code: int) -> None:
    """Where the key is sure to be absent, and there is room."""
    append(table._keys, key)
    append(table._hashes, code)
    table._counts[USED] += 1
    for place in _probes(table._slots, code):
        if table._slots[place] == 0:
            table._slots[place] = len(table._keys)
            return


@apart
def merge(table: Any, other: Any) -> None:
    share_doubts(table, other)
    if table._slots is other._slots or other._counts[USED] == 0:
        return
    make_room(table, other._counts[USED])
    unused, whole = len(table._keys) == 0, len(other._keys) == other._counts[USED]
    if unused and whole and len(table._slots) == len(other._slots):
        become(table, other)
        return
    for key, code in entries(other):
        if unused:
            _insert_new(table, key, code)
        else:
            insert(table, key, code)


def become(table: Any, other: Any) -> None:
    share_doubts(table, other)
    clear(table, 0)
    table._keys.extend(other._keys)
    table._hashes.extend(other._hashes)
    table._slots.extend(other._slots)
    table._counts[USED] = other._counts[USED]
