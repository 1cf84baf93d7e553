"""What the compiler knows of a value: its kind."""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Callable

from workbench.kit.lists import Pile

from .scalars import Scalar
from .shapes import (
    Array,
    Growing,
    Holding,
    Known,
    Listed,
    OneOf,
    Parts,
    Shape,
    Struct,
    Vector,
    worked_out_once,
)


class CannotCompileError(Exception):
    """Code outside what compiles. The innermost statement of the game's own code fills `where`."""

    where = ""
    others: tuple[CannotCompileError, ...] = ()
    """The obstacles that were found after this one."""

    def listing(self) -> str:
        """Every obstacle with its place, one a line."""
        return "\n".join(f"{x.where}: {x}".removeprefix(": ") for x in (self, *self.others))


class Life(enum.IntEnum):
    """How long memory lasts."""

    OUTSIDE = 0
    CALL = 1
    ONE_PASS_OF_A_LOOP = 2


@dataclasses.dataclass(frozen=True)
class Ref:
    """A pointer. `field` names the field that it lies in, which tells LLVM what cannot overlap."""

    shape: Struct | Array | Vector | Listed | Growing
    life: Life = Life.OUTSIDE
    field: str = ""


SCRATCH = "(scratch)"
"""The `field` of an array or a pile that a function has made for itself.

Those of a record that `_is_scratch` have it too, so that one translation serves them all.
"""
Kind = Scalar | Known | Parts | Ref | OneOf


@dataclasses.dataclass(eq=False)
class Inline:
    """Stands for a generator, whose code is spliced in where it is gone through.

    A function that takes or gives one is inlined.
    """

    life: Life


class Callee:
    """The class of `Parts` that can be called. Its first member is a constant that says what."""


def is_callee(kind: Kind) -> bool:
    return isinstance(kind, Parts) and issubclass(kind.cls, Callee)


def alternatives(kind: Kind) -> tuple[Kind, ...]:
    """The members of a union, or else the kind alone."""
    return kind.members if isinstance(kind, OneOf) else (kind,)


@worked_out_once
def leaves(kind: Kind) -> tuple[Kind, ...]:
    """The kinds within tuples and unions."""
    if isinstance(kind, Parts | OneOf):
        return tuple(leaf for member in kind.members for leaf in leaves(member))
    return (kind,)


def with_pointers(kind: Kind, change: Callable[[Ref], Kind]) -> Kind:
    if isinstance(kind, Parts | OneOf):
        members = tuple(with_pointers(member, change) for member in kind.members)
        return Parts(members, kind.cls) if isinstance(kind, Parts) else OneOf(members)
    return change(kind) if isinstance(kind, Ref) else kind


@worked_out_once
def holds_generator(kind: Kind) -> bool:
    return any(isinstance(x, Known) and isinstance(x.value, Inline) for x in leaves(kind))


def holds_record(kind: Kind) -> bool:
    """Whether it points to a record, an array or a pile, which a function may have made."""
    return any(isinstance(x, Ref) and _is_mortal(x) for x in leaves(kind))


def _is_mortal(pointer: Ref) -> bool:
    return not (pointer.shape.frozen or isinstance(pointer.shape, Growing))


def holdings_in(*kinds: Kind) -> set[Holding]:
    """What is held by every list that can be reached from values of these kinds."""
    found: set[Holding] = set()
    waiting = list(kinds)
    while waiting:
        for leaf in leaves(waiting.pop()):
            shape = leaf.shape if isinstance(leaf, Ref) else None
            if isinstance(shape, Growing) and (holding := shape.holding.shared) not in found:
                found.add(holding)
                waiting += [holding.kind] if holding.kind else []
    return found


@worked_out_once
def life_of(kind: Kind) -> Life:
    lasting = (x.value if isinstance(x, Known) else x for x in leaves(kind))
    return max((x.life for x in lasting if isinstance(x, Ref | Inline)), default=Life.OUTSIDE)


def with_life(kind: Kind, life: Life) -> Kind:
    """A kind as it crosses a call, where it is forgotten how long each pointer lasts."""
    if life == life_of(kind) == Life.OUTSIDE:
        return kind
    return with_pointers(
        kind, lambda x: Ref(x.shape, life if _is_mortal(x) else Life.OUTSIDE, x.field)
    )


def title(kind: Kind | Shape | Growing) -> str:
    """The kind as a message names it."""
    match kind:
        case Scalar():
            return _one(kind.choices) if kind.choices else kind.title
        case Known(value=Inline()):
            return "a generator"
        case Known():
            return "None" if kind.value is None else _one(type(kind.value))
        case Ref():
            return title(kind.shape)
        case OneOf():
            return " or ".join(dict.fromkeys(map(title, kind.members)))
        case Parts() if kind.cls is tuple:
            return f"a tuple of {len(kind.members)}"
        case Parts() if is_callee(kind):
            return "a function"
        case Parts() | Struct():
            return _one(getattr(kind.cls, "_stands_for", kind.cls))
        case Vector() if kind.cls is Pile:
            return "a pile"
        case _ if kind.cls is tuple:
            return "a tuple"
        case Array():
            return f"a list of {kind.length}"
    return "a list"


def _one(cls: type) -> str:
    return f"{'an' if cls.__name__[0].lower() in 'aeio' else 'a'} {cls.__name__}"
