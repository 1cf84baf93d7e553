"""The shapes of records, parameters and constants, and the kind that two kinds share."""

import dataclasses
import enum
import functools
import hashlib
import inspect
import typing
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from workbench.kit import Group, Pile, Record, Refusal, Step
from workbench.kit.records import fields, per_class

from .kinds import (
    BOOL,
    FLOAT,
    INT,
    NUMBERS,
    RANGE,
    STEP,
    WORD,
    Array,
    CannotCompileError,
    Kind,
    Known,
    Listed,
    Parts,
    Ref,
    Scalar,
    Shape,
    Struct,
    Vector,
    title,
    words,
)

SEQUENCES = (tuple, list, range, frozenset, set)


def token(value: Any) -> int:
    """The number that stands for a word, a step or a member of an enum."""
    if isinstance(value, Refusal):
        return bool(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, type):
        return _hashed(f"{value.__module__}.{value.__qualname__}")
    if isinstance(value, str):
        return _hashed(str.__str__(value)) if value else 0
    return _hashed(f"{type(value).__qualname__}.{value.name}")


@functools.lru_cache(4096)
def _hashed(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


@per_class
def scalar_of_class(cls: Any) -> Scalar | None:
    if issubclass(cls, enum.Enum):
        base = INT if issubclass(cls, int) else WORD
        return base if issubclass(cls, enum.Flag) else dataclasses.replace(base, choices=cls)
    bases = {bool: BOOL, Refusal: BOOL, int: INT, float: FLOAT, str: WORD}
    return next((kind for base, kind in bases.items() if issubclass(cls, base)), None)


def scalar_of(value: Any) -> Scalar | None:
    if isinstance(value, type) and issubclass(value, Step):
        return STEP
    return scalar_of_class(type(value))


def field_names(cls: Any) -> Sequence[str]:
    """The members of a named tuple or a frozen dataclass. Empty for any other class."""
    if dataclasses.is_dataclass(cls) and vars(cls).get("__setattr__"):
        return [field.name for field in dataclasses.fields(cls)]
    return getattr(cls, "_fields", ()) if issubclass(cls, tuple) else ()


def parts_of(value: Any) -> list[Any]:
    return [getattr(value, name) for name in field_names(type(value))] or list(value)


def shape_of_hint(hint: Any) -> Shape:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if isinstance(hint, type) and (scalar := scalar_of_class(hint)):
        return scalar
    if origin is typing.Annotated:
        return shape_of_hint(arguments[0])
    if origin is Literal:
        return _shared(map(shape_of_constant, arguments))
    if origin is type:
        return STEP
    if origin is tuple and arguments[-1:] != (...,):
        return Parts(tuple(map(shape_of_hint, arguments)))
    if origin in (tuple, list, frozenset, set, Sequence):
        return Listed(shape_of_hint(arguments[0]))
    if isinstance(hint, type) and issubclass(hint, Record | Group):
        return struct_of(hint)
    if isinstance(hint, type) and (names := field_names(hint)):
        hints = typing.get_type_hints(hint)
        return Parts(tuple(shape_of_hint(hints.get(name, int)) for name in names), hint)
    raise CannotCompileError(f"compiled code cannot read a value of type {hint}")


@per_class
def struct_of(cls: Any) -> Struct:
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
                hint = typing.get_type_hints(hint.func).get("return")
            shapes[name] = shape_of_hint(hint)
        except (CannotCompileError, NameError):
            continue
    return shapes


def shape_of_constant(value: Any) -> Shape:
    if scalar := scalar_of(value):
        return scalar
    if isinstance(value, Group):
        return struct_of(type(value))
    if field_names(type(value)):
        return Parts(tuple(map(shape_of_constant, parts_of(value))), type(value))
    if not isinstance(value, SEQUENCES):
        raise CannotCompileError(f"a table cannot hold a {type(value).__name__}")
    members = [shape_of_constant(item) for item in value]
    sorts = {item.plain if isinstance(item, Scalar) else None for item in set(members)}
    if len(sorts) > 1 and len(members) <= 8:
        return Parts(tuple(members))
    return Array(_shared(members), len(members), frozen=True)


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
        if isinstance(one, Array) and isinstance(other, Array) and one.length == other.length:
            return Array(_shared(filled), one.length, frozen=True)
        return Listed(_shared(filled))
    first, second = (
        Parts((x.item,) * x.length) if isinstance(x, Array) else x for x in (one, other)
    )
    if isinstance(first, Parts) and isinstance(second, Parts) and _alike(first, second):
        return Parts(tuple(map(_unify, first.members, second.members)), first.cls)
    raise _mixed(one, other)


def kind_in(shape: Shape) -> Kind:
    """The kind of the value that is read from memory of this shape."""
    if isinstance(shape, Parts):
        return Parts(tuple(map(kind_in, shape.members)), shape.cls)
    if isinstance(shape, Scalar):
        return shape
    return Ref(Vector(shape.item) if isinstance(shape, Vector) else shape)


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
    if isinstance(one, Ref) and isinstance(other, Ref) and one.shape == other.shape:
        return Ref(one.shape, max(one.life, other.life), one.field * (one.field == other.field))
    first, second = _as_parts(one), _as_parts(other)
    by_value = isinstance(one, Parts) or isinstance(other, Parts) or first == second == RANGE
    if by_value and first and second and _alike(first, second):
        return Parts(tuple(map(join, first.members, second.members)), first.cls)
    constants = [x.value for x in (one, other) if isinstance(x, Known)]
    tables = [x.shape for x in (one, other) if isinstance(x, Ref) and x.shape.frozen]
    if constants and len(constants) + len(tables) == 2 and None not in constants:
        if any(
            isinstance(constant, Mapping | type) or callable(constant) for constant in constants
        ):
            raise _mixed(one, other)
        return kind_in(_shared([*map(shape_of_constant, constants), *tables]))
    raise _mixed(one, other)


def _as_parts(kind: Kind) -> Parts | None:
    if isinstance(kind, Known) and isinstance(kind.value, range):
        return RANGE
    if isinstance(kind, Known) and (type(kind.value) is tuple or field_names(type(kind.value))):
        return Parts(tuple(settled(Known(x)) for x in parts_of(kind.value)), type(kind.value))
    if isinstance(kind, Ref) and isinstance(kind.shape, Array) and kind.shape.frozen:
        return Parts((kind_in(kind.shape.item),) * kind.shape.length)
    return kind if isinstance(kind, Parts) else None


def _alike(one: Parts, other: Parts) -> bool:
    return one.cls is other.cls and len(one.members) == len(other.members)


def _join_scalars(one: Scalar, other: Scalar) -> Scalar:
    if one.plain == other.plain:
        return one.plain
    if one.plain in NUMBERS and other.plain in NUMBERS:
        return max(one.plain, other.plain, key=NUMBERS.index)
    raise _mixed(one, other)


class MixedKindsError(CannotCompileError):
    pass


def _mixed(one: Kind | Shape, other: Kind | Shape) -> MixedKindsError:
    titles = title(one), title(other)
    hint = " (use NONE for no number)" if "None" in titles else ""
    second = "another kind of list" if titles[0] == titles[1] == "a list" else titles[1]
    return MixedKindsError(f"one value here is sometimes {titles[0]} and sometimes {second}{hint}")
