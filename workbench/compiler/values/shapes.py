"""How records, lists and tuples lie in memory."""

from __future__ import annotations

import dataclasses
import functools
import types
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from workbench.kit.lists import Fixed, Pile

from .scalars import INT, Scalar

T = TypeVar("T")


def worked_out_once(work: Callable[[Any], T]) -> Callable[[Any], T]:
    """For a function of a kind alone. The kind itself keeps the answer."""
    name = work.__qualname__

    @functools.wraps(work)
    def recalled(kind: Any) -> Any:
        if (answer := kind.__dict__.get(name)) is None:
            answer = kind.__dict__[name] = work(kind)
        return answer

    return recalled


@dataclasses.dataclass(eq=False)
class Known:
    """A Python object that is fixed as the code is compiled. It takes no room."""

    value: Any

    @worked_out_once
    def _identity(self) -> object:
        value, cls = self.value, type(self.value)
        if cls in (float, range, slice):
            return repr(value)
        if cls in (types.MethodType, types.BuiltinMethodType, int, str):
            return cls, value
        short = isinstance(value, tuple) and tuple.__len__(value) <= 16
        return (cls, *map(Known, tuple.__iter__(value))) if short else id(value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Known) or type(self.value) is not type(other.value):
            return False
        return self.value is other.value or self._identity() == other._identity()

    @worked_out_once
    def __hash__(self) -> int:
        return hash(self._identity())


@dataclasses.dataclass
class Parts:
    """A tuple, named tuple, frozen dataclass or range, passed by value."""

    members: tuple[Any, ...]
    cls: Any = tuple

    @worked_out_once
    def __hash__(self) -> int:
        return hash((self.members, self.cls))


RANGE = Parts((INT, INT, INT), range)


@dataclasses.dataclass(frozen=True)
class OneOf:
    """A union: a tag, which is the place of a member, and then that member."""

    members: tuple[Any, ...]


@dataclasses.dataclass(frozen=True, eq=False)
class Struct:
    """A record or a group of parameters. `fields` gives each name's offset and shape."""

    cls: Any
    fields: dict[str, tuple[int, Shape]]
    words: int
    frozen: bool


@dataclasses.dataclass(frozen=True)
class Array:
    """`cls` is what Python holds it in: one class, or else `Sequence` or `Collection`."""

    item: Shape
    length: int
    cls: Any = Fixed

    @property
    def frozen(self) -> bool:
        return self.cls is not Fixed


@dataclasses.dataclass(frozen=True)
class Vector:
    """A pile: its length, its capacity, then its items."""

    item: Shape
    capacity: int = 0
    cls: Any = Pile
    frozen = False


@dataclasses.dataclass(frozen=True)
class Listed:
    """A read-only list of any length: a distance in words to its length, then its items."""

    item: Shape
    cls: Any = Sequence
    frozen = True


@dataclasses.dataclass(eq=False)
class Reliance:
    """One pass over a function, which is void once anything that it has relied on has widened."""

    is_stale: bool = False
    readers: list[Reliance] = dataclasses.field(default_factory=list)
    """Those of the functions that call it."""

    def go_stale(self) -> None:
        if not self.is_stale:
            self.is_stale = True
            for reader in self.readers:
                reader.go_stale()


@dataclasses.dataclass(eq=False)
class Holding:
    """The kind that a list holds, or that a function returns, as far as that is known yet.

    It only ever widens, and a function that has relied on less is translated again.
    """

    own: Any = None
    follows: Holding | None = None
    readers: list[Reliance] = dataclasses.field(default_factory=list)

    def hold(self, kind: Any) -> None:
        self.own, readers, self.readers = kind, self.readers, []
        for reader in readers:
            reader.go_stale()

    @property
    def shared(self) -> Holding:
        return self.follows.shared if self.follows else self

    @property
    def kind(self) -> Any:
        """None as long as nothing is put there."""
        return self.follows.kind if self.follows else self.own


@dataclasses.dataclass(frozen=True)
class Growing:
    """A list or a tuple that is made in play: its length, its room, and a pointer to its items."""

    holding: Holding
    cls: Any = list
    frozen = False


Shape = Scalar | Known | Parts | OneOf | Struct | Array | Vector | Listed
VECTOR_HEADER = 2


def words(shape: Shape | Growing) -> int:
    """The room that a shape takes where it lies."""
    match shape:
        case Struct():
            return shape.words
        case Array():
            return shape.length * words(shape.item)
        case Vector():
            return VECTOR_HEADER + shape.capacity * words(shape.item)
        case Parts():
            return sum(map(words, shape.members))
        case OneOf():
            return 1 + max(map(words, shape.members))
    return 1
