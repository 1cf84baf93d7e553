"""Arithmetic and comparison, with Python's rounding. What Python would refuse fails."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import calls, library
from .conversions import convert, members, number_kind, scalar_kind, truth
from .kinds import (
    BOOL,
    FLOAT,
    INT,
    NUMBERS,
    UNKNOWN,
    CannotCompileError,
    Inline,
    Parts,
    Struct,
    Value,
    known,
    title,
)

if TYPE_CHECKING:
    from .frame import Frame

_FOLDS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Pow: operator.pow,
    ast.Div: operator.truediv, ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.LShift: operator.lshift, ast.RShift: operator.rshift, ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_, ast.BitXor: operator.xor, ast.MatMult: operator.matmul,
    ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Invert: operator.invert,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge, ast.Is: operator.is_, ast.IsNot: operator.is_not,
    ast.In: lambda item, items: item in items, ast.NotIn: lambda item, items: item not in items,
}  # fmt: skip
_BITWISE: dict[type, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_ARITHMETIC: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_ORDER: dict[type, str] = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_NEGATED: dict[type, type] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}
_SAFE_FACTOR = 2**20
"""A product with a constant below this is not checked for overflow, and nor is a sum."""


def _fold(frame: Frame, op: type, *values: Value) -> Value | None:
    constants = [value.constant for value in values]
    if any(constant is UNKNOWN or isinstance(constant, Inline) for constant in constants):
        return None
    return calls.folded(frame, lambda: _FOLDS[op](*constants))


def unary(frame: Frame, op: type, value: Value) -> Value:
    if folded := _fold(frame, op, value):
        return folded
    if op is ast.Invert:
        return binary(frame, ast.BitXor, value, known(-1))
    return binary(frame, ast.Mult, value, known(-1 if op is ast.USub else 1))


def binary(frame: Frame, op: type, left: Value, right: Value) -> Value:
    if folded := _fold(frame, op, left, right):
        return folded
    kind = number_kind(left, right)
    if op in _BITWISE:
        kind = BOOL if scalar_kind(left) == scalar_kind(right) == BOOL else INT
    elif op in (ast.LShift, ast.RShift):
        kind = INT
    elif op is ast.Div:
        kind = FLOAT
    a, b = convert(frame, left, kind), convert(frame, right, kind)
    if op in _BITWISE:
        return Value(kind, (frame.emit.value(f"{_BITWISE[op]} {kind.ir} {a.slot}, {b.slot}"),))
    if kind == FLOAT:
        return _on_floats(frame, op, a, b)
    if op is ast.Pow:
        return calls.library_call(frame, library.power, a, b)
    return Value(INT, (_on_wholes(frame, op, a.slot, b.slot),))


def _on_floats(frame: Frame, op: type, a: Value, b: Value) -> Value:
    if op is ast.Pow:
        return from_libm(frame, "pow", a, b)
    if op in (ast.FloorDiv, ast.Mod):
        function = library.float_remainder if op is ast.Mod else library.float_quotient
        return calls.library_call(frame, function, a, b)
    if op is ast.Div:
        frame.emit.require(truth(frame, b))
    return Value(FLOAT, (frame.emit.value(f"f{_ARITHMETIC[op]} double {a.slot}, {b.slot}"),))


def from_libm(frame: Frame, name: str, *values: Value) -> Value:
    """The C library's own function, which Python also calls, so that the last digit agrees."""
    emit = frame.emit
    operands = ", ".join(f"double {convert(frame, value, FLOAT).slot}" for value in values)
    result = emit.value(f"call double @{'llvm.sqrt.f64' if name == 'sqrt' else name}({operands})")
    size = emit.value(f"call double @llvm.fabs.f64(double {result})")
    emit.require(emit.value(f"fcmp one double {size}, 0x7FF0000000000000"))
    return Value(FLOAT, (result,))


def _on_wholes(frame: Frame, op: type, a: str, b: str) -> str:
    emit = frame.emit
    literals = [abs(int(operand)) for operand in (a, b) if operand[0] != "%"]
    if op is ast.Mult and min(literals, default=_SAFE_FACTOR) >= _SAFE_FACTOR:
        pair = emit.value(f"call {{i64, i1}} @llvm.smul.with.overflow.i64(i64 {a}, i64 {b})")
        overflow = emit.value(f"extractvalue {{i64, i1}} {pair}, 1")
        emit.require(emit.value(f"xor i1 {overflow}, true"))
        return emit.value(f"extractvalue {{i64, i1}} {pair}, 0")
    if op in _ARITHMETIC:
        return emit.value(f"{_ARITHMETIC[op]} i64 {a}, {b}")
    if op in (ast.FloorDiv, ast.Mod):
        return _divided(frame, op, a, b)
    emit.require(emit.value(f"icmp ult i64 {b}, 64"))
    if op is ast.RShift:
        return emit.value(f"ashr i64 {a}, {b}")
    shifted = emit.value(f"shl i64 {a}, {b}")
    back = emit.value(f"ashr i64 {shifted}, {b}")
    emit.require(emit.value(f"icmp eq i64 {back}, {a}"))
    return shifted


