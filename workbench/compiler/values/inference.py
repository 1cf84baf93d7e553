"""The shapes of records and parameters, from their annotations."""

import dataclasses
import enum
import functools
import inspect
import types
import typing
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from workbench.kit import Group, Pile, Record, Refusal, Step
from workbench.kit.records import fields, per_class

from . import classes
from .classes import field_names
from .kinds import CannotCompileError, Kind, Ref
from .scalars import (
    BOOL,
    FLAGS,
    FLOAT,
    INT,
    MEMBER,
    MIXED,
    REFUSAL,
    STEP,
    WORD,
    Scalar,
    shared_scalar,
)
from .shapes import Array, Growing, Known, Listed, OneOf, Parts, Shape, Struct, Vector, words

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
            f"an enum whose members are also {mixed_in.__name__}s is not compiled. "
            "Use an IntEnum, a StrEnum or a plain Enum"
        )
    base = FLAGS if issubclass(cls, enum.Flag) else _MEMBERS[mixed_in]
    return dataclasses.replace(base, choices=cls)


def scalar_of(value: Any) -> Scalar | None:
    if isinstance(value, type) and issubclass(value, Step):
        return STEP
    return scalar_of_class(type(value))


def parts_of(value: Any) -> list[Any]:
    """The items or fields of a constant, whatever its class makes of a loop."""
    if isinstance(value, tuple):
        return list(tuple.__iter__(value))
    names = field_names(type(value))
    return [getattr(value, name) for name in names] if names else list(value)


def shape_of_hint(hint: Any, fraction: Scalar = MIXED) -> Shape:
    """`fraction` is the kind of a `float`. Unless pydantic has checked it, it may be an int."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    inner = functools.partial(shape_of_hint, fraction=fraction)
    if isinstance(hint, type) and (scalar := scalar_of_class(hint)):
        return fraction if scalar == FLOAT else scalar
    if origin is typing.Annotated:
        return inner(arguments[0])
    if origin is Literal:
        return _shape_of_literal(arguments)
    if hint in (None, types.NoneType):
        return Known(None)
    if origin in (typing.Union, types.UnionType):
        return OneOf(tuple(map(inner, arguments)))
    if origin is type and issubclass(arguments[0], Step):
        return STEP if arguments[0] is Step else dataclasses.replace(STEP, among=arguments[0])
    if origin is tuple and arguments[-1:] != (...,):
        return Parts(tuple(map(inner, arguments)))
    if origin in (tuple, list, Sequence, frozenset, set):
        return Listed(inner(arguments[0]), origin)
    if isinstance(hint, type) and issubclass(hint, Record | Group):
        return struct_of(hint)
    if isinstance(hint, type) and (names := field_names(hint)):
        hints = typing.get_type_hints(hint)
        return Parts(tuple(inner(hints.get(name, int)) for name in names), hint)
    raise CannotCompileError(
        f"compiled code cannot read a value of type {hint}. Use numbers, words and tuples"
    )


def _shape_of_literal(allowed: tuple[Any, ...]) -> Shape:
    shapes = list(dict.fromkeys(scalar_of(value) or Known(value) for value in allowed))
    shared = shapes[0] if isinstance(shapes[0], Scalar) else None
    for shape in shapes[1:]:
        shared = shared_scalar(shared, shape) if shared and isinstance(shape, Scalar) else None
    return dataclasses.replace(shared, among=allowed) if shared else OneOf(tuple(shapes))


@per_class
def struct_of(cls: Any) -> Struct:
    classes.require_inherited(cls, "__getattribute__")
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


def within(shape: Shape | Kind) -> Iterable[Shape | Kind | Growing]:
    """A shape or a kind, and all that it is made of."""
    yield shape
    match shape:
        case Ref():
            inner: Iterable[Any] = [shape.shape]
        case Struct():
            inner = [part for _, part in shape.fields.values()]
        case Parts() | OneOf():
            inner = shape.members
        case Array() | Vector() | Listed():
            inner = [shape.item]
        case _:
            inner = []
    for part in inner:
        yield from within(part)
