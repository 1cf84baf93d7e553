"""The shapes of records, parameters and constants, and the kind that two kinds share."""

import dataclasses
import enum
import functools
import inspect
import typing
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal

from workbench.kit import Group, Pile, Record, Refusal, Step
from workbench.kit.records import fields, per_class

from . import classes
from .classes import SEQUENCES, field_names
from .kinds import CannotCompileError, Kind, Known, Ref, title
from .scalars import (
    BOOL,
    FLAGS,
    FLOAT,
    INT,
    MEMBER,
    MIXED,
    NUMBERS,
    REFUSAL,
    STEP,
    TRUTH,
    WORD,
    Scalar,
)
from .shapes import RANGE, Array, Listed, Parts, Shape, Struct, Vector, words

_SCALARS = {bool: BOOL, Refusal: REFUSAL, int: INT, float: FLOAT, str: WORD}
_MEMBERS = {int: INT, str: WORD, object: MEMBER}


@per_class
def scalar_of_class(cls: Any) -> Scalar | None:
    if not issubclass(cls, enum.Enum):
        return _SCALARS.get(cls)
    classes.require_ordinary(cls)
    mixed_in = vars(cls)["_member_type_"]
    if mixed_in not in _MEMBERS:
        raise CannotCompileError(
            f"an enum whose members are also {mixed_in.__name__}s is not compiled"
        )
    base = FLAGS if issubclass(cls, enum.Flag) else _MEMBERS[mixed_in]
    return dataclasses.replace(base, choices=cls)


def scalar_of(value: Any) -> Scalar | None:
    if isinstance(value, type) and issubclass(value, Step):
        return STEP
    return scalar_of_class(type(value))


def parts_of(value: Any) -> list[Any]:
    classes.require_ordinary(type(value))
    return (
        list(value)
        if isinstance(value, SEQUENCES)
        else [getattr(value, name) for name in field_names(type(value))]
    )


