"""`value.name`: a field, a property, a method, or a constant of a class."""

from __future__ import annotations

import enum
import functools
import types
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import classes
from workbench.compiler.values.classes import MAPPINGS, SEQUENCES, field_names
from workbench.compiler.values.kinds import CannotCompileError, title
from workbench.compiler.values.operands import UNKNOWN, Value, known, unpacked
from workbench.compiler.values.scalars import BOOL, FLAGS, FLOAT, INT, STEP_OBJECT, Scalar
from workbench.compiler.values.shapes import Parts, Struct
from workbench.compiler.values.tokens import token
from workbench.kit import Pile, Record
from workbench.kit.lists import Fixed

from .. import access, calls, conversions, program
from ..emitter import Label
from ..library import basics, sequences, words
from . import closures, generators, lists, special, subscripts, unions

if TYPE_CHECKING:
    from ..frame import Frame


_OF_A_COPY = {
    "copy", "union", "intersection", "difference", "symmetric_difference", "issubset", "issuperset",
    "isdisjoint", "most_common", "elements", "total",
}  # fmt: skip
"""The methods of a constant set or dict that a copy of it can answer."""


@unions.for_any_kind
def attribute(frame: Frame, holder: Value, name: str, absent: Label | None = None) -> Value:
    """`holder.name`. If there is none, code goes on at `absent`."""
    absent = absent or frame.scope.absent
    if found := _found(frame, holder, name):
        return found
    if own := special.method(frame, holder, "__getattr__"):
        source = frame.program.source(own)
        arguments = calls.bound(source.signature, own, [holder, known(name)], {})
        return calls.inline(frame, source, arguments, absent=absent)
    if absent and _surely_lacks(holder, name):
        frame.emit.jump(absent)
    raise CannotCompileError(
        f"{title(holder.kind)} has no `{name}` that compiles. Check the name, or write a function"
    )


def _surely_lacks(holder: Value, name: str) -> bool:
    """A number or a word that is not known may be a member of any enum."""
    kind, cls = holder.kind, special.python_class(holder)
    vague = isinstance(kind, Scalar) and not (kind.choices or kind in (BOOL, FLOAT))
    return not vague and classes.owner_of(cls, name) is None


def _found(frame: Frame, holder: Value, name: str) -> Value | None:
    kind, cls = holder.kind, conversions.class_of(holder)
    if cls is closures.Super:
        after, holder = unpacked(holder)
        order = conversions.class_of(holder).__mro__
        later = order[order.index(after.constant) + 1 :]
        owner = next((base for base in later if name in vars(base)), object)
        return _of_class(frame, holder, owner, name)
    if name in _OF_A_COPY and (copy := special.adopted(frame, holder)):
        return _found(frame, copy, name)
    if holder.constant is not UNKNOWN:
        return _of_constant(frame, holder, name)
    if place := access.field_place(frame, holder, name):
        return place.read(frame)
    if kind == STEP_OBJECT and name in program.SWITCHED:
        return closures.of_any_step(name, holder)
    if cls is Pile and name == "capacity":
        return access.header_place(frame, holder, name).read(frame)
    if isinstance(kind, Scalar) and kind.choices and (found := _of_member(frame, holder, name)):
        return found
    if name == "__class__" and (isinstance(kind, Parts) or isinstance(holder.shape, Struct)):
        return known(special.python_class(holder))
    own = isinstance(frame.program.lookups.member(cls, name), property | types.FunctionType)
    if isinstance(kind, Parts) and not own:
        classes.require_inherited(cls, "__getattribute__")
        names = ("start", "stop", "step") if cls in (range, slice) else field_names(cls)
        if name in names:
            return unpacked(holder)[names.index(name)]
    written = _written_method(holder, cls, name)
    return closures.method(written, holder) if written else _of_class(frame, holder, cls, name)


def _written_method(holder: Value, cls: type, name: str) -> Any:
    """The library's version of a method that one of Python's own classes has."""
    owner = classes.owner_of(cls, name)
    if owner is slice and name == "indices":
        return sequences.indices
    if owner is None or owner in (Fixed, Pile) or not classes.is_modelled(owner):
        return None
    if owner is str:
        if name not in vars(words.Word):
            raise CannotCompileError(
                f"`{name}` of a word is not compiled. Work it out in a `cached_property` of the "
                "parameters, or give the sheet a column for it"
            )
        return vars(words.Word)[name]
    if name in ("index", "count"):
        return getattr(sequences.List, name)
    # Only a list that is made in play can be changed, and the `copy` of any is such a list.
    changes = lists.is_list(holder) or (name == "copy" and owner is list)
    return vars(sequences.List).get(name) if changes else None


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
    if not all(hasattr(member, name) for member in members):
        return None
    values = known(tuple(attribute(frame, known(member), name).constant for member in members))
    place = calls.library_call(
        frame, basics.place_in, frame.program.worked_out(tuple, kind.choices), holder
    )
    return subscripts.get(frame, values, place)


