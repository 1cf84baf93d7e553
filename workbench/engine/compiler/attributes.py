"""`value.name`: a field, a property, a method, or a constant of a class."""

from __future__ import annotations

import dataclasses
import enum
import functools
import inspect
from collections.abc import Mapping
from types import FunctionType
from typing import TYPE_CHECKING, Any

from workbench.kit import Pile, Record

from . import access, calls, library
from .kinds import (
    INT,
    STEP,
    UNKNOWN,
    CannotCompileError,
    Inline,
    Parts,
    Scalar,
    Struct,
    Value,
    Vector,
    known,
    title,
    unpacked,
)
from .shapes import SEQUENCES, field_names

if TYPE_CHECKING:
    from .frame import Frame


@dataclasses.dataclass(eq=False)
class Method(Inline):
    function: Any
    holder: Value


@dataclasses.dataclass(eq=False)
class StepMethod(Inline):
    """A method of whichever step the state is at."""

    name: str
    step: Value


@dataclasses.dataclass(eq=False)
class Super(Inline):
    after: type
    holder: Value


def attribute(frame: Frame, holder: Value, name: str) -> Value:
    constant, kind = holder.constant, holder.kind
    if isinstance(constant, Super):
        order = _class_of(constant.holder).__mro__
        later = order[order.index(constant.after) + 1 :]
        owner = next((cls for cls in later if name in vars(cls)), object)
        return _of_class(frame, constant.holder, owner, name)
    if constant is not UNKNOWN:
        return _of_constant(frame, holder, name)
    if place := access.field_place(frame, holder, name):
        return place.read(frame)
    if kind == STEP:
        return known(StepMethod(name, holder))
    if isinstance(kind, Parts):
        names = ("start", "stop", "step") if kind.cls is range else field_names(kind.cls)
        if name in names:
            return unpacked(holder)[names.index(name)]
    if isinstance(kind, Scalar) and kind.choices and not callable(vars(kind.choices).get(name)):
        if name == "value" and kind.plain == INT:
            return Value(INT, holder.slots)
        if not callable(getattr(next(iter(kind.choices)), name, len)):
            table = {member: getattr(member, name) for member in kind.choices}
            return access.subscript(frame, known(table), holder)
    sequence = isinstance(kind, Parts) or (holder.shape and not isinstance(holder.shape, Struct))
    if sequence and not isinstance(getattr(_class_of(holder), name, None), property | FunctionType):
        return _of_class(frame, holder, library.Sequence, name)
    if isinstance(holder.shape, Vector) and name in ("append", "extend", "pop", "reverse"):
        return _of_class(frame, holder, library.Sequence, name)
    return _of_class(frame, holder, _class_of(holder), name)


def _class_of(holder: Value) -> Any:
    kind, shape = holder.kind, holder.shape
    if holder.constant is not UNKNOWN:
        return type(holder.constant)
    if isinstance(kind, Scalar):
        return kind.choices or int
    if isinstance(kind, Parts):
        return kind.cls
    return shape.cls if isinstance(shape, Struct) else Pile if isinstance(shape, Vector) else tuple


def _of_class(frame: Frame, holder: Value, cls: type, name: str) -> Value:
    member = frame.program.lookups.member(cls, name)
    if isinstance(member, functools.cached_property) or name in getattr(cls, "model_fields", ()):
        raise CannotCompileError(
            f"{cls.__name__}.{name} needs a declared type made of numbers, words and tuples"
        )
    if member is UNKNOWN:
        raise CannotCompileError(f"{title(holder.kind)} has no `{name}` that compiles")
    if isinstance(member, property):
        return calls.call(frame, member.fget, [holder], {})
    if isinstance(member, staticmethod | classmethod):
        return known(getattr(cls, name))
    method = isinstance(member, FunctionType) or inspect.ismethoddescriptor(member)
    return known(Method(member, holder) if method else member)


def _of_constant(frame: Frame, holder: Value, name: str) -> Value:
    constant = holder.constant
    if isinstance(constant, Record | Inline):
        raise CannotCompileError(f"{title(holder.kind)} kept in a global cannot be used here")
    if isinstance(constant, SEQUENCES) and name in ("index", "count"):
        return _of_class(frame, holder, library.Sequence, name)
    if isinstance(constant, Mapping) and name in ("get", "keys", "values", "items"):
        if name == "get":
            return known(Method(library.lookup, holder))
        return known(Method(tuple, known(tuple(getattr(constant, name)()))))
    if isinstance(constant, enum.Enum) and name in ("name", "value"):
        return known(getattr(constant, name))
    value = frame.program.lookups.attribute(constant, name)
    if value is UNKNOWN:
        raise CannotCompileError(f"{title(holder.kind)} has no attribute {name}")
    return known(value)
