"""Rules that are paused, as words in the state's `_frames`.

A frame is its stop's number, each variable, and then where the frame began. The innermost comes
first. A value begins with a tag, as plain Python does not know the kinds that the compiler found:

| Value | Words |
|---|---|
| A number, a word, a handle or a function | its tag, and one word |
| A part of the state or of the rules | its tag, and how far into them it lies |
| A tuple, a list or the like | its tag, its count, the size of its items, a mark, then the items |

A list's mark is shared by all variables that hold that list. A tuple's is a digest of it.
"""

import enum
import hashlib
from types import FunctionType
from typing import Any

from workbench.kit import Refusal, Tabletop
from workbench.kit.flow.frames import Orders, Path, parts, taken_out
from workbench.kit.parts.handles import Handle, rules_of

from .classes import field_names
from .inference import parts_of, struct_of
from .kinds import CannotCompileError
from .memory import Words, word_of
from .scalars import FLOAT, INT
from .shapes import VECTOR_HEADER, Array, Listed, Struct, words
from .tokens import token


class Sort(enum.IntEnum):
    """The low bits of a tag. The rest stand for a class, if the value has one of its own."""

    UNSET = 0
    NONE = 1
    NUMBER = 2
    FRACTION = 3
    WORD = 4
    MEMBER = 5
    FUNCTION = 6
    HANDLE = 7
    PLACE = 8
    PARTS = 9
    ITEMS = 10


SORT_BITS = 15


def tag(sort: Sort, cls: Any = None) -> int:
    return (token(cls) & ~SORT_BITS if cls else 0) | sort


class Encoder:
    """`places` says, by identity, where each part of the state or of the rules lies.

    `orders` says in which order the items of each set were added.
    """

    def __init__(self, places: dict[int, int] | None = None, orders: Orders | None = None) -> None:
        self._places, self._orders, self._lists = places or {}, orders or {}, list[int]()

    def encoded(self, value: Any) -> list[int]:
        cls = type(value)
        own = cls if isinstance(value, enum.Enum) else None
        if id(value) in self._places:
            return [tag(Sort.PLACE, cls), self._places[id(value)]]
        if isinstance(value, int | enum.Flag | Refusal):
            return [tag(Sort.NUMBER, own), word_of(INT, value)]
        if isinstance(value, str | enum.Enum):
            return [tag(Sort.WORD if isinstance(value, str) else Sort.MEMBER, own), token(value)]
        if isinstance(value, FunctionType | type):
            return [Sort.FUNCTION, token(value)]
        if isinstance(value, Handle):
            return [tag(Sort.HANDLE, cls), value._index]
        if value is None or isinstance(value, float):
            return [Sort.NONE, 0] if value is None else [Sort.FRACTION, word_of(FLOAT, value)]
        return self._composite(value)

    def _composite(self, value: Any) -> list[int]:
        cls, changes = type(value), isinstance(value, list | dict | set)
        if not (changes or isinstance(value, tuple | range | frozenset) or field_names(cls)):
            raise CannotCompileError(f"a {cls.__name__} is kept while a player decides")
        if isinstance(value, range):
            items: list[Any] = [value.start, value.stop, value.step]
        else:
            items = list(value.items()) if isinstance(value, dict) else parts_of(value)
        inside = [
            word for item in self._orders.get(id(value), items) for word in self.encoded(item)
        ]
        if changes:
            self._lists += [id(value)] * (id(value) not in self._lists)
            mark = self._lists.index(id(value))
        else:
            mark = int.from_bytes(hashlib.blake2b(repr(inside).encode(), digest_size=7).digest())
        sort = Sort.ITEMS if changes else Sort.PARTS
        return [tag(sort, cls), len(items), len(inside), mark, *inside]


def put_frames(state: Any, laid: Words, rules: Words) -> None:
    """Complete a state that has been packed, given the packed rules."""
    orders: Orders = {}
    if not isinstance(state, Tabletop) or not (paused := taken_out(state, orders)):
        return
    places = {
        id(part): place
        for whole, memory in ((state, laid), (rules_of(state), rules))
        for path, part in parts(whole)
        if (place := _place(struct_of(type(whole)), memory, path)) is not None
    }
    encoder, frames = Encoder(places, orders), list[int]()
    for rule in paused:
        start = len(frames)
        frames.append(rule.stop)
        for name in rule.needs:
            given = name in rule.variables
            frames += encoder.encoded(rule.variables[name]) if given else [Sort.UNSET]
        frames.append(start)
    if len(frames) > state._frames.capacity:
        raise CannotCompileError("the rules under way hold too much to be kept")
    at = struct_of(type(state)).fields["_frames"][0]
    laid[at], laid[at + VECTOR_HEADER :][: len(frames)] = len(frames), frames


def _place(shape: Any, memory: Words, path: Path) -> int | None:
    """Where compiled code would point. None for what it holds by value, or cannot read."""
    at = 0
    for step in path:
        if isinstance(shape, Struct) and step in shape.fields:
            offset, shape = shape.fields[str(step)]
        elif isinstance(shape, Array | Listed):
            offset, shape = isinstance(shape, Listed) + int(step) * words(shape.item), shape.item
        else:
            return None
        at += offset + (int(memory[at + offset]) if isinstance(shape, Listed) else 0)
    return at if hasattr(shape, "frozen") else None
