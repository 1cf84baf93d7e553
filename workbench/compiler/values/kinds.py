"""What the compiler knows of a value: its kind."""

from __future__ import annotations

import dataclasses
import enum
import functools
import types
from typing import Any

from workbench.kit.lists import Pile

from .scalars import Scalar
from .shapes import Array, Listed, Parts, Shape, Struct, Vector


class CannotCompileError(Exception):
    """Code outside what compiles. The innermost statement of the game's own code fills `where`."""

    where = ""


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


class Maybe:
    """The class of a call's result that is None on some paths: whether there is a value, and it."""


class MaybeNone(Maybe):
    """The function has a `return` that gives None, and does not merely run off its end."""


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


class Inline:
    """A known object that stands for code of the function at hand, such as a generator.

    It cannot be stored, and a function that is given one is inlined.
    """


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
