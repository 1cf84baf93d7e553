"""Arithmetic and comparison, with Python's rounding. What Python would refuse fails."""

from __future__ import annotations

import ast
import dataclasses
import enum
import operator
from collections.abc import Callable, Collection, Sized
from types import FunctionType
from typing import TYPE_CHECKING, Any

from workbench.kit import ALLOWED, Refusal

from ..values import classes
from ..values.kinds import CannotCompileError, Inline, title
from ..values.operands import UNKNOWN, Value, known
from ..values.scalars import (
    BOOL,
    EXACT_IN_A_FLOAT,
    FLAGS,
    FLOAT,
    FRACTIONS,
    INT,
    MEMBER,
    MIXED,
    NUMBERS,
    REFUSAL,
    STEP,
    TRUTH,
    WORD,
    Scalar,
)
from ..values.shapes import Struct, words
from . import calls
from .builtin import library
from .conversions import (
    TOO_LARGE_FOR_A_FLOAT,
    class_of,
    convert,
    members,
    number_kind,
    scalar_kind,
    truth,
)

if TYPE_CHECKING:
    from .frame import Frame

_FOLDS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Pow: operator.pow,
    ast.Div: operator.truediv, ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.LShift: operator.lshift, ast.RShift: operator.rshift, ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_, ast.BitXor: operator.xor, ast.MatMult: operator.matmul,
    ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Invert: operator.invert,
    ast.Eq: operator.eq, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
}  # fmt: skip
_BITWISE: dict[type, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_ARITHMETIC: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_ORDER: dict[type, str] = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_NEGATED: dict[type, type] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}
OVERFLOW = "a number grows beyond 64 bits"
_INFINITY = "0x7FF0000000000000"


def _fold(frame: Frame, op: type, *values: Value) -> Value | None:
    constants = [value.constant for value in values]
    if any(constant is UNKNOWN or isinstance(constant, Inline) for constant in constants):
        return None
    for constant in constants:
        classes.require_plain(constant)
        if isinstance(constant, classes.View) and op is not ast.In:
            raise CannotCompileError("the keys, values or items of a dict can only be gone through")
    repeats = op is ast.Mult and any(isinstance(x, Sized) for x in constants)
    counts = constants if repeats else constants[1:] * (op in (ast.Pow, ast.LShift))
    if any(isinstance(count, int) and count > 4096 for count in counts):
        return None  # Working it out could take any time, or all the memory.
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
    kind = scalar_kind(left)
    if not (op in _BITWISE and kind and kind == scalar_kind(right) and kind.plain in (BOOL, FLAGS)):
        kind = number_kind(left, right)
        if op in (*_BITWISE, ast.LShift, ast.RShift):
            kind = INT
        elif op is ast.Div:
            kind = FLOAT
    a, b = convert(frame, left, kind), convert(frame, right, kind)
    if op in _BITWISE:
        return Value(kind, (frame.emit.value(f"{_BITWISE[op]} {kind.ir} {a.slot}, {b.slot}"),))
    if kind in FRACTIONS:
        result = _on_floats(frame, op, Value(FLOAT, a.slots), Value(FLOAT, b.slots))
        return _still_exact(frame, result) if kind == MIXED else result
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


def _still_exact(frame: Frame, result: Value) -> Value:
    """Python may have worked with whole numbers, and then it has not rounded."""
    emit = frame.emit
    size = emit.value(f"call double @llvm.fabs.f64(double {result.slot})")
    small = emit.value(f"fcmp olt double {size}, {EXACT_IN_A_FLOAT}.0")
    endless = emit.value(f"fcmp ueq double {size}, {_INFINITY}")
    emit.require(emit.value(f"or i1 {small}, {endless}"), TOO_LARGE_FOR_A_FLOAT)
    return Value(MIXED, result.slots)


