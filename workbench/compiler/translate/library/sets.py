"""`set` and `frozenset`. Each operation takes the steps of CPython's, which decide its order."""

from collections.abc import Iterator
from typing import Any, ClassVar

from . import set_tables as tables
from .primitives import Refused, apart, bits_of, is_ascending, never_filled, salted
from .set_tables import FINGER, USED, SetTable


class FrozenSet(SetTable):
    _stands_for: ClassVar[Any] = frozenset

    def _empty(self) -> Any:
        return tables.empty(FrozenSet)

    def __len__(self) -> Any:
        return self._counts[USED]

    def __contains__(self, key: Any) -> bool:
        return tables.search(self, key, bits_of(hash(key))) >= 0

    def __iter__(self) -> Any:
        _require_order(self)
        return in_any_order(self, len(self))

    def __hash__(self) -> Any:
        total = 0
        for _, code in tables.entries(self):
            total ^= code
        return salted(total)

    def __eq__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: len(self) == len(other) and self.issubset(other))

    def __le__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.issubset(other))

    def __lt__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: len(self) < len(other) and self.issubset(other))

    def __ge__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.issuperset(other))

    def __gt__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: len(self) > len(other) and self.issuperset(other))

    def __or__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.union(other))

    def __and__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.intersection(other))

    def __sub__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.difference(other))

    def __xor__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.symmetric_difference(other))

    def copy(self) -> Any:
        return _copy(self) if isinstance(self, Set) else self

    @apart
    def issubset(self, other: Any, /) -> bool:
        theirs = other if isinstance(other, set | frozenset) else set(other)
        return all(key in theirs for key, _ in tables.entries(self))

    def issuperset(self, other: Any, /) -> bool:
        return all(key in self for key in _keys_of(other))

    def isdisjoint(self, other: Any, /) -> bool:
        return not any(key in self for key in _keys_of(other))

    def union(self, *others: Any) -> Any:
        made = _copy(self)
        for other in others:
            _update(made, other)
        return made

    def intersection(self, *others: Any) -> Any:
        made = self if others else _copy(self)
        for other in others:
            made = _intersection(made, adopted(other))
        return made

    def difference(self, *others: Any) -> Any:
        made = _difference(self, adopted(others[0])) if others else _copy(self)
        for other in others[1:]:
            _remove_all(made, other)
        return made

    def symmetric_difference(self, other: Any, /) -> Any:
        made = self._empty()
        _update(made, other)
        _toggle_all(made, self)
        return made


class Set(FrozenSet):
    _stands_for = set
    __hash__: Any = None

    def _empty(self) -> Any:
        return tables.empty(Set)

    def add(self, key: Any, /) -> None:
        tables.add(self, key)

    def discard(self, key: Any, /) -> None:
        _removed(self, key)

    def remove(self, key: Any, /) -> None:
        if not _removed(self, key):
            raise KeyError

    def pop(self) -> Any:
        _require_order(self)
        if not self:
            raise KeyError
        place = self._counts[FINGER] % len(self._slots)
        while self._slots[place] <= 0:
            place = (place + 1) % len(self._slots)
        self._counts[FINGER] = place + 1
        tables.remove_at(self, place)
        return self._keys[-self._slots[place] - 1]

    def clear(self) -> None:
        tables.clear(self)

    def update(self, *others: Any) -> None:
        for other in others:
            _update(self, other)

    def intersection_update(self, *others: Any) -> None:
        tables.become(self, self.intersection(*others))

    def difference_update(self, *others: Any) -> None:
        for other in others:
            _remove_all(self, other)

    def symmetric_difference_update(self, other: Any, /) -> None:
        if other is self:
            self.clear()
        elif _is_plain_dict(other):
            for key in other:
                if not _removed(self, key):
                    self.add(key)
        else:
            _toggle_all(self, adopted(other) if isinstance(other, set | frozenset) else set(other))

    def __ior__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.update(other) or self)  # type: ignore[func-returns-value]

    def __iand__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.intersection_update(other) or self)  # type: ignore[func-returns-value]

    def __isub__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.difference_update(other) or self)  # type: ignore[func-returns-value]

    def __ixor__(self, other: Any) -> Any:
        return _if_a_set(other, lambda: self.symmetric_difference_update(other) or self)  # type: ignore[func-returns-value]


