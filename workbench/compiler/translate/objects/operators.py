"""Arithmetic, with Python's rounding. What Python would refuse fails."""

from __future__ import annotations

import ast
import operator
from collections.abc import MappingView, Sized
from typing import TYPE_CHECKING

from workbench.compiler.values import classes, scalars
from workbench.compiler.values.kinds import CannotCompileError, alternatives, title
from workbench.compiler.values.operands import UNKNOWN, Value, known
from workbench.compiler.values.scalars import (
    BOOL,
    EXACT_IN_A_FLOAT,
    FLAGS,
    FLOAT,
    FRACTIONS,
    INT,
    MIXED,
)
from workbench.kit import Pile

from .. import access, calls, conversions
from ..library import basics, sequences
from . import lists, special, unions

if TYPE_CHECKING:
    from ..frame import Frame

_NAMES: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Pow: "pow", ast.Div: "truediv",
    ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.LShift: "lshift", ast.RShift: "rshift",
    ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor", ast.MatMult: "matmul",
    ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert",
}  # fmt: skip
_BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor)
_ARITHMETIC: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
OVERFLOW = "a number grows beyond 64 bits"
_MAKE_A_TEXT = {(ast.Add, str, str), (ast.Mult, str, float), (ast.Mult, float, str)}
TEXT = "a text is built outside say, award or refuse. Keep its parts in a tuple"
_INFINITY = "0x7FF0000000000000"


def _fold(frame: Frame, op: type, *values: Value) -> Value | None:
    constants = [value.constant for value in values]
    for constant in constants:
        # What is made from a list, a set or a dict is new each time, and can be changed.
        if constant is UNKNOWN or isinstance(constant, list | set | dict | classes.View):
            return None
    if isinstance(constants[0], tuple) and frame.program.recursing:
        return None
    repeats = op is ast.Mult and any(isinstance(x, Sized) for x in constants)
    counts = constants if repeats else constants[1:] * (op in (ast.Pow, ast.LShift))
    if any(isinstance(count, int) and count > 4096 for count in counts):
        return None  # Working it out could take any time, or all the memory.
    if not all(map(classes.is_plain, constants)):
        return None
    return calls.folded(frame, getattr(operator, f"__{_NAMES[op]}__"), *constants)


@unions.for_any_kind
def unary(frame: Frame, op: type, value: Value) -> Value:
    if done := _fold(frame, op, value) or special.call(frame, value, f"__{_NAMES[op]}__"):
        return done
    if own := special.adopted(frame, value):
        return unary(frame, op, own)
    if op is ast.Invert:
        return _on_numbers(frame, ast.BitXor, value, known(-1))
    return _on_numbers(frame, ast.Mult, value, known(-1 if op is ast.USub else 1))


def binary(frame: Frame, op: type, left: Value, right: Value) -> Value:
    result = _binary(frame, op, left, right)
    kinds = alternatives(result.kind)
    if scalars.TEXT not in kinds or set(kinds).isdisjoint(scalars.NUMBERS):
        return result
    # This is arithmetic, so the words among its operands are taken never to get here.
    return unions.each_member(
        frame, result, lambda x: frame.emit.fail(TEXT) if x.kind == scalars.TEXT else x
    )


@unions.for_any_kind
def _binary(frame: Frame, op: type, left: Value, right: Value) -> Value:
    if folded := _fold(frame, op, left, right):
        return folded
    if conversions.is_number(left) and conversions.is_number(right):
        return _on_numbers(frame, op, left, right)
    name, classes_ = _NAMES[op], (conversions.class_of(left), conversions.class_of(right))
    turns = [(left, f"__{name}__", right), (right, f"__r{name}__", left)]
    if classes_[0] is classes_[1]:
        del turns[1]
    elif issubclass(classes_[1], classes_[0]):
        inherited = special.method(frame, left, turns[1][1])
        turns = turns if special.method(frame, right, turns[1][1]) is inherited else turns[::-1]
    return special.first_answer(frame, turns, lambda: _built_in(frame, op, left, right))


@unions.for_any_kind
def in_place(frame: Frame, op: type, left: Value, right: Value) -> Value:
    """`left += right`, and so on. A list is changed, and is itself the result."""
    cls = conversions.class_of(left)
    if op is ast.Add and (cls is Pile or lists.is_list(left)):
        calls.library_call(
            frame, Pile.extend if cls is Pile else sequences.List.extend, left, right
        )
        return left
    if op is ast.Mult and lists.is_list(left):
        calls.library_call(frame, sequences.repeat_in_place, left, right)
        return left
    if issubclass(cls, list | set | dict):
        fixed = left.shape and not left.shape.frozen
        raise CannotCompileError(
            "an array keeps its length. Use a Pile" if fixed else access.UNCHANGING
        )
    turns = [(left, f"__i{_NAMES[op]}__", right)]
    return special.first_answer(frame, turns, lambda: binary(frame, op, left, right))


