"""The kind that holds values of several kinds, and the shape that holds several constants."""

import dataclasses
import functools
import operator
from collections.abc import Iterable
from typing import Any

from workbench.kit import Group

from . import classes
from .classes import SEQUENCES, field_names
from .inference import parts_of, scalar_of, struct_of
from .kinds import CannotCompileError, Kind, Ref, alternatives, is_callee, leaves
from .scalars import INT, Scalar, shared_scalar
from .shapes import (
    RANGE,
    Array,
    Growing,
    Holding,
    Known,
    Listed,
    OneOf,
    Parts,
    Shape,
    Vector,
    worked_out_once,
)

_MOST_LEAVES = 1000
_MOST_NESTING = 6
"""Of unions within unions. A tuple that is put inside itself would go on for ever."""
UNREAD = Known(object())
"""What a paused rule returns. Nothing reads it, so it takes on any other kind."""
_TABLES = (*SEQUENCES, Group)


@worked_out_once
def settled(kind: Kind) -> Kind:
    """The kind of a variable that is given such a value: a known number becomes any number."""
    if isinstance(kind, Parts):
        fixed = int(is_callee(kind))
        members = (*kind.members[:fixed], *map(settled, kind.members[fixed:]))
        return kind if all(map(operator.is_, members, kind.members)) else Parts(members, kind.cls)
    return (scalar_of(kind.value) or kind) if isinstance(kind, Known) else kind


def join(one: Kind, other: Kind) -> Kind:
    """The kind that holds values of either settled kind. The members of `one` keep their places."""
    if one == other or UNREAD in (one, other):
        return other if one == UNREAD else one
    members = list(alternatives(one))
    for new in alternatives(other):
        place, kind = place_among(members, new)
        members[place : place + 1] = [kind]
    if len(members) == 1:
        return members[0]
    union = OneOf(tuple(members))
    if sum(1 for _ in leaves(union)) > _MOST_LEAVES or _nesting(union) > _MOST_NESTING:
        raise CannotCompileError("one value here takes too many forms. Keep its parts in a list")
    return union


def _nesting(kind: Kind) -> int:
    inside = map(_nesting, kind.members) if isinstance(kind, Parts | OneOf) else ()
    return max(inside, default=0) + isinstance(kind, OneOf)


def joined(kinds: Iterable[Kind]) -> Kind:
    return functools.reduce(join, map(settled, kinds))


def place_among(members: list[Kind], new: Kind) -> tuple[int, Kind]:
    """The member of a union that can take in a kind, or else the end, and what it then is."""
    if new in members:
        return members.index(new), new
    merges = [(place, kind) for place, old in enumerate(members) if (kind := _merged(old, new))]
    unchanged = [(place, kind) for place, kind in merges if kind == members[place]]
    return (*unchanged, *merges, (len(members), new))[0]


def widen(holding: Holding, kind: Kind) -> None:
    """Let a list, or the result of a function, hold one more kind."""
    while (old := holding.kind) != (new := kind if old in (None, kind) else joined([old, kind])):
        # A list can hold itself, and then joining has widened it already.
        if holding.kind is old:
            holding.shared.hold(new)


def _share(one: Holding, other: Holding) -> None:
    """Two lists meet in one place, so that from now on each may hold what the other does."""
    if (first := one.shared) is not (second := other.shared):
        second.follows, readers = first, second.readers
        if second.own:
            widen(first, second.own)
        if first.kind == second.own:
            first.shared.readers += readers
        else:
            second.hold(None)


def _merged(one: Kind, other: Kind) -> Kind | None:
    """The one kind, with no tag, that holds both."""
    if isinstance(one, Scalar) and isinstance(other, Scalar):
        two_enums = one.choices and other.choices and one.choices is not other.choices
        return None if two_enums else shared_scalar(one, other)
    if isinstance(one, Ref) and isinstance(other, Ref):
        mine, theirs = one.shape, other.shape
        if isinstance(mine, Growing) and isinstance(theirs, Growing) and mine.cls is theirs.cls:
            _share(mine.holding, theirs.holding)
            return one
        if mine != theirs:
            return None
        return Ref(mine, max(one.life, other.life), one.field * (one.field == other.field))
    first, second = _as_parts(one), _as_parts(other)
    by_value = isinstance(one, Parts) or isinstance(other, Parts) or first == second == RANGE
    if by_value and first and second and _alike(first, second):
        return Parts(tuple(map(join, first.members, second.members)), first.cls)
    return _merged_tables(one, other)