def set_(items: Any = (), /) -> Any:
    made = tables.empty(Set)
    _update(made, items)
    return made


def frozenset_(items: Any = (), /) -> Any:
    if isinstance(items, frozenset):
        return adopted(items)
    made = tables.empty(FrozenSet)
    _update(made, items)
    return made


def adopted(items: Any) -> Any:
    """A set of the constants or the parameters as one of these. Anything else as it is."""
    if isinstance(items, SetTable) or not isinstance(items, set | frozenset):
        return items
    made = tables.empty(Set if isinstance(items, set) else FrozenSet)
    if not is_ascending(items):
        tables.doubt_order(made)
    for key in items:
        tables.add(made, key)
    return made


def in_any_order(table: Any, size: int) -> Iterator[Any]:
    for key, _ in tables.entries(table):
        if len(table) != size:
            break
        yield key
    if len(table) != size:
        raise RuntimeError


def _require_order(table: Any) -> None:
    if not never_filled(table._doubts):
        raise Refused(
            "the order of this set is not known, as for any that may hold words or None, or is "
            "made from a constant one. Go through `sorted(...)` of it, or keep a list or a dict"
        )


def _if_a_set(other: Any, work: Any) -> Any:
    return work() if isinstance(other, set | frozenset) else NotImplemented


def _is_plain_dict(items: Any) -> bool:
    return isinstance(items, dict) and type(items) is dict


def _keys_of(items: Any) -> Any:
    return in_any_order(items, len(items)) if isinstance(items, FrozenSet) else items


@apart
def _copy(table: Any) -> Any:
    made = table._empty()
    tables.merge(made, table)
    return made


@apart
def _update(table: Any, other: Any) -> None:
    if isinstance(other, set | frozenset):
        tables.merge(table, adopted(other))
        return
    if _is_plain_dict(other):
        tables.make_room(table, len(other))
    for key in other:
        tables.add(table, key)


@apart
def _removed(table: Any, key: Any) -> bool:
    if (place := tables.search(table, key, bits_of(hash(key)))) >= 0:
        tables.remove_at(table, place)
    return place >= 0


@apart
def _remove_all(table: Any, other: Any) -> None:
    if other is table:
        tables.clear(table)
        return
    for key in _keys_of(other):
        _removed(table, key)
    tables.tidy(table)


@apart
def _toggle_all(table: Any, other: Any) -> None:
    tables.share_doubts(table, other)
    for key, code in tables.entries(other):
        if not _removed(table, key):
            tables.insert(table, key, code)


@apart
def _intersection(table: Any, other: Any) -> Any:
    if other is table:
        return _copy(table)
    made = table._empty()
    if not isinstance(other, FrozenSet):
        _update(made, (key for key in other if key in table))
    elif len(other) > len(table):
        _sift(made, table, other, True)
    else:
        _sift(made, other, table, True)
    return made


@apart
def _difference(table: Any, other: Any) -> Any:
    if (isinstance(other, FrozenSet) or _is_plain_dict(other)) and len(table) >> 2 <= len(other):
        _sift(made := table._empty(), table, other, False)
    else:
        _remove_all(made := _copy(table), other)
    return made


@apart
def _sift(made: Any, table: Any, other: Any, wanted: bool) -> None:
    """Add the keys of `table` that are in `other`, or else those that are not."""
    tables.share_doubts(made, table)
    for key, code in tables.entries(table):
        if (key in other) == wanted:
            tables.insert(made, key, code)
