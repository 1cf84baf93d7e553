"""Calls of Python's built-ins, of `math`, and of classes that make a value."""

from __future__ import annotations

import ast
import dataclasses
import enum
import functools
import inspect
import itertools
import math
import typing
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import classes
from workbench.compiler.values.classes import field_names
from workbench.compiler.values.inference import scalar_of_class
from workbench.compiler.values.kinds import CannotCompileError, Inline, title
from workbench.compiler.values.operands import UNKNOWN, Value, known, packed
from workbench.compiler.values.scalars import FLOAT, FRACTIONS, INT, MIXED, Scalar
from workbench.compiler.values.shapes import RANGE

from .. import access, calls, conversions, loops, operators
from . import library

if TYPE_CHECKING:
    from ..frame import Frame

CONSUMING = (sum, any, all, min, max, list, sorted, enumerate)
"""Each goes through its first argument before it does anything else."""
_WRITTEN_OUT: dict[Any, Any] = {
    sum: library.sum_, any: library.any_, all: library.all_, next: library.next_,
    min: library.min_, max: library.max_, enumerate: library.enumerate_,
    list: library.list_, sorted: library.sorted_, abs: library.abs_,
    divmod: library.divmod_, pow: library.pow_,
}  # fmt: skip
_LIBM = (math.sqrt, math.log, math.log2, math.exp, math.tanh, math.pow, math.fmod)
_ROUNDING: dict[Any, str] = {int: "trunc", round: "rint", math.floor: "floor", math.ceil: "ceil"}
_PURE = {*_LIBM, *_ROUNDING, len, range, abs, float, bool, tuple, min, max, sum, divmod}
_PURE |= {isinstance, issubclass}


def call(frame: Frame, target: Any, values: list[Value], named: dict[str, Value]) -> Value | None:
    """The result, or None if the target is not one of these."""
    if not (isinstance(target, type) or inspect.isroutine(target)):
        return None
    constants = [value.constant for value in values]
    foldable = not named and not any(x is UNKNOWN or isinstance(x, Inline) for x in constants)
    if foldable and (target in _PURE or isinstance(target, enum.EnumType)):
        return _folded(frame, target, constants)
    if target in (min, max) and len(values) > 1 and "default" not in named:
        if not named:
            return functools.reduce(functools.partial(_extreme, frame, target), values)
        values = [packed(values)]
    if target is next and values and not isinstance(constants[0], loops.Generator):
        raise CannotCompileError("`next` is compiled only on a generator")
    if target is enumerate and values:
        loops.iterable(frame, values[0])
    if target in _WRITTEN_OUT:
        return calls.call(frame, _WRITTEN_OUT[target], values, named, raw=True)
    if target is zip:
        return _zipped(frame, values, named)
    if isinstance(target, type) and field_names(target):
        return _constructed(target, values, named)
    if named or not values:
        return None
    if target is itertools.product and len(values) == 2:
        return calls.library_call(
            frame, library.product, *(_as_it_is_now(frame, x) for x in values)
        )
    if target in _LIBM and len(values) == (2 if target in (math.pow, math.fmod) else 1):
        return operators.from_libm(frame, target.__name__, *values)
    if target is range and len(values) <= len(RANGE.members):
        return _range(frame, values)
    if target is typing.cast and len(values) == 2:
        return values[1]
    if target is isinstance and constants[1:] == [float]:
        if values[0].kind == MIXED or not conversions.scalar_kind(values[0]):
            raise CannotCompileError(f"the class of {title(values[0].kind)} is not known")
        return known(values[0].kind == FLOAT)
    return _on_one(frame, target, values[0]) if len(values) == 1 else None


def _folded(frame: Frame, target: Any, constants: list[Any]) -> Value:
    for constant in (target, *constants) if isinstance(target, enum.EnumType) else constants:
        classes.require_plain(constant, deep=target not in (len, bool, isinstance))
        if isinstance(constant, classes.View) and target is isinstance:
            raise CannotCompileError("the keys, values or items of a dict can only be gone through")
    return calls.folded(frame, lambda: target(*constants))


def _on_one(frame: Frame, target: Any, value: Value) -> Value | None:
    simple: dict[Any, Callable[[], Value]] = {
        len: lambda: access.length(frame, value),
        bool: lambda: operators.as_bool(frame, value),
        float: lambda: conversions.convert(frame, value, FLOAT),
        str: lambda: _text(frame, value),
        reversed: lambda: _reversed(frame, value),
        int.bit_count: lambda: _bits(frame, value, counting=True),
        int.bit_length: lambda: _bits(frame, value, counting=False),
    }
    if target in simple:
        return simple[target]()
    if target in _ROUNDING:
        return _rounded(frame, _ROUNDING[target], value)
    if isinstance(target, enum.EnumType) and (kind := scalar_of_class(target)):
        return access.member(frame, kind, value)
    return None