def _merged_tables(one: Kind, other: Kind) -> Kind | None:
    shapes: list[Any] = []
    for kind in (one, other):
        if isinstance(kind, Known) and _is_table(kind.value):
            shapes.append(shape_of_constant(kind.value))
        elif isinstance(kind, Ref) and kind.shape.frozen:
            shapes.append(kind.shape)
    if len(shapes) < 2 or shapes[0].cls is not shapes[1].cls or not (shape := _unified(*shapes)):
        return None
    # What is in memory already cannot be laid out anew.
    kind = kind_in(shape)
    return kind if all(x == kind or isinstance(x, Known) for x in (one, other)) else None


def _is_table(value: Any) -> bool:
    return isinstance(value, _TABLES) or bool(field_names(type(value)))


def _as_parts(kind: Kind) -> Parts | None:
    if isinstance(kind, Known) and isinstance(kind.value, range):
        return RANGE
    if isinstance(kind, Known) and (type(kind.value) is tuple or field_names(type(kind.value))):
        return Parts(tuple(settled(Known(x)) for x in parts_of(kind.value)), type(kind.value))
    if isinstance(kind, Ref) and isinstance(kind.shape, Array) and kind.shape.cls is tuple:
        return Parts((kind_in(kind.shape.item),) * kind.shape.length)
    return kind if isinstance(kind, Parts) else None


def _alike(one: Parts, other: Parts) -> bool:
    same_code = not is_callee(one) or one.members[:1] == other.members[:1]
    return one.cls is other.cls and len(one.members) == len(other.members) and same_code


def kind_in(shape: Shape) -> Kind:
    """The kind of the value that is read from memory of this shape."""
    match shape:
        case Parts():
            return Parts(tuple(map(kind_in, shape.members)), shape.cls)
        case OneOf():
            return joined(map(kind_in, shape.members))
        case Scalar():
            return dataclasses.replace(shape, among=None) if shape.among else shape
        case Known():
            return shape
    return Ref(dataclasses.replace(shape, capacity=0) if isinstance(shape, Vector) else shape)


def shape_of_constant(value: Any) -> Shape:
    if scalar := scalar_of(value):
        return scalar
    if not _is_table(value):
        return Known(value)
    if isinstance(value, Group):
        return struct_of(type(value))
    members = [shape_of_constant(item) for item in parts_of(value)]
    if field_names(type(value)):
        return Parts(tuple(members), type(value))
    classes.require_ordinary(type(value))
    cls = classes.container_of(value)
    sorts = {item.plain if isinstance(item, Scalar) else None for item in set(members)}
    if len(sorts) > 1 and len(members) <= 8:
        return Parts(tuple(members), cls)
    return Array(_shared(members), len(members), cls)


def _shared(shapes: Iterable[Shape]) -> Shape:
    """The shape that holds constants of any of these shapes."""
    members: list[Shape] = []
    flat = (x for one in shapes for x in (one.members if isinstance(one, OneOf) else [one]))
    for new in dict.fromkeys(flat):
        found = ((place, x) for place, old in enumerate(members) if (x := _unified(old, new)))
        place, shape = next(found, (len(members), new))
        members[place : place + 1] = [shape]
    return OneOf(tuple(members)) if len(members) > 1 else next(iter(members), INT)


def _unified(one: Any, other: Any) -> Shape | None:
    if one == other:
        return one  # type: ignore[no-any-return]
    if isinstance(one, Scalar) and isinstance(other, Scalar):
        return _merged(one, other)  # type: ignore[return-value]
    if isinstance(one, Array | Listed) and isinstance(other, Array | Listed):
        if one.cls is not other.cls:
            return None
        filled = [x.item for x in (one, other) if isinstance(x, Listed) or x.length]
        if isinstance(one, Array) and isinstance(other, Array) and one.length == other.length:
            return Array(_shared(filled), one.length, one.cls)
        return Listed(_shared(filled), one.cls)
    first, second = (
        Parts((x.item,) * x.length, x.cls) if isinstance(x, Array) else x for x in (one, other)
    )
    if isinstance(first, Parts) and isinstance(second, Parts) and _alike(first, second):
        return Parts(tuple(map(_shared, zip(first.members, second.members))), first.cls)
    return None
