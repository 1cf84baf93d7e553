"""The special methods that a class defines for itself, and the class that a value has."""

from __future__ import annotations

import ast
import collections
import types
from collections.abc import Callable, Collection, MappingView, Sequence
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import classes
from workbench.compiler.values.kinds import is_callee
from workbench.compiler.values.operands import UNKNOWN, Value, known, packed
from workbench.compiler.values.scalars import FLAGS, INT, NUMBERS, REFUSAL, STEP, TEXT, WORD, Scalar
from workbench.compiler.values.shapes import OneOf
from workbench.kit import Group, Refusal, Step

from .. import access, calls, conversions
from ..library import counters, dicts, sets, words
from . import closures, comparisons, generators, unions

if TYPE_CHECKING:
    from ..frame import Frame

_FAMILIES: dict[Scalar, type] = {
    **dict.fromkeys(NUMBERS, float), WORD: str, TEXT: str, STEP: Step, REFUSAL: Refusal
}  # fmt: skip


def method(frame: Frame, value: Value, name: str) -> Any:
    """The special method that was written for a value's class. None if it has Python's own."""
    if isinstance(value.kind, Scalar | OneOf):
        return None
    cls = conversions.class_of(value)
    if (owner := classes.owner_of(cls, name)) is None or classes.is_modelled(owner):
        return None
    member = frame.program.lookups.member(cls, name)
    return member if _is_written(member) else None


def _is_written(member: Any) -> bool:
    built_in = isinstance(member, types.WrapperDescriptorType | types.MethodDescriptorType)
    left_out = getattr(member, "only_talks", False)
    return not (member is None or built_in or left_out or classes.is_generated(member))


def call(frame: Frame, value: Value, name: str, *others: Value) -> Value | None:
    """The result of a special method, or None if the value has none of its own."""
    own = method(frame, value, name)
    return calls.library_call(frame, own, value, *others) if own else None


def first_answer(
    frame: Frame, turns: Sequence[tuple[Value, str, Value]], otherwise: Callable[[], Value]
) -> Value:
    """Ask each operand in turn, until the method of one gives something but NotImplemented."""
    if not turns:
        return otherwise()
    (value, name, other), *later = turns
    return unions.each_member(
        frame,
        call(frame, value, name, other) or known(NotImplemented),
        lambda x: first_answer(frame, later, otherwise) if x.constant is NotImplemented else x,
    )


@unions.for_any_kind
def length(frame: Frame, value: Value) -> Value:
    """`len(value)`."""
    if (own := call(frame, value, "__len__")) is None:
        spelt = isinstance(value.kind, Scalar) and value.kind.plain == WORD
        return (
            calls.library_call(frame, words.length, value) if spelt else access.length(frame, value)
        )
    size = index(frame, own)
    frame.emit.require(
        conversions.truth(frame, comparisons.compare(frame, ast.GtE, size, known(0)))
    )
    return size


@unions.for_any_kind
def index(frame: Frame, value: Value) -> Value:
    """`operator.index(value)`."""
    value = call(frame, value, "__index__") or value
    whole = conversions.convert(frame, value, INT)
    return known(int(value.constant)) if isinstance(value.constant, int) else whole


def is_tuple(value: Value) -> bool:
    return issubclass(conversions.class_of(value), tuple)


def bare(frame: Frame, value: Value) -> Value:
    """A named tuple as Python's own operators see it, without the methods of its class."""
    named = is_tuple(value) and classes.field_names(conversions.class_of(value))
    return packed(conversions.members(frame, value) or []) if named else value


def adopted(frame: Frame, value: Value) -> Value | None:
    """A set or a dict of the constants or the parameters as the library's own, with its methods."""
    makers: dict[type, Any] = {
        set: sets.adopted, frozenset: sets.adopted, dict: dicts.dict_,
        collections.Counter: counters.counter,
    }  # fmt: skip
    make = makers.get(conversions.class_of(value))
    return make and calls.library_call(frame, make, value)


def python_class(value: Value) -> Any:
    """The class that Python would hold a value in, where the compiler has a stand-in."""
    cls = conversions.class_of(value)
    if generators.is_generator(value):
        return types.GeneratorType
    if is_callee(value.kind):
        return types.FunctionType if cls is closures.Closure else types.MethodType
    return getattr(cls, "_stands_for", cls)


def family(value: Value) -> type | None:
    """Values of two families are never equal. None if that cannot be said."""
    if kind := conversions.scalar_kind(value):
        if kind.plain == FLAGS and issubclass(kind.choices, int):
            return float
        found: type | None = _FAMILIES.get(kind.plain, kind.choices)
        return found
    cls = python_class(value)
    if cls in (Sequence, Collection, classes.View) or issubclass(cls, MappingView):
        return None
    if issubclass(cls, set | frozenset):
        return set
    for base in (tuple, list, range, dict, slice):
        if issubclass(cls, base):
            return base
    by_fields = classes.field_names(cls) or issubclass(cls, Group)
    foreign = classes.owner_of(cls, "__eq__") is not object and not by_fields
    return None if foreign and value.constant is not UNKNOWN and value.constant is not None else cls
