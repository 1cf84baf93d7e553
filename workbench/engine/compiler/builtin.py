"""Calls of Python's built-ins, of `math`, and of classes that make a value."""

from __future__ import annotations

import ast
import enum
import functools
import inspect
import itertools
import math
import typing
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import access, calls, conversions, library, operators
from .kinds import (
    FLOAT,
    INT,
    RANGE,
    UNKNOWN,
    WORD,
    CannotCompileError,
    Inline,
    Value,
    known,
    packed,
    title,
)
from .shapes import field_names, scalar_of_class

if TYPE_CHECKING:
    from .frame import Frame

_WRITTEN_OUT: dict[Any, Any] = {
    sum: library.sum_, any: library.any_, all: library.all_, next: library.next_,
    min: library.min_, max: library.max_, enumerate: library.enumerate_, zip: library.zip_,
    reversed: library.reversed_, list: library.list_, sorted: library.sorted_, abs: library.abs_,
    divmod: library.divmod_, pow: library.pow_, itertools.product: library.product,
}  # fmt: skip
_LIBM = (math.sqrt, math.log, math.log2, math.exp, math.tanh, math.pow, math.fmod)
_ROUNDING: dict[Any, str] = {int: "trunc", round: "rint", math.floor: "floor", math.ceil: "ceil"}
_PURE = {*_LIBM, *_ROUNDING, len, range, abs, float, bool, str, tuple, min, max, sum, divmod}
_PURE |= {isinstance, issubclass}


def call(frame: Frame, target: Any, values: list[Value], named: dict[str, Value]) -> Value | None:
    """The result, or None if the target is not one of these."""
    constants = [value.constant for value in values]
    foldable = not named and not any(x is UNKNOWN or isinstance(x, Inline) for x in constants)
    if foldable and (target in _PURE or isinstance(target, enum.EnumType)):
        return calls.folded(frame, lambda: target(*constants))
    if target in (min, max) and len(values) > 1:
        if not named:
            return functools.reduce(functools.partial(_extreme, frame, target), values)
        values = [packed(values)]
    if target is zip:
        listed = functools.partial(calls.library_call, frame, library.list_)
        values = [listed(x) if isinstance(x.constant, Inline) else x for x in values]
    if target in _WRITTEN_OUT:
        return calls.call(frame, _WRITTEN_OUT[target], values, named)
    if isinstance(target, type) and field_names(target) and not hasattr(target, "__post_init__"):
        return packed(
            list(calls.bound(inspect.signature(target), target, values, named).values()), target
        )
    if named or not values:
        return None
    if target in _LIBM and len(values) == (2 if target in (math.pow, math.fmod) else 1):
        return operators.from_libm(frame, target.__name__, *values)
    if target is range and len(values) <= len(RANGE.members):
        conversions.number_kind(*values)
        return packed(
            [known(0), *values, known(1)] if len(values) == 1 else [*values, known(1)][:3], range
        )
    if target is typing.cast:
        return values[-1]
    if target is isinstance and constants[-1] is float:
        return known(values[0].kind == FLOAT)
    return _on_one(frame, target, values[0]) if len(values) == 1 else None


def _on_one(frame: Frame, target: Any, value: Value) -> Value | None:
    simple: dict[Any, Callable[[], Value]] = {
        len: lambda: access.length(frame, value),
        bool: lambda: operators.as_bool(frame, value),
        float: lambda: conversions.convert(frame, value, FLOAT),
        str: lambda: conversions.convert(frame, value, WORD),
        int.bit_count: lambda: _bits(frame, value, counting=True),
        int.bit_length: lambda: _bits(frame, value, counting=False),
    }
    if target in simple:
        return simple[target]()
    if target in _ROUNDING:
        return _rounded(frame, _ROUNDING[target], value)
    if isinstance(target, enum.EnumType) and (kind := scalar_of_class(target)):
        if not issubclass(target, int | str):
            raise CannotCompileError(
                f"only an IntEnum or a StrEnum is made from {title(value.kind)}"
            )
        if kind.choices:
            value = calls.library_call(frame, library.member_of, known(tuple(kind.choices)), value)
        return conversions.convert(frame, value, kind)
    return None


def _extreme(frame: Frame, target: Any, one: Value, other: Value) -> Value:
    if not (conversions.scalar_kind(one) and conversions.scalar_kind(other)):
        return calls.library_call(frame, _WRITTEN_OUT[target], packed([one, other]))
    beats = operators.compare(frame, ast.Gt if target is max else ast.Lt, other, one)
    return access.item(frame, packed([one, other]), conversions.whole(frame, beats))


def _rounded(frame: Frame, how: str, value: Value) -> Value:
    emit = frame.emit
    if value.kind != FLOAT:
        return conversions.convert(frame, value, INT)
    size = emit.value(f"call double @llvm.fabs.f64(double {value.slot})")
    emit.require(emit.value(f"fcmp olt double {size}, {2**63}.0"))
    rounded = emit.value(f"call double @llvm.{how}.f64(double {value.slot})")
    return Value(INT, (emit.value(f"fptosi double {rounded} to i64"),))


def _bits(frame: Frame, value: Value, counting: bool) -> Value:
    emit = frame.emit
    size = emit.value(f"call i64 @llvm.abs.i64(i64 {conversions.whole(frame, value)}, i1 false)")
    if counting:
        return Value(INT, (emit.value(f"call i64 @llvm.ctpop.i64(i64 {size})"),))
    zeros = emit.value(f"call i64 @llvm.ctlz.i64(i64 {size}, i1 false)")
    return Value(INT, (emit.value(f"sub i64 64, {zeros}"),))