def _built_in(frame: Frame, op: type, left: Value, right: Value) -> Value:
    one, other = special.family(left), special.family(right)
    if op is ast.Add and one is other and one in (list, tuple):
        made = calls.library_call(
            frame, sequences.joined, special.bare(frame, left), special.bare(frame, right)
        )
    elif op is ast.Mult and {one, other} & {list, tuple}:
        items, times = (left, right) if one in (list, tuple) else (right, left)
        times = special.index(frame, times)
        made = calls.library_call(frame, sequences.repeated, special.bare(frame, items), times)
        one = special.family(items)
    elif own := special.adopted(frame, left):
        return binary(frame, op, own, right)
    elif (op, one, other) in _MAKE_A_TEXT:
        return Value(scalars.TEXT, ("0",))
    elif any(
        issubclass(special.python_class(x), MappingView | classes.View) for x in (left, right)
    ):
        raise CannotCompileError(
            "an operator is used on the keys of a dict. Use `set(...)` of them"
        )
    elif str in (one, other):
        raise CannotCompileError(TEXT)
    else:
        return _on_numbers(frame, op, left, right)
    return lists.as_class(made, one)


def _on_numbers(frame: Frame, op: type, left: Value, right: Value) -> Value:
    kind, other = conversions.scalar_kind(left), conversions.scalar_kind(right)
    if not (op in _BITWISE and kind and kind == other and kind.plain in (BOOL, FLAGS)):
        kind = conversions.number_kind(left, right)
        if op in (*_BITWISE, ast.LShift, ast.RShift):
            kind = INT
        elif op is ast.Div:
            kind = FLOAT
    if op is ast.MatMult:
        raise CannotCompileError(f"`@` has no meaning for {title(kind)}. Use `*`")
    a, b = conversions.convert(frame, left, kind), conversions.convert(frame, right, kind)
    if op in _BITWISE:
        return Value(kind, (frame.emit.value(f"{_NAMES[op]} {kind.ir} {a.slot}, {b.slot}"),))
    if kind in FRACTIONS:
        result = _on_floats(frame, op, Value(FLOAT, a.slots), Value(FLOAT, b.slots))
        return _still_exact(frame, result) if kind == MIXED else result
    if op is ast.Pow:
        return calls.library_call(frame, basics.power, a, b)
    return Value(INT, (_on_wholes(frame, op, a.slot, b.slot),))


def _on_floats(frame: Frame, op: type, a: Value, b: Value) -> Value:
    if op is ast.Pow:
        return from_libm(frame, "pow", a, b)
    if op in (ast.FloorDiv, ast.Mod):
        function = basics.float_remainder if op is ast.Mod else basics.float_quotient
        return calls.library_call(frame, function, a, b)
    if op is ast.Div:
        frame.emit.require(conversions.truth(frame, b))
    return Value(FLOAT, (frame.emit.value(f"f{_ARITHMETIC[op]} double {a.slot}, {b.slot}"),))


def _still_exact(frame: Frame, result: Value) -> Value:
    """Python may have worked with whole numbers, and then it has not rounded."""
    emit = frame.emit
    size = emit.value(f"call double @llvm.fabs.f64(double {result.slot})")
    small = emit.value(f"fcmp olt double {size}, {EXACT_IN_A_FLOAT}.0")
    endless = emit.value(f"fcmp ueq double {size}, {_INFINITY}")
    emit.require(emit.value(f"or i1 {small}, {endless}"), conversions.TOO_LARGE_FOR_A_FLOAT)
    return Value(MIXED, result.slots)


def from_libm(frame: Frame, name: str, *values: Value) -> Value:
    """The C library's own function, which Python also calls, so that the last digit agrees."""
    emit = frame.emit
    operands = ", ".join(
        f"double {conversions.convert(frame, value, FLOAT).slot}" for value in values
    )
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
        emit.forbid(overflow, OVERFLOW)
        return emit.value(f"extractvalue {{i64, i1}} {pair}, 0")
    if op in (ast.FloorDiv, ast.Mod):
        return _divided(frame, op, a, b)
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