def from_libm(frame: Frame, name: str, *values: Value) -> Value:
    """The C library's own function, which Python also calls, so that the last digit agrees."""
    emit = frame.emit
    operands = ", ".join(f"double {convert(frame, value, FLOAT).slot}" for value in values)
    result = emit.value(f"call double @{'llvm.sqrt.f64' if name == 'sqrt' else name}({operands})")
    size = emit.value(f"call double @llvm.fabs.f64(double {result})")
    emit.require(
        emit.value(f"fcmp one double {size}, {_INFINITY}"), "a result is not a finite number"
    )
    return Value(FLOAT, (result,))


def _on_wholes(frame: Frame, op: type, a: str, b: str) -> str:
    emit = frame.emit
    if op in _ARITHMETIC:
        checking = f"llvm.s{_ARITHMETIC[op]}.with.overflow.i64"
        pair = emit.value(f"call {{i64, i1}} @{checking}(i64 {a}, i64 {b})")
        overflow = emit.value(f"extractvalue {{i64, i1}} {pair}, 1")
        emit.require(emit.value(f"xor i1 {overflow}, true"), OVERFLOW)
        return emit.value(f"extractvalue {{i64, i1}} {pair}, 0")
    if op in (ast.FloorDiv, ast.Mod):
        return _divided(frame, op, a, b)
    if op not in (ast.LShift, ast.RShift):
        raise CannotCompileError("this operator is not compiled")
    emit.require(emit.value(f"icmp ult i64 {b}, 64"), "a shift is by 64 bits or more")
    if op is ast.RShift:
        return emit.value(f"ashr i64 {a}, {b}")
    shifted = emit.value(f"shl i64 {a}, {b}")
    back = emit.value(f"ashr i64 {shifted}, {b}")
    emit.require(emit.value(f"icmp eq i64 {back}, {a}"), OVERFLOW)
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
        emit.require(emit.value(f"icmp ne i64 {a}, {-(2**63)}"), OVERFLOW)
    name = "floor_remainder" if op is ast.Mod else "floor_quotient"
    return emit.value(f"call i64 @{name}(i64 {a}, i64 {b})")


def compare(frame: Frame, op: type, left: Value, right: Value) -> Value:
    if op in _NEGATED:
        for side in (left, right) if op is ast.NotEq else ():
            classes.require_inherited(class_of(side), "__ne__")
        return negated(frame, compare(frame, _NEGATED[op], left, right))
    if op is ast.Is:
        return _identical(frame, left, right)
    if folded := _fold(frame, op, left, right):
        return folded
    if op is ast.In:
        return _contains(frame, right, left)
    for side in (left, right):
        classes.require_inherited(class_of(side), "__eq__")
    one, other = scalar_kind(left), scalar_kind(right)
    if op is ast.Eq and any(_is_unique(side) for side in (left, right)):
        return _identical(frame, left, right)
    if one and other and (op in _ORDER or {one.plain, other.plain} <= {*NUMBERS}):
        return _machine_test(frame, op, left, right, number_kind(left, right))
    if one and other and op is ast.Eq:
        if one.plain == other.plain == WORD or (
            one.plain in (MEMBER, FLAGS, STEP) and one == other
        ):
            return _machine_test(frame, op, left, right, one.plain)
        if {one.plain, other.plain} <= {*NUMBERS, WORD, MEMBER, STEP}:
            return known(False)
    return _compare_tuples(frame, op, left, right)


def _machine_test(frame: Frame, op: type, left: Value, right: Value, kind: Scalar) -> Value:
    a, b = convert(frame, left, kind).slot, convert(frame, right, kind).slot
    test = _ORDER.get(op, "eq")
    test = f"fcmp o{test}" if kind in FRACTIONS else f"icmp {'s' * (op in _ORDER)}{test}"
    return Value(BOOL, (frame.emit.value(f"{test} {kind.ir} {a}, {b}"),))


def _is_unique(value: Value) -> bool:
    """Whether it equals nothing but itself."""
    record = isinstance(value.shape, Struct) and not value.shape.frozen
    return record or value.constant is None or value.constant is ALLOWED