def _text(frame: Frame, value: Value) -> Value:
    cls = conversions.class_of(value)
    if cls.__str__ is not str.__str__:
        raise CannotCompileError(f"`str` of {title(value.kind)} is not compiled")
    kind = conversions.scalar_kind(value)
    assert kind is not None
    return conversions.convert(frame, value, kind.plain)


def _constructed(cls: Any, values: list[Value], named: dict[str, Value]) -> Value:
    """A named tuple or a frozen dataclass that is no more than its fields."""
    classes.require_ordinary(cls)
    classes.require_inherited(cls, "__init__", "__new__", "__post_init__")
    signature, names = inspect.signature(cls), field_names(cls)
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    made_anew = any(field.default_factory is not dataclasses.MISSING for field in fields)
    if made_anew or set(signature.parameters) != set(names):
        raise CannotCompileError(f"{cls.__name__} has a field that is more than an argument")
    arguments = calls.bound(signature, cls, values, named)
    if any(isinstance(value.constant, Inline) for value in arguments.values()):
        raise CannotCompileError("a generator, lambda or method cannot be put in a tuple")
    return packed([arguments[name] for name in names], cls)


def _range(frame: Frame, values: list[Value]) -> Value:
    ends = [
        known(int(x.constant))
        if isinstance(x.constant, int)
        else conversions.convert(frame, x, INT)
        for x in values
    ]
    start, stop, step = [known(0), *ends, known(1)] if len(ends) == 1 else [*ends, known(1)][:3]
    frame.emit.require(conversions.truth(frame, step))
    return packed([start, stop, step], range)


def _reversed(frame: Frame, items: Value) -> Value:
    cls = conversions.class_of(items)
    if not issubclass(cls, (Sequence, *classes.MAPPINGS, enum.EnumType)):
        raise CannotCompileError(f"{title(items.kind)} cannot be reversed")
    items = loops.indexed(frame, items)
    return calls.library_call(frame, library.reversed_, items, access.length(frame, items))


def _as_it_is_now(frame: Frame, items: Value) -> Value:
    """A copy of whatever could change, or run code, while it is gone through."""
    shape = items.shape
    changing = shape and not shape.frozen and isinstance(getattr(shape, "item", None), Scalar)
    if changing or isinstance(items.constant, Inline):
        return calls.library_call(frame, library.list_, items)
    return items


def _zipped(frame: Frame, values: list[Value], named: dict[str, Value]) -> Value:
    """One of them is gone through, and the others are indexed in step with it."""
    running = [place for place, x in enumerate(values) if isinstance(x.constant, Inline)]
    if len(values) not in (2, 3) or running not in ([], [0], [1] * (len(values) == 2)):
        raise CannotCompileError(
            "`zip` is compiled for two or three lists, with one generator at most. Use `list`"
        )
    leading = running[0] if running else 0
    values = [
        (loops.iterable if place == leading else loops.indexed)(frame, x)
        for place, x in enumerate(values)
    ]
    function = (
        library.zip_second if leading else library.zip_ if len(values) == 2 else library.zip_3
    )
    return calls.call(frame, function, values, named)


def _extreme(frame: Frame, target: Any, one: Value, other: Value) -> Value:
    if not (conversions.scalar_kind(one) and conversions.scalar_kind(other)):
        return calls.library_call(frame, _WRITTEN_OUT[target], packed([one, other]))
    beats = operators.compare(frame, ast.Gt if target is max else ast.Lt, other, one)
    return access.item(frame, packed([one, other]), conversions.whole(frame, beats))


def _rounded(frame: Frame, how: str, value: Value) -> Value:
    emit = frame.emit
    if conversions.scalar_kind(value) not in FRACTIONS:
        return conversions.convert(frame, value, INT)
    size = emit.value(f"call double @llvm.fabs.f64(double {value.slot})")
    emit.require(emit.value(f"fcmp olt double {size}, {2**63}.0"), operators.OVERFLOW)
    rounded = emit.value(f"call double @llvm.{how}.f64(double {value.slot})")
    return Value(INT, (emit.value(f"fptosi double {rounded} to i64"),))


def _bits(frame: Frame, value: Value, counting: bool) -> Value:
    emit = frame.emit
    size = emit.value(f"call i64 @llvm.abs.i64(i64 {conversions.whole(frame, value)}, i1 false)")
    if counting:
        return Value(INT, (emit.value(f"call i64 @llvm.ctpop.i64(i64 {size})"),))
    zeros = emit.value(f"call i64 @llvm.ctlz.i64(i64 {size}, i1 false)")
    return Value(INT, (emit.value(f"sub i64 64, {zeros}"),))
