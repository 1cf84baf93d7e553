"""The built-ins that ask about classes and attributes, and the making of named tuples and such."""

from __future__ import annotations

import collections.abc
import dataclasses
import enum
import inspect
import types
import typing
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import classes
from workbench.compiler.values.classes import field_names
from workbench.compiler.values.kinds import CannotCompileError, title
from workbench.compiler.values.operands import UNKNOWN, Value, known, packed
from workbench.compiler.values.scalars import BOOL, INT, MIXED, REFUSAL, STEP, TEXT, WORD, Scalar
from workbench.kit import Record, Refusal

from .. import calls, conversions
from ..library.set_tables import SetTable
from ..objects import attributes, generators, special, unions

if TYPE_CHECKING:
    from ..frame import Frame

_HELD_AS: dict[Any, tuple[type, ...]] = {
    BOOL: (bool,), INT: (int,), MIXED: (int, float), WORD: (str,), TEXT: (str,), STEP: (type,),
    REFUSAL: (Refusal,), collections.abc.Sequence: (tuple, list, range),
    collections.abc.Collection: (tuple, list, range, set, frozenset),
    classes.View: (type({}.keys()), type({}.values()), type({}.items())),
}  # fmt: skip
"""The classes that Python may hold a value in, where the compiler does not keep track of which."""


def call(frame: Frame, target: Any, values: list[Value], named: dict[str, Value]) -> Value | None:
    """The result, or None if the target is not one of these."""
    if isinstance(target, type) and field_names(target):
        return _constructed(frame, target, values, named)
    if len(values) == 1 and (target is dataclasses.replace or _is_replace(target)):
        return unions.each_member(frame, values[0], lambda old: _replaced(frame, old, named))
    if named or not values:
        return None
    subject, others = values[0], values[1:]
    if target is isinstance and len(others) == 1:
        return _instance_test(frame, subject, others[0])
    if target is callable and not others:
        return _instance_test(frame, subject, known(collections.abc.Callable))
    if target is type and not others:
        return unions.each_member(frame, subject, _type_of)
    if target is getattr and len(others) == 1:
        return attributes.attribute(frame, subject, _name(others[0]))
    if target is setattr and len(others) == 2:
        attributes.assign(frame, subject, _name(others[0]), others[1])
        return known(None)
    if (target is getattr and len(others) == 2) or (target is hasattr and len(others) == 1):
        return _if_present(frame, subject, _name(others[0]), *others[1:])
    if getattr(target, "__name__", "") == "__setattr__" and len(others) == 2:
        for owner in (object, Record, *conversions.class_of(subject).__mro__):
            if vars(owner).get("__setattr__") is target and _is_standard(owner, target):
                attributes.assign_plainly(frame, subject, _name(others[0]), others[1], False, owner)
                return known(None)
    return None


def _is_standard(owner: type, setter: Any) -> bool:
    return classes.is_modelled(owner) or classes.is_generated(setter)


def _is_replace(target: Any) -> bool:
    return getattr(target, "__name__", "") == "_replace" and target.__module__ == "collections"


def _name(value: Value) -> str:
    if not isinstance(value.constant, str):
        raise CannotCompileError(
            "the name of an attribute is worked out in play. Keep the values in one keyed field, "
            "as in `goods: dict[Resource, int]`, or go through a constant tuple of names"
        )
    return str.__str__(value.constant)


def _if_present(frame: Frame, holder: Value, name: str, default: Value | None = None) -> Value:
    """`getattr` with a default, or without one `hasattr`."""
    emit, result, absent = frame.emit, unions.Meeting(frame), frame.emit.label()
    with emit.until():
        found = attributes.attribute(frame, holder, name, absent)
        result.arrive(found if default else known(True))
    with emit.until():
        emit.reach(absent)
        result.arrive(default or known(False))
    return result.value()


@unions.for_any_kind
def _instance_test(frame: Frame, value: Value, wanted: Value) -> Value:
    if wanted.constant is UNKNOWN:
        raise CannotCompileError("`isinstance` is given a class that varies. Name the class")
    return known(is_instance(value, wanted.constant))


def is_instance(value: Value, wanted: Any) -> bool:
    """`isinstance`, for a value that is no union."""
    doubt, listed = None, wanted if isinstance(wanted, tuple) else typing.get_args(wanted)
    if not (
        isinstance(wanted, tuple | types.UnionType) or typing.get_origin(wanted) is typing.Union
    ):
        return _is_of(value, wanted)
    for one in listed:
        try:
            if is_instance(value, one):
                return True
        except CannotCompileError as error:
            doubt = error
    if doubt and not all(issubclass(cls, wanted) for cls in _held_as(value)):
        raise doubt
    return doubt is not None


def _held_as(value: Value) -> tuple[type, ...]:
    cls = special.python_class(value)
    return _HELD_AS.get(value.kind if isinstance(value.kind, Scalar) else cls, (cls,))


def _is_of(value: Value, wanted: Any) -> bool:
    plain = not (generators.is_generator(value) or isinstance(value.constant, classes.View))
    if value.constant is not UNKNOWN and plain:
        return isinstance(value.constant, wanted)
    if issubclass(wanted, SetTable):
        return issubclass(conversions.class_of(value), wanted)
    held = _held_as(value)
    answers = {issubclass(cls, wanted) for cls in held}
    # A whole number may be a bool or a member of an enum, and a word may be such a member.
    if value.kind in (INT, MIXED, WORD) and isinstance(wanted, type) and wanted not in held:
        narrower = issubclass(wanted, held[0]) and issubclass(wanted, bool | enum.Enum)
        answers |= {True} if narrower or wanted in (enum.Enum, enum.ReprEnum) else set()
    if len(answers) > 1 or object in held:
        raise CannotCompileError(
            f"compiled code cannot tell whether {title(value.kind)} is a {wanted.__name__}. "
            "Test for `int`, `str` or a class of your own"
        )
    return answers.pop()


def _type_of(value: Value) -> Value:
    held = _held_as(value)
    if len(held) > 1 or value.kind in (INT, WORD) or object in held:
        raise CannotCompileError(f"the class of {title(value.kind)} is not known. Use `isinstance`")
    return known(held[0])


def _constructed(frame: Frame, cls: Any, values: list[Value], named: dict[str, Value]) -> Value:
    """A named tuple or a frozen dataclass that is no more than its fields."""
    classes.require_inherited(cls, "__init__", "__new__", "__post_init__", "__getattribute__")
    classes.require_inherited(type(cls), "__call__")
    signature, names = inspect.signature(cls), field_names(cls)
    if set(signature.parameters) != set(names):
        raise CannotCompileError(
            f"{cls.__name__} has a field that is more than an argument. Make that a property"
        )
    arguments = calls.bound(signature, cls, values, named)
    for field in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
        left_out = arguments[field.name].constant is signature.parameters[field.name].default
        if left_out and field.default_factory is not dataclasses.MISSING:
            arguments[field.name] = calls.library_call(frame, field.default_factory)
    return packed([arguments[name] for name in names], cls)


def _replaced(frame: Frame, old: Value, changes: dict[str, Value]) -> Value:
    cls = conversions.class_of(old)
    if not (names := field_names(cls)):
        raise CannotCompileError(f"{title(old.kind)} has no fields to replace. Use `copy_into`")
    return _constructed(
        frame, cls, [], dict(zip(names, conversions.members(frame, old) or ())) | changes
    )