def _identical(frame: Frame, left: Value, right: Value) -> Value:
    """`is`, wherever the answer does not depend on how Python happens to hold a value."""
    one, other = scalar_kind(left), scalar_kind(right)
    constants = left.constant, right.constant
    if any(x is None or x is library.NO_DEFAULT for x in constants) and TRUTH not in (one, other):
        return known(constants[0] is constants[1])
    if all(map(_has_identity, constants)):
        return known(constants[0] is constants[1])
    if one == other == REFUSAL and any(x is ALLOWED for x in constants):
        return negated(frame, right if left.constant is ALLOWED else left)
    if one and other and all(x.choices or x in (BOOL, STEP) for x in (one, other)):
        return _machine_test(frame, ast.Eq, left, right, one) if one == other else known(False)
    if all(
        isinstance(x.shape, Struct) and not x.shape.frozen and words(x.shape) for x in (left, right)
    ):
        if left.shape != right.shape:
            return known(False)
        return Value(BOOL, (frame.emit.value(f"icmp eq ptr {left.slot}, {right.slot}"),))
    raise CannotCompileError(
        f"compiled code cannot tell whether {title(one or left.kind)} and "
        f"{title(other or right.kind)} are one object (compare numbers and words with ==)"
    )


def _has_identity(constant: Any) -> bool:
    """Python may or may not share equal numbers, words and tuples, or make them anew."""
    return isinstance(constant, bool | enum.Enum | type | FunctionType | Refusal)


def _compare_tuples(frame: Frame, op: type, left: Value, right: Value) -> Value:
    one, other = class_of(left), class_of(right)
    firsts, seconds = members(frame, left), members(frame, right)
    tuples = all(issubclass(cls, tuple) and cls is not classes.View for cls in (one, other))
    if firsts is None or seconds is None or not (tuples or _compared_by_fields(one, other, op)):
        raise CannotCompileError(f"{title(left.kind)} cannot be compared with {title(right.kind)}")
    result = known(_FOLDS[op](len(firsts), len(seconds)))
    for first, second in reversed(list(zip(firsts, seconds))):
        same = truth(frame, _same_item(frame, first, second))
        here = truth(frame, compare(frame, op, first, second))
        chosen = f"select i1 {same}, i1 {truth(frame, result)}, i1 {here}"
        result = Value(BOOL, (frame.emit.value(chosen),))
    return result


def _compared_by_fields(one: Any, other: Any, op: type) -> bool:
    if one is not other or not dataclasses.is_dataclass(one):
        return False
    options = vars(one)["__dataclass_params__"]
    every_field = all(field.compare for field in dataclasses.fields(one))
    return bool(every_field and (options.order if op in _ORDER else options.eq))


def _same_item(frame: Frame, item: Value, value: Value) -> Value:
    if scalar_kind(item) in FRACTIONS:
        return calls.library_call(frame, library.same_item, item, value)
    return compare(frame, ast.Eq, item, value)


def _contains(frame: Frame, items: Value, value: Value) -> Value:
    cls, kind = class_of(items), scalar_kind(items)
    if kind and kind.plain == FLAGS and kind == scalar_kind(value):
        return compare(frame, ast.Eq, binary(frame, ast.BitAnd, items, value), value)
    if (
        not (isinstance(items.constant, Inline) or issubclass(cls, Collection))
        or cls is enum.EnumType
    ):
        raise CannotCompileError(f"`in` is not compiled for {title(items.kind)}")
    found = None if items.shape else members(frame, items)
    if found and cls is range:
        return calls.library_call(frame, library.in_range, *found, value)
    if found is None or len(found) > 16:
        return calls.library_call(frame, library.contains, items, value)
    result = known(False)
    for member in found:
        result = binary(frame, ast.BitOr, result, _same_item(frame, member, value))
    return result


def negated(frame: Frame, value: Value) -> Value:
    return binary(frame, ast.BitXor, as_bool(frame, value), known(True))


def as_bool(frame: Frame, value: Value) -> Value:
    test = truth(frame, value)
    return known(test == "true") if test in ("true", "false") else Value(BOOL, (test,))