def _of_class(frame: Frame, holder: Value, cls: type, name: str) -> Value | None:
    member = frame.program.lookups.member(cls, name)
    if isinstance(member, functools.cached_property) or name in getattr(cls, "model_fields", ()):
        raise CannotCompileError(
            f"{cls.__name__}.{name} needs a declared type made of numbers, words and tuples"
        )
    if classes.owner_of(cls, name) is None:
        return None
    if type(member) in (staticmethod, classmethod):
        return known(member.__get__(None, conversions.class_of(holder)))
    if member is Fixed.append:
        raise CannotCompileError(f"an array has no `{name}`. Use a Pile, or assign to a slice")
    routines = types.FunctionType | types.MethodDescriptorType | types.WrapperDescriptorType
    if isinstance(member, routines | calls.CACHED):
        return closures.method(member, holder)
    if own := special.method(frame, known(member), "__get__"):
        owner = known(conversions.class_of(holder))
        return calls.library_call(frame, own, known(member), holder, owner)
    if isinstance(member, property):
        return calls.library_call(frame, member.fget, holder)
    if hasattr(type(member), "__get__") or isinstance(holder.kind, Scalar):
        raise CannotCompileError(
            f"`{name}` of {title(holder.kind)} is not compiled. Use a property"
        )
    return known(member)


def _of_constant(frame: Frame, holder: Value, name: str) -> Value | None:
    constant, lookups = holder.constant, frame.program.lookups
    if isinstance(constant, Record):
        raise CannotCompileError(
            f"{title(holder.kind)} kept in a global cannot be used here. Keep it in the state"
        )
    if generators.is_generator(holder):
        return None
    member = lookups.member(constant, name)
    sequence = isinstance(constant, SEQUENCES) and not isinstance(constant, classes.View)
    if sequence and (written := _written_method(holder, type(constant), name)):
        return closures.method(written, holder)
    if type(constant) in MAPPINGS and name == "get":
        return closures.method(basics.lookup, holder)
    if type(constant) in MAPPINGS and name in ("keys", "values", "items"):
        return closures.method(basics.itself, frame.program.worked_out(view, constant, name))
    classes.require_inherited(type(constant), "__getattribute__")
    if member is UNKNOWN and special.method(frame, holder, "__getattr__"):
        return None
    if special.method(frame, known(member), "__get__"):
        classes.require_inherited(type(member), *["__get__"] * isinstance(constant, type))
        return _of_class(frame, holder, type(constant), name)
    getter = None if isinstance(constant, type) else getattr(member, "fget", None)
    if getter and not frame.program.narration.changes_nothing(getter):
        return calls.library_call(frame, getter, holder)
    value = lookups.attribute(constant, name)
    if getter and isinstance(value, list | set | dict) and value is not getattr(constant, name):
        return calls.library_call(frame, getter, holder)
    return None if value is UNKNOWN else known(value)


def view(table: Any, name: str) -> classes.View:
    return classes.View(getattr(table, name)())


@unions.for_any_holder
def assign(frame: Frame, holder: Value, name: str, value: Value, back: bool = False) -> None:
    """`holder.name = value`. With `back`, the value is what was read there, changed in place."""
    if own := special.method(frame, holder, "__setattr__"):
        calls.library_call(frame, own, holder, known(name), value)
    else:
        assign_plainly(frame, holder, name, value, back, conversions.class_of(holder))


def assign_plainly(
    frame: Frame, holder: Value, name: str, value: Value, back: bool, owner: type
) -> None:
    """What the `__setattr__` that `owner` has from Python or from the kit does."""
    cls = conversions.class_of(holder)
    guard = classes.owner_of(owner, "__setattr__")
    frozen = guard and classes.is_generated(vars(guard)["__setattr__"])
    if frozen and (guard is cls or name in field_names(cls)):
        raise CannotCompileError(
            f"{cls.__name__} is frozen, so `{name}` cannot be set. Use `dataclasses.replace`"
        )
    member = frame.program.lookups.member(cls, name)
    unchecked = guard is object and issubclass(cls, Record)
    if not unchecked and (place := access.field_place(frame, holder, name)):
        if not (back and value.shape and value.shape.cls is Pile):
            place.write(frame, value)
    elif own := special.method(frame, known(member), "__set__"):
        calls.library_call(frame, own, known(member), holder, value)
    elif isinstance(member, property) and member.fset:
        calls.library_call(frame, member.fset, holder, value)
    else:
        raise CannotCompileError(
            f"{title(holder.kind)} has no field {name} to set. Declare it in a record"
        )
