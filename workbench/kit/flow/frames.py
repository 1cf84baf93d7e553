"""The variables of paused rules in plain Python, in a form that copies of the state can share.

They are pickled, which keeps two names for one list as one list. Whatever belongs to the state or
to the rules is kept as the way to it, so a copy finds its own, and a tweak is followed.
"""

import dataclasses
import enum
import functools
import io
import pickle
from collections.abc import Iterable, Iterator
from types import FunctionType, NoneType
from typing import Any

from workbench.errors import RuleError

from ..lists import Fixed
from ..parameters import Group
from ..parts.handles import Handle, handle, rules_of
from ..records import Record, fields
from .visits import Paused

Path = tuple[str | int, ...]
Orders = dict[int, list[Any]]
"""For each set, by identity, its items as they were added, which decides its own order."""


@dataclasses.dataclass(frozen=True)
class Frames:
    data: bytes = b""
    outside: tuple[Any, ...] = ()
    """What the pickle refers to, and does not hold."""
    rules: tuple[Paused, ...] = ()
    """Without their variables, which are in the pickle."""
    where: str = ""
    """The file and the line of the open decision."""

    def __repr__(self) -> str:
        return f"<Paused at {self.where}>"


_NOT_PAUSED = Frames()
_PLAIN = {int, str, bool, dict, list, NoneType}


@dataclasses.dataclass(slots=True, unsafe_hash=True)
class _Way:
    start: Any
    """The class of a handle, "state" or "rules"."""
    path: Path


def frames_of(state: Any) -> Frames:
    frames: Frames = vars(state).get("_paused", _NOT_PAUSED)
    return frames


def put_away(state: Any, rules: list[Paused], where: str) -> None:
    try:
        data, outside = _pickled(state, [tuple(x.variables.values()) for x in rules])
    except (pickle.PicklingError, TypeError, AttributeError):
        raise RuleError(f"{where}: {_obstacle(state, rules)}") from None
    bare = (Paused(x.rule, x.stop, x.name, x.needs, dict.fromkeys(x.variables)) for x in rules)
    vars(state)["_paused"] = Frames(data, outside, tuple(bare), where)


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, state: Any) -> None:
        super().__init__(file)
        self.state, self.outside = state, list[Any]()
        self.sets: dict[int, tuple[type, list[Any]]] = {}

    def persistent_id(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return None
        if type(value) in (set, frozenset):
            return self.sets.setdefault(id(value), (type(value), list(value)))
        if (found := _outside(self.state, value)) is None:
            return None
        self.outside.append(found)
        return len(self.outside) - 1


def _pickled(state: Any, value: Any) -> tuple[bytes, tuple[Any, ...]]:
    packer = _Packer(file := io.BytesIO(), state)
    packer.dump(value)
    return file.getvalue(), tuple(packer.outside)


def _outside(state: Any, value: Any) -> Any:
    if isinstance(value, Handle):
        return _Way(type(value), (value._index,))
    if isinstance(value, Record | Fixed):
        path = next((path for path, part in parts(state) if part is value), None)
        return None if path is None else _Way("state", path)
    if isinstance(value, Group | tuple):
        return _ways_into(_Same(rules_of(state))).get(id(value))
    if isinstance(value, FunctionType) and "<locals>" in value.__qualname__ and value.__closure__:
        raise pickle.PicklingError
    return value if isinstance(value, type | FunctionType | enum.Enum) else None


@dataclasses.dataclass(slots=True)
class _Same:
    """Equal only for one and the same object, which it keeps alive."""

    value: Any

    def __eq__(self, other: Any) -> bool:
        return self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


@functools.lru_cache(64)
def _ways_into(rules: _Same) -> dict[int, _Way]:
    return {id(part): _Way("rules", path) for path, part in parts(rules.value)}


def parts(whole: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each record, list and group within a state or the rules, with the way to it."""
    yield path, whole
    if isinstance(whole, Group):
        inner: Iterable[Any] = ((name, getattr(whole, name)) for name in type(whole).model_fields)
    elif isinstance(whole, Record):
        inner = ((name, getattr(whole, name)) for name in fields(type(whole)))
    else:
        inner = enumerate(whole)
    for step, part in inner:
        if isinstance(part, Record | Fixed | Group) or (isinstance(part, tuple) and part):
            yield from parts(part, (*path, step))
        elif isinstance(whole, Fixed):
            break


def _obstacle(state: Any, rules: list[Paused]) -> str:
    for paused in rules:
        for name, value in paused.variables.items():
            try:
                _pickled(state, value)
            except (pickle.PicklingError, TypeError, AttributeError):
                return (
                    f"`{name.strip('()')}` in {paused.rule} is a {type(value).__name__}, which "
                    "cannot be kept while a player decides. Make it a list, or make it again after "
                    "the `await`."
                )
    return "The rules under way cannot be kept while a player decides."


class _Unpacker(pickle.Unpickler):
    def __init__(self, state: Any, orders: Orders) -> None:
        super().__init__(io.BytesIO(frames_of(state).data))
        self.state, self.orders, self.sets = state, orders, dict[int, Any]()

    def persistent_load(self, place: Any) -> Any:
        if isinstance(place, tuple):
            cls, items = place
            made = self.sets.setdefault(id(items), cls(items))
            self.orders[id(made)] = items
            return made
        found = frames_of(self.state).outside[place]
        return _followed(self.state, found) if isinstance(found, _Way) else found


def taken_out(state: Any, orders: Orders | None = None) -> list[Paused]:
    """Innermost first. They are the caller's own to change."""
    if not (rules := frames_of(state).rules):
        return []
    values = _Unpacker(state, {} if orders is None else orders).load()
    return [
        Paused(x.rule, x.stop, x.name, x.needs, dict(zip(x.variables, own)))
        for x, own in zip(rules, values)
    ]


def _followed(state: Any, way: _Way) -> Any:
    if isinstance(way.start, type):
        return handle(way.start, state, int(way.path[0]))
    found = rules_of(state) if way.start == "rules" else state
    for step in way.path:
        found = found[step] if isinstance(step, int) else getattr(found, step)
    return found