def shape_of_hint(hint: Any, fraction: Scalar = MIXED) -> Shape:
    """`fraction` is the kind of a `float`. Unless pydantic has checked it, it may be an int."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    inner = functools.partial(shape_of_hint, fraction=fraction)
    if isinstance(hint, type) and (scalar := scalar_of_class(hint)):
        return fraction if scalar == FLOAT else scalar
    if origin is typing.Annotated:
        return inner(arguments[0])
    if origin is Literal:
        shape = _shared(map(shape_of_constant, arguments))
        assert isinstance(shape, Scalar)
        return dataclasses.replace(shape, among=arguments)
    if origin is type and issubclass(arguments[0], Step):
        return STEP if arguments[0] is Step else dataclasses.replace(STEP, among=arguments[0])
    if origin is tuple and arguments[-1:] != (...,):
        return Parts(tuple(map(inner, arguments)))
    if origin in (tuple, list, Sequence):
        return Listed(inner(arguments[0]), tuple)
    if origin in (frozenset, set):
        return Listed(inner(arguments[0]), Collection)
    if isinstance(hint, type) and issubclass(hint, Record | Group):
        return struct_of(hint)
    if isinstance(hint, type) and (names := field_names(hint)):
        classes.require_ordinary(hint)
        hints = typing.get_type_hints(hint)
        return Parts(tuple(inner(hints.get(name, int)) for name in names), hint)
    raise CannotCompileError(f"compiled code cannot read a value of type {hint}")


@per_class
def struct_of(cls: Any) -> Struct:
    classes.require_inherited(cls, "__getattribute__", "__setattr__")
    shapes = _record_shapes(cls) if issubclass(cls, Record) else _group_shapes(cls)
    placed, offset = {}, 0
    for name, shape in shapes.items():
        placed[name] = offset, shape
        offset += words(shape)
    return Struct(cls, placed, offset, frozen=issubclass(cls, Group))


def _record_shapes(cls: Any) -> dict[str, Shape]:
    shapes = {}
    for name, field in fields(cls).items():
        pile = field.item is Pile
        shape = Vector(INT, field.declared.capacity) if pile else shape_of_hint(field.item)
        for length in reversed(field.declared.lengths):
            shape = Array(shape, length)
        shapes[name] = shape
    return shapes


def _group_shapes(cls: Any) -> dict[str, Shape]:
    """The fields and cached properties that compiled code can read. It need not read them all."""
    hints = {name: field.annotation for name, field in cls.model_fields.items()}
    for name, member in inspect.getmembers_static(cls):
        if isinstance(member, functools.cached_property):
            hints[name] = member
    shapes = {}
    for name, hint in hints.items():
        try:
            if isinstance(hint, functools.cached_property):
                shape = shape_of_hint(typing.get_type_hints(hint.func).get("return"))
            else:
                shape = shape_of_hint(hint, FLOAT)
        except (CannotCompileError, NameError):
            continue
        if not any(isinstance(x, Struct) and not x.frozen for x in within(shape)):
            shapes[name] = shape
    return shapes


def within(shape: Shape | Kind) -> Iterable[Shape | Kind]:
    """A shape or a kind, and all that it is made of."""
    yield shape
    match shape:
        case Ref():
            inner: Iterable[Any] = [shape.shape]
        case Struct():
            inner = [part for _, part in shape.fields.values()]
        case Parts():
            inner = shape.members
        case Array() | Vector() | Listed():
            inner = [shape.item]
        case _:
            inner = []
    for part in inner:
        yield from within(part)


def shape_of_constant(value: Any) -> Shape:
    if scalar := scalar_of(value):
        return scalar
    if isinstance(value, Group):
        return struct_of(type(value))
    if not (isinstance(value, SEQUENCES) or field_names(type(value))):
        raise CannotCompileError(f"a table cannot hold a {type(value).__name__}")
    members = [shape_of_constant(item) for item in parts_of(value)]
    if field_names(type(value)):
        return Parts(tuple(members), type(value))
    cls = classes.container_of(value)
    sorts = {item.plain if isinstance(item, Scalar) else None for item in set(members)}
    if len(sorts) > 1 and len(members) <= 8:
        return Parts(tuple(members), cls)
    return Array(_shared(members), len(members), cls)


def _shared(shapes: Iterable[Shape]) -> Shape:
    return functools.reduce(_unify, list(dict.fromkeys(shapes)) or [INT])


def _unify(one: Shape, other: Shape) -> Shape:
    """The shape that holds constants of either shape."""
    if one == other:
        return one
    if isinstance(one, Scalar) and isinstance(other, Scalar):
        return _join_scalars(one, other)
    if isinstance(one, Array | Listed) and isinstance(other, Array | Listed):
        filled = [x.item for x in (one, other) if isinstance(x, Listed) or x.length]
        cls = classes.shared_container(one.cls, other.cls)
        if isinstance(one, Array) and isinstance(other, Array) and one.length == other.length:
            return Array(_shared(filled), one.length, cls)
        return Listed(_shared(filled), cls)
    first, second = (
        Parts((x.item,) * x.length, x.cls) if isinstance(x, Array) else x for x in (one, other)
    )
    if isinstance(first, Parts) and isinstance(second, Parts) and _alike(first, second):
        return Parts(tuple(map(_unify, first.members, second.members)), first.cls)
    raise _mixed(one, other)


def kind_in(shape: Shape) -> Kind:
    """The kind of the value that is read from memory of this shape."""
    if isinstance(shape, Parts):
        return Parts(tuple(map(kind_in, shape.members)), shape.cls)
    if isinstance(shape, Scalar):
        return dataclasses.replace(shape, among=None)
    return Ref(dataclasses.replace(shape, capacity=0) if isinstance(shape, Vector) else shape)


def settled(kind: Kind) -> Kind:
    """The kind of a variable that is given such a value: a known number becomes any number."""
    if isinstance(kind, Parts):
        return Parts(tuple(map(settled, kind.members)), kind.cls)
    return (scalar_of(kind.value) or kind) if isinstance(kind, Known) else kind


def join(one: Kind, other: Kind) -> Kind:
    """The kind that holds values of either settled kind."""
    if one == other:
        return one
    if isinstance(one, Scalar) and isinstance(other, Scalar):
        return _join_scalars(one, other)
    if (
        isinstance(one, Ref)
        and isinstance(other, Ref)
        and (shape := either(one.shape, other.shape))
    ):
        return Ref(shape, max(one.life, other.life), one.field * (one.field == other.field))
    first, second = _as_parts(one), _as_parts(other)
    by_value = isinstance(one, Parts) or isinstance(other, Parts) or first == second == RANGE
    if by_value and first and second and _alike(first, second):
        return Parts(tuple(map(join, first.members, second.members)), first.cls)
    constants = [x.value for x in (one, other) if isinstance(x, Known)]
    tables = [x.shape for x in (one, other) if isinstance(x, Ref) and x.shape.frozen]
    storable = all(isinstance(x, (*SEQUENCES, Group)) or field_names(type(x)) for x in constants)
    if constants and len(constants) + len(tables) == 2 and storable:
        return kind_in(_shared([*map(shape_of_constant, constants), *tables]))
    raise _mixed(one, other)


def either(one: Any, other: Any) -> Any:
    """The shape of memory that is laid out as both are, if they differ only in their class."""
    if isinstance(one, Struct) or type(one) is not type(other) or one.frozen != other.frozen:
        return one if one == other else None
    cls = classes.shared_container(one.cls, other.cls)
    first, second = (dataclasses.replace(shape, cls=cls) for shape in (one, other))
    return first if first == second else None


def _as_parts(kind: Kind) -> Parts | None:
    if isinstance(kind, Known) and isinstance(kind.value, range):
        return RANGE
    if isinstance(kind, Known) and (type(kind.value) is tuple or field_names(type(kind.value))):
        return Parts(tuple(settled(Known(x)) for x in parts_of(kind.value)), type(kind.value))
    if isinstance(kind, Ref) and isinstance(kind.shape, Array) and kind.shape.cls is tuple:
        return Parts((kind_in(kind.shape.item),) * kind.shape.length)
    return kind if isinstance(kind, Parts) else None


def _alike(one: Parts, other: Parts) -> bool:
    return one.cls is other.cls and len(one.members) == len(other.members)


def _join_scalars(one: Scalar, other: Scalar) -> Scalar:
    kinds = {one.plain, other.plain}
    if len(kinds) == 1 and (one.choices is other.choices or not kinds & {MEMBER, FLAGS}):
        return dataclasses.replace(
            one.plain, choices=one.choices if one.choices is other.choices else None
        )
    if kinds <= {*NUMBERS}:
        return INT if kinds == {BOOL, INT} else MIXED
    if kinds & {REFUSAL, TRUTH}:
        return TRUTH
    raise _mixed(one, other)


class MixedKindsError(CannotCompileError):
    pass


def _mixed(one: Kind | Shape, other: Kind | Shape) -> MixedKindsError:
    titles = title(one), title(other)
    hint = " (use NONE for no number)" if "None" in titles else ""
    second = "another kind of it" if titles[0] == titles[1] else titles[1]
    return MixedKindsError(f"one value here is sometimes {titles[0]} and sometimes {second}{hint}")
