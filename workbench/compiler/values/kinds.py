"""What the compiler knows of a value (its kind) and of memory (its shape)."""

from __future__ import annotations

import dataclasses
import enum
import functools
import types
from collections.abc import Sequence
from typing import Any

from workbench.kit.lists import Fixed, Pile


class CannotCompileError(Exception):
    """Code outside what compiles. The innermost statement of the game's own code fills `where`."""

    where = ""


@dataclasses.dataclass(frozen=True)
class Scalar:
    """One machine word. `choices` is its enum, if it is sure to have one."""

    title: str
    ir: str
    choices: Any = None
    among: Any = None
    """For a field: the words of its `Literal`, or the class that its steps must extend."""

    @property
    def plain(self) -> Scalar:
        return Scalar(self.title, self.ir)


BOOL = Scalar("a bool", "i1")
INT = Scalar("a whole number", "i64")
"""Python may hold it as an int, a bool or a member of an IntEnum, so `is` cannot be answered."""
MIXED = Scalar("a number that is only sometimes whole", "double")
"""Python may hold it as an int, so it is kept small enough for a float to be exact."""
FLOAT = Scalar("a fraction", "double")
WORD = Scalar("a word", "i64")
MEMBER = Scalar("a member of an enum", "i64")
FLAGS = Scalar("a flag", "i64")
STEP = Scalar("a step", "i64")
STEP_OBJECT = Scalar("an instance of a step", "i64")
REFUSAL = Scalar("a refusal", "i1")
TRUTH = Scalar("a value that is only sometimes a refusal", "i1")
"""Nothing is known of it but whether it counts as true."""
NUMBERS = (BOOL, INT, MIXED, FLOAT)
FRACTIONS = (MIXED, FLOAT)
EXACT_IN_A_FLOAT = 2**53


@dataclasses.dataclass(frozen=True, eq=False)
class Known:
    """A Python object that is fixed as the code is compiled. It takes no room."""

    value: Any

    @functools.cached_property
    def _identity(self) -> object:
        value, cls = self.value, type(self.value)
        if cls in (float, range):
            return repr(value)
        if cls in (types.MethodType, int, str):
            return cls, value
        short = isinstance(value, tuple) and len(value) <= 16
        return (cls, *map(Known, tuple.__iter__(value))) if short else id(value)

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


class Maybe:
    """The class of a call's result that is None on some paths: whether there is a value, and it."""


class MaybeNone(Maybe):
    """The function has a `return` that gives None, and does not merely run off its end."""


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
    """A pile or a list: its length, its capacity, then its items."""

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
            return _one(kind.choices) if kind.choices else kind.title
        case Known(value=Inline()):
            return "a generator, lambda or method"
        case Known():
            return "None" if kind.value is None else _one(type(kind.value))
        case Ref():
            return title(kind.shape)
        case Parts() if kind.cls is tuple:
            return f"a tuple of {len(kind.members)}"
        case Parts() | Struct():
            return _one(kind.cls)
        case Array():
            return f"a list of {kind.length}"
        case Vector() if kind.cls is Pile:
            return "a pile"
    return "a list"


def _one(cls: type) -> str:
    return f"{'an' if cls.__name__[0].lower() in 'aeio' else 'a'} {cls.__name__}"
