"""What the compiler knows of a value (its kind) and of memory (its shape)."""

from __future__ import annotations

import dataclasses
import enum
import functools
import types
from typing import Any


class CannotCompileError(Exception):
    """Code outside what compiles. The innermost statement of the game's own code fills `where`."""

    where = ""


@dataclasses.dataclass(frozen=True)
class Scalar:
    """One machine word. `choices` is its enum, if it has one."""

    title: str
    ir: str
    choices: Any = None

    @property
    def plain(self) -> Scalar:
        return Scalar(self.title, self.ir)


BOOL = Scalar("a bool", "i1")
INT = Scalar("a whole number", "i64")
FLOAT = Scalar("a fraction", "double")
WORD = Scalar("a word", "i64")
STEP = Scalar("a step", "i64")
NUMBERS = (BOOL, INT, FLOAT)


@dataclasses.dataclass(frozen=True, eq=False)
class Known:
    """A Python object that is fixed as the code is compiled. It takes no room."""

    value: Any

    @functools.cached_property
    def _identity(self) -> object:
        if isinstance(self.value, types.MethodType | int | float | str | range):
            return type(self.value), self.value
        short = isinstance(self.value, tuple) and len(self.value) <= 16
        return tuple(map(Known, self.value)) if short else id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


@dataclasses.dataclass(frozen=True)
class Parts:
    """A tuple, named tuple, frozen dataclass or range, passed by value."""

    members: tuple[Any, ...]
    cls: Any = tuple


RANGE = Parts((INT, INT, INT), range)


@dataclasses.dataclass(frozen=True, eq=False)
class Struct:
    """A record or a group of parameters. `fields` gives each name's offset and shape."""

    cls: Any
    fields: dict[str, tuple[int, Shape]]
    words: int
    frozen: bool


@dataclasses.dataclass(frozen=True)
class Array:
    item: Shape
    length: int
    frozen: bool = False


@dataclasses.dataclass(frozen=True)
class Vector:
    """A pile or a list: its length, its capacity, then its items."""

    item: Shape
    capacity: int = 0
    frozen = False


@dataclasses.dataclass(frozen=True)
class Listed:
    """A read-only list of any length: a distance in words to its length, then its items."""

    item: Shape
    frozen = True


Shape = Scalar | Parts | Struct | Array | Vector | Listed
VECTOR_HEADER = 2


class Life(enum.IntEnum):
    """How long memory lasts."""

    OUTSIDE = 0
    CALL = 1
    ONE_PASS_OF_A_LOOP = 2


@dataclasses.dataclass(frozen=True)
class Ref:
    """A pointer. `field` names the field that it lies in, which tells LLVM what cannot overlap."""

    shape: Struct | Array | Vector | Listed
    life: Life = Life.OUTSIDE
    field: str = ""


Kind = Scalar | Known | Parts | Ref


@dataclasses.dataclass(frozen=True)
class Value:
    """A kind, and the LLVM operands that hold it."""

    kind: Kind
    slots: tuple[str, ...] = ()

    @property
    def slot(self) -> str:
        return self.slots[0]

    @property
    def constant(self) -> Any:
        """The object, if it is known, and otherwise `UNKNOWN`."""
        return self.kind.value if isinstance(self.kind, Known) else UNKNOWN

    @property
    def shape(self) -> Struct | Array | Vector | Listed | None:
        return self.kind.shape if isinstance(self.kind, Ref) else None


UNKNOWN = object()


class Inline:
    """A known object that stands for code of the function at hand, such as a generator.

    It cannot be stored, and a function that is given one is inlined.
    """


def known(value: Any) -> Value:
    return Value(Known(value))


def slot_types(kind: Kind) -> list[str]:
    if isinstance(kind, Parts):
        return [ir for member in kind.members for ir in slot_types(member)]
    return [] if isinstance(kind, Known) else ["ptr" if isinstance(kind, Ref) else kind.ir]


def packed(members: list[Value], cls: Any = tuple) -> Value:
    kind = Parts(tuple(member.kind for member in members), cls)
    return Value(kind, tuple(slot for member in members for slot in member.slots))


def unpacked(value: Value) -> list[Value]:
    assert isinstance(value.kind, Parts)
    slots = iter(value.slots)
    return [
        Value(kind, tuple(next(slots) for _ in slot_types(kind))) for kind in value.kind.members
    ]


def life_of(kind: Kind) -> Life:
    if isinstance(kind, Parts):
        return max(map(life_of, kind.members), default=Life.OUTSIDE)
    return kind.life if isinstance(kind, Ref) else Life.OUTSIDE


def with_life(kind: Kind, life: Life) -> Kind:
    """A kind as it crosses a call, where a pointer's origin is forgotten."""
    if isinstance(kind, Parts):
        return Parts(tuple(with_life(member, life) for member in kind.members), kind.cls)
    return (
        Ref(kind.shape, Life.OUTSIDE if kind.shape.frozen else life)
        if isinstance(kind, Ref)
        else kind
    )


def words(shape: Shape) -> int:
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
    return 1


def title(kind: Kind | Shape) -> str:
    """The kind as a message names it."""
    match kind:
        case Scalar():
            return kind.title
        case Known(value=Inline()):
            return "a generator, lambda or method"
        case Known():
            return "None" if kind.value is None else f"a {type(kind.value).__name__}"
        case Ref():
            return title(kind.shape)
        case Parts() if kind.cls is tuple:
            return f"a tuple of {len(kind.members)}"
        case Parts() | Struct():
            return f"a {kind.cls.__name__}"
        case Array():
            return f"a list of {kind.length}"
    return "a list"
