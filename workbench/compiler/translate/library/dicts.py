"""`dict` and `defaultdict`: lists of keys and values in the order of their insertion."""

import collections
import dataclasses
from collections.abc import Iterator
from typing import Any, ClassVar

from .basics import same_item
from .primitives import NO_DEFAULT, Unsure, apart, bits_of

_MOST_WITHOUT_INDEX = 8


@dataclasses.dataclass(frozen=True, eq=False)
class Dict:
    _stands_for: ClassVar[Any] = dict

    _keys: Any
    _values: Any
    _hashes: Any
    _index: Any
    """Open addressing: one more than the place of a key, or 0. A small dict has none."""
    _changes: Any
    """Its one item counts the keys that came and went."""

    def __len__(self) -> int:
        return len(self._keys)

    def __contains__(self, key: Any) -> bool:
        return _place(self, key) >= 0

    def __getitem__(self, key: Any) -> Any:
        place = _place(self, key)
        return self._values[place] if place >= 0 else self._missing(key)

    def _missing(self, key: Any) -> Any:
        raise KeyError

    @apart
    def __setitem__(self, key: Any, value: Any) -> None:
        code = bits_of(hash(key))
        if (place := _find(self._keys, self._hashes, self._index, key, code)) >= 0:
            self._values[place] = value
            return
        self._keys.append(key)
        self._values.append(value)
        _enter(self._hashes, self._index, code)
        self._changes[0] += 1

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def __iter__(self) -> Any:
        return iter(self.keys())

    def __reversed__(self) -> Any:
        return reversed(self.keys())

    @apart
    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        if len(self) != len(other):
            return False
        return all(key in other and same_item(value, other[key]) for key, value in self.items())

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        made = self.copy()
        made.update(other)
        return made

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def keys(self) -> Any:
        return KeysOf(self)

    def values(self) -> Any:
        return ValuesOf(self)

    def items(self) -> Any:
        return ItemsOf(self)

    def get(self, key: Any, default: Any = None, /) -> Any:
        place = _place(self, key)
        return self._values[place] if place >= 0 else default

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key: Any, default: Any = NO_DEFAULT, /) -> Any:
        if (place := _place(self, key)) >= 0:
            return self._taken(place)[1]
        if default is NO_DEFAULT:
            raise KeyError
        return default

    def popitem(self) -> Any:
        return self._taken(-1)

    @apart
    def _taken(self, place: int) -> Any:
        self._hashes.pop(place)
        _index_anew(self._hashes, self._index)
        self._changes[0] += 1
        return self._keys.pop(place), self._values.pop(place)

    def clear(self) -> None:
        self._changes[0] += len(self)
        self._keys._length = self._values._length = 0
        self._hashes._length = self._index._length = 0

    def copy(self) -> Any:
        return dict(self)

    @apart
    def update(self, other: Any = (), /) -> None:
        for key, value in other.items() if isinstance(other, dict) else other:
            self[key] = value


@apart
def _place(table: Any, key: Any) -> int:
    return _find(table._keys, table._hashes, table._index, key, bits_of(hash(key)))


def _find(keys: Any, hashes: Any, index: Any, key: Any, code: int) -> int:
    if not index:
        for place in range(len(hashes)):
            if hashes[place] == code and same_item(keys[place], key):
                return place
        return -1
    slot = _first_slot(index, code)
    while (place := index[slot] - 1) >= 0:
        if hashes[place] == code and same_item(keys[place], key):
            break
        slot = (slot + 1) & (len(index) - 1)
    return place


def _first_slot(index: Any, code: int) -> int:
    return (code ^ code >> 7 ^ code >> 31) & (len(index) - 1)


@apart
def _enter(hashes: Any, index: Any, code: int) -> None:
    hashes.append(code)
    if 2 * len(hashes) <= len(index):
        _point_to(index, code, len(hashes) - 1)
    else:
        _index_anew(hashes, index)


@apart
def _index_anew(hashes: Any, index: Any) -> None:
    index.clear()
    if len(hashes) > _MOST_WITHOUT_INDEX:
        for _ in range(4 << len(hashes).bit_length()):
            index.append(0)
        for place in range(len(hashes)):
            _point_to(index, hashes[place], place)


def _point_to(index: Any, code: int, place: int) -> None:
    slot = _first_slot(index, code)
    while index[slot]:
        slot = (slot + 1) & (len(index) - 1)
    index[slot] = place + 1


@dataclasses.dataclass(frozen=True, eq=False)
class ValuesOf:
    _stands_for: ClassVar[Any] = type({}.values())

    _table: Any

    def __len__(self) -> int:
        return len(self._table)

    def __iter__(self) -> Any:
        return self._at_each(range(len(self)), self._table._changes[0])

    def __reversed__(self) -> Any:
        return self._at_each(range(len(self) - 1, -1, -1), self._table._changes[0])

    def _at_each(self, places: Any, changes: int) -> Iterator[Any]:
        for place in places:
            self._require_as_it_was(changes)
            yield self._at(place)
        self._require_as_it_was(changes)

    def _require_as_it_was(self, changes: int) -> None:
        if self._table._changes[0] != changes:
            raise Unsure("a dict gains or loses a key while it is gone through")

    def _at(self, place: int) -> Any:
        return self._table._values[place]


class KeysOf(ValuesOf):
    _stands_for: ClassVar[Any] = type({}.keys())

    def __contains__(self, key: Any) -> bool:
        return key in self._table

    def _at(self, place: int) -> Any:
        return self._table._keys[place]


class ItemsOf(ValuesOf):
    _stands_for: ClassVar[Any] = type({}.items())

    def _at(self, place: int) -> Any:
        return self._table._keys[place], self._table._values[place]


@dataclasses.dataclass(frozen=True, eq=False)
class DefaultDict(Dict):
    _stands_for = collections.defaultdict

    default_factory: Any

    def _missing(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError
        self[key] = value = self.default_factory()
        return value

    def copy(self) -> Any:
        return defaultdict_(self.default_factory, self)


def dict_(items: Any = (), /) -> Any:
    made = Dict([], [], [], [], [0])
    made.update(items)
    return made


def spread(made: Any, other: Any) -> None:
    """`**other` in a display."""
    made.update(other.items())


def from_keys(keys: Any, value: Any = None, /) -> Any:
    return {key: value for key in keys}  # noqa: C420


def defaultdict_(factory: Any = None, items: Any = (), /) -> Any:
    made = DefaultDict([], [], [], [], [0], factory)
    made.update(items)
    return made
