"""`value.name`: a field, a property, a method, or a constant of a class."""

from __future__ import annotations

import dataclasses
import enum
import functools
import types
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from workbench.kit import Pile, Record
from workbench.kit.lists import Fixed

from ..values import classes
from ..values.classes import MAPPINGS, SEQUENCES, field_names
from ..values.kinds import CannotCompileError, Inline, title
from ..values.memory import token
from ..values.operands import UNKNOWN, Value, known, unpacked
from ..values.scalars import FLAGS, INT, STEP_OBJECT, Scalar
from ..values.shapes import Parts
from . import access, calls
from .builtin import library
from .conversions import class_of

if TYPE_CHECKING:
    from .frame import Frame

SWITCHED = ("list_legal", "refusal", "apply", "square", "action")
"""The methods that can be called on whichever step the state is at."""


@dataclasses.dataclass(eq=False)
class BoundMethod(Inline):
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
    constant, kind, cls = holder.constant, holder.kind, class_of(holder)
    if isinstance(constant, Super):
        order = class_of(constant.holder).__mro__
        later = order[order.index(constant.after) + 1 :]
        owner = next((base for base in later if name in vars(base)), object)
        return _of_class(frame, constant.holder, owner, name)
    if constant is not UNKNOWN:
        return _of_constant(frame, holder, name)
    if place := access.field_place(frame, holder, name):
        return place.read(frame)
    if kind == STEP_OBJECT and name in SWITCHED:
        return known(StepMethod(name, holder))
    if cls is Pile and name == "capacity":
        return access.header_place(frame, holder, name).read(frame)
    if isinstance(kind, Scalar) and kind.choices and (found := _of_member(frame, holder, name)):
        return found
    own = isinstance(frame.program.lookups.member(cls, name), property | types.FunctionType)
    if isinstance(kind, Parts) and not own:
        names = ("start", "stop", "step") if cls is range else field_names(cls)
        if name in names:
            return unpacked(holder)[names.index(name)]
    if issubclass(cls, Sequence) and not isinstance(kind, Scalar) and not own:
        # A list in a state refuses to change its length, and its `copy` is a plain list.
        growing = cls is list and not (isinstance(kind, Parts) or holder.shape.frozen)  # type: ignore[union-attr]
        if growing or name in ("index", "count") or (name == "copy" and issubclass(cls, list)):
            return _of_class(frame, holder, library.List, name)
    return _of_class(frame, holder, cls, name)


def _of_member(frame: Frame, holder: Value, name: str) -> Value | None:
    """What differs between the members of an enum, as a table. None for a method."""
    kind = holder.kind
    assert isinstance(kind, Scalar)
    members, written = list(kind.choices), frame.program.lookups.member(kind.choices, name)
    is_value = name == "value" and written is vars(enum.Enum)["value"]
    if is_value and kind.plain in (INT, FLAGS) and all(x.value == token(x) for x in members):
        return Value(INT, holder.slots)
    getter = getattr(written, "fget", None)
    if callable(written) or isinstance(written, classmethod) or kind.plain == FLAGS:
        return None
    if getter and not frame.program.narration.changes_nothing(getter):
        return None
    table = {member: _of_constant(frame, known(member), name).constant for member in members}
    return access.subscript(frame, known(table), holder)


def _of_class(frame: Frame, holder: Value, cls: type, name: str) -> Value:
    member = frame.program.lookups.member(cls, name)
    if isinstance(member, functools.cached_property) or name in getattr(cls, "model_fields", ()):
        raise CannotCompileError(
            f"{cls.__name__}.{name} needs a declared type made of numbers, words and tuples"
        )
    if type(member) is property:
        return calls.call(frame, member.fget, [holder], {})
    if type(member) in (staticmethod, classmethod):
        return known(member.__get__(None, class_of(holder)))
    method = isinstance(member, types.FunctionType | types.MethodDescriptorType | calls.CACHED)
    if method and member is not Fixed.append:
        return known(BoundMethod(member, holder))
    if not (
        member is UNKNOWN or hasattr(type(member), "__get__") or isinstance(holder.kind, Scalar)
    ):
        return known(member)
    raise CannotCompileError(f"{title(holder.kind)} has no `{name}` that compiles")


def _of_constant(frame: Frame, holder: Value, name: str) -> Value:
    constant, program = holder.constant, frame.program
    if isinstance(constant, Record | Inline):
        raise CannotCompileError(f"{title(holder.kind)} kept in a global cannot be used here")
    member = program.lookups.member(constant, name)
    searching = name in ("index", "count") and isinstance(member, types.MethodDescriptorType)
    if searching and isinstance(constant, SEQUENCES) and not isinstance(constant, classes.View):
        return _of_class(frame, holder, library.List, name)
    if type(constant) in MAPPINGS and name in ("get", "keys", "values", "items"):
        if name == "get":
            return known(BoundMethod(library.lookup, holder))
        return known(BoundMethod(library.itself, known(classes.View(getattr(constant, name)()))))
    classes.require_inherited(type(constant), "__getattribute__", "__getattr__")
    classes.require_inherited(type(member), "__get__")
    getter = None if isinstance(constant, type) else getattr(member, "fget", None)
    if getter and not program.narration.changes_nothing(getter):
        return calls.call(frame, getter, [holder], {})
    value = program.lookups.attribute(constant, name)
    if value is UNKNOWN:
        raise CannotCompileError(f"{title(holder.kind)} has no attribute {name}")
    return known(value)