def _divided(frame: Frame, op: type, a: str, b: str) -> str:
    emit = frame.emit
    divisor = 0 if b[0] == "%" else int(b)
    if divisor > 0 and divisor.bit_count() == 1:
        shift = divisor.bit_length() - 1
        return emit.value(
            f"and i64 {a}, {divisor - 1}" if op is ast.Mod else f"ashr i64 {a}, {shift}"
        )
    if divisor <= 0:
        emit.require(emit.value(f"icmp ne i64 {b}, 0"))
        emit.require(emit.value(f"icmp ne i64 {a}, {-(2**63)}"))
    name = "floor_remainder" if op is ast.Mod else "floor_quotient"
    return emit.value(f"call i64 @{name}(i64 {a}, i64 {b})")


def compare(frame: Frame, op: type, left: Value, right: Value) -> Value:
    if folded := _fold(frame, op, left, right):
        return folded
    if op in _NEGATED:
        return negated(frame, compare(frame, _NEGATED[op], left, right))
    if op is ast.In:
        return _contains(frame, right, left)
    one, other = scalar_kind(left), scalar_kind(right)
    if op not in _ORDER and any(x.constant in (None, library.NO_DEFAULT) for x in (left, right)):
        return known(False)
    if op is ast.Is and one and other and (one == BOOL) != (other == BOOL):
        return known(False)
    if one and other:
        numbers = one.plain in NUMBERS and other.plain in NUMBERS
        if not numbers and op not in _ORDER and one.plain != other.plain:
            return known(False)
        kind = number_kind(left, right) if numbers or op in _ORDER else one
        a, b = convert(frame, left, kind).slot, convert(frame, right, kind).slot
        test = _ORDER.get(op, "eq")
        test = f"fcmp o{test}" if kind == FLOAT else f"icmp {'s' * (op in _ORDER)}{test}"
        return Value(BOOL, (frame.emit.value(f"{test} {kind.ir} {a}, {b}"),))
    if (
        isinstance(left.shape, Struct)
        and not left.shape.frozen
        and right.shape
        and op not in _ORDER
    ):
        if left.shape != right.shape:
            return known(False)
        return Value(BOOL, (frame.emit.value(f"icmp eq ptr {left.slot}, {right.slot}"),))
    return _compare_tuples(frame, op, left, right)


def _compare_tuples(frame: Frame, op: type, left: Value, right: Value) -> Value:
    lists = any(side.shape and not side.shape.frozen for side in (left, right))
    firsts, seconds = members(frame, left), members(frame, right)
    if lists or op is ast.Is or firsts is None or seconds is None:
        raise CannotCompileError(f"{title(left.kind)} cannot be compared with {title(right.kind)}")
    result = known(_FOLDS[op](len(firsts), len(seconds)))
    for first, second in reversed(list(zip(firsts, seconds))):
        same = truth(frame, compare(frame, ast.Eq, first, second))
        here = truth(frame, compare(frame, op, first, second))
        chosen = f"select i1 {same}, i1 {truth(frame, result)}, i1 {here}"
        result = Value(BOOL, (frame.emit.value(chosen),))
    return result


def _contains(frame: Frame, items: Value, value: Value) -> Value:
    cls = items.kind.cls if isinstance(items.kind, Parts) else type(items.constant)
    found = None if items.shape else members(frame, items)
    if found and cls is range:
        return calls.library_call(frame, library.in_range, *found, value)
    if found is None or len(found) > 16:
        return calls.library_call(frame, library.contains, items, value)
    result = known(False)
    for member in found:
        result = binary(frame, ast.BitOr, result, compare(frame, ast.Eq, member, value))
    return result


def negated(frame: Frame, value: Value) -> Value:
    return binary(frame, ast.BitXor, as_bool(frame, value), known(True))


def as_bool(frame: Frame, value: Value) -> Value:
    test = truth(frame, value)
    return known(test == "true") if test in ("true", "false") else Value(BOOL, (test,))
