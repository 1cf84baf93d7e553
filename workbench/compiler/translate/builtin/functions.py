"""Calls of Python's built-ins, and of `math`, `operator` and `itertools`."""

from __future__ import annotations

import ast
import collections
import enum
import functools
import heapq
import itertools
import math
import operator
import typing
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import classes
from workbench.compiler.values.inference import scalar_of_class
from workbench.compiler.values.kinds import CannotCompileError, title
from workbench.compiler.values.operands import UNKNOWN, Value, known, packed
from workbench.compiler.values.scalars import FLOAT, FRACTIONS, INT

from .. import access, calls, conversions, loops
from ..library import basics, counters, dicts, iterators, queues, sequences, sets
from ..objects import comparisons, generators, hashing, operators, special, subscripts, unions
from ..syntax import displays

if TYPE_CHECKING:
    from ..frame import Frame

_WRITTEN_OUT: dict[Any, Any] = {
    sum: basics.sum_, any: basics.any_, all: basics.all_, min: basics.min_, max: basics.max_,
    divmod: basics.divmod_, pow: basics.pow_, list: sequences.list_, tuple: sequences.tuple_,
    sorted: sequences.sorted_, enumerate: iterators.enumerate_, map: iterators.map_,
    filter: iterators.filter_, itertools.chain: iterators.chain,
    itertools.chain.from_iterable: iterators.flattened, itertools.pairwise: iterators.pairwise,
    set: sets.set_, frozenset: sets.frozenset_, dict.fromkeys: dicts.from_keys,
    itertools.accumulate: iterators.accumulate, itertools.count: iterators.count,
    itertools.islice: iterators.islice, functools.reduce: basics.reduce, math.prod: basics.prod,
    math.gcd: basics.gcd, collections.deque: queues.deque, heapq.heappush: queues.heappush,
    heapq.heappop: queues.heappop, heapq.heapify: queues.heapify,
}  # fmt: skip
_MAPPINGS: dict[Any, Any] = {
    dict: dicts.dict_, collections.Counter: counters.counter,
    collections.defaultdict: dicts.defaultdict_,
}  # fmt: skip
_ARRANGEMENTS: dict[Any, Any] = {
    itertools.combinations: iterators.combinations,
    itertools.combinations_with_replacement: iterators.combinations_with_replacement,
    itertools.permutations: iterators.permutations,
}
_TESTS: dict[Any, type] = {
    operator.lt: ast.Lt, operator.le: ast.LtE, operator.gt: ast.Gt, operator.ge: ast.GtE
}  # fmt: skip
_OPERATORS: dict[Any, type] = {
    operator.add: ast.Add, operator.sub: ast.Sub, operator.mul: ast.Mult,
    operator.and_: ast.BitAnd, operator.or_: ast.BitOr, operator.xor: ast.BitXor,
}  # fmt: skip
_LIBM = (math.sqrt, math.log, math.log2, math.exp, math.tanh, math.pow, math.fmod)
_ROUNDING: dict[Any, str] = {int: "trunc", round: "rint", math.floor: "floor", math.ceil: "ceil"}
_OWN = {
    int: "__int__", float: "__float__", abs: "__abs__", round: "__round__",
    math.floor: "__floor__", math.ceil: "__ceil__", reversed: "__reversed__",
}  # fmt: skip
_PURE = {*_LIBM, *_ROUNDING, len, range, abs, float, bool, tuple, min, max, sum, divmod, issubclass}
_PURE |= {operator.itemgetter, operator.attrgetter}


def call(frame: Frame, target: Any, values: list[Value], named: dict[str, Value]) -> Value | None:
    """The result, or None if the target is not one of these."""
    constants = [value.constant for value in values]
    if not named and not any(x is UNKNOWN for x in constants) and _folds(target, constants):
        return calls.folded(frame, target, *constants)
    if target in (min, max) and len(values) > 1 and "default" not in named:
        if not named and all(map(conversions.is_number, values)):
            return functools.reduce(functools.partial(_extreme, frame, target), values)
        values = [packed(values)]
    if target in _WRITTEN_OUT:
        return calls.call(frame, _WRITTEN_OUT[target], values, named)
    if target in _MAPPINGS:
        made = calls.call(frame, _MAPPINGS[target], values, {})
        if named:
            update = conversions.class_of(made).update
            calls.library_call(frame, update, made, displays.with_keywords(frame, named))
        return made
    if target is functools.partial and not named:
        return calls.call(frame, basics.partial, values, named)
    if target is zip and set(named) <= {"strict"}:
        return loops.zipped(frame, values, named.get("strict", known(False)))
    if target is itertools.product and set(named) <= {"repeat"}:
        return _product(frame, values, named.get("repeat", known(1)))
    if target in _ARRANGEMENTS and values and set(named) <= {"r"}:
        return _arranged(frame, target, values[0], [*values[1:], *named.values()])
    return None if named or not values else _with_places(frame, target, values)


def _folds(target: Any, constants: list[Any]) -> bool:
    if isinstance(target, enum.EnumType):
        constants = [target, *constants]
    elif isinstance(getattr(target, "__self__", None), str):
        # The list that `split` makes is new each time.
        return "split" not in target.__name__ and all(map(classes.is_plain, constants))
    elif target not in _PURE:
        return False
    return all(classes.is_plain(x, deep=target not in (len, bool)) for x in constants)


def _with_places(frame: Frame, target: Any, values: list[Value]) -> Value | None:
    """The built-ins that take no keywords."""
    count = len(values)
    if target in _LIBM and count == (2 if target in (math.pow, math.fmod) else 1):
        return operators.from_libm(frame, target.__name__, *values)
    if target is range and count <= 3:
        return _range(frame, values)
    if target is slice and count <= 3:
        return subscripts.new_slice([*[known(None)] * (count == 1), *values, known(None)][:3])
    if target is next:
        return unions.each_member(frame, values[0], lambda x: _next(frame, x, values[1:]))
    if target is typing.cast and count == 2:
        return values[1]
    if target in _TESTS and count == 2:
        return comparisons.compare(frame, _TESTS[target], *values)
    if target in _OPERATORS and count == 2:
        return operators.binary(frame, _OPERATORS[target], *values)
    if target is round and count == 2:
        raise CannotCompileError("`round` to digits is not compiled. Write `round(x * 10) / 10`")
    if count > 1 or (work := _on_one(target)) is None:
        return None
    return unions.for_any_kind(
        lambda frame, x: (target in _OWN and special.call(frame, x, _OWN[target])) or work(frame, x)
    )(frame, values[0])


def _on_one(target: Any) -> Callable[[Frame, Value], Value] | None:
    if target in _ROUNDING:
        return functools.partial(_rounded, how=_ROUNDING[target])
    if isinstance(target, enum.EnumType) and (kind := scalar_of_class(target)):
        return lambda frame, value: access.member(frame, kind, value)
    simple: dict[Any, Callable[[Frame, Value], Value]] = {
        len: special.length,
        hash: hashing.hash_of,
        bool: conversions.as_bool,
        float: lambda frame, value: conversions.convert(frame, value, FLOAT),
        abs: lambda frame, value: calls.library_call(frame, basics.abs_, _number(value)),
        operator.index: special.index,
        iter: loops.iterator,
        str: _text,
        reversed: _reversed,
        int.bit_count: functools.partial(_bits, counting=True),
        int.bit_length: functools.partial(_bits, counting=False),
    }
    return simple.get(target)


def _number(value: Value) -> Value:
    conversions.number_kind(value)
    return value


def _text(frame: Frame, value: Value) -> Value:
    cls, kind = conversions.class_of(value), conversions.scalar_kind(value)
    if kind is None or cls.__str__ is not str.__str__:
        raise CannotCompileError(operators.TEXT)
    return conversions.convert(frame, value, kind.plain)


def _range(frame: Frame, values: list[Value]) -> Value:
    ends = [special.index(frame, x) for x in values]
    start, stop, step = [known(0), *ends, known(1)] if len(ends) == 1 else [*ends, known(1)][:3]
    frame.emit.require(conversions.truth(frame, step))
    return packed([start, stop, step], range)


def _next(frame: Frame, items: Value, default: list[Value]) -> Value:
    if not generators.is_generator(items):
        raise CannotCompileError(f"`next` is given {title(items.kind)}. Write `next(iter(...))`")
    return calls.library_call(frame, basics.next_, items, *default)


def _reversed(frame: Frame, items: Value) -> Value:
    cls = conversions.class_of(items)
    if issubclass(cls, (*classes.MAPPINGS, enum.EnumType, classes.View)):
        items = frame.program.worked_out(tuple, items.constant)
    elif not (issubclass(cls, Sequence) or special.method(frame, items, "__getitem__")):
        raise CannotCompileError(f"{title(items.kind)} cannot be reversed. Use `list(...)` of it")
    return calls.library_call(frame, iterators.reversed_, items, special.length(frame, items))


def _as_it_is_now(frame: Frame, items: Value) -> Value:
    """A copy of whatever could change, or run code, while it is gone through."""
    lasting = special.family(items) is range or conversions.class_of(items) is tuple
    return items if lasting else loops.listed(frame, items)


def _product(frame: Frame, values: list[Value], repeat: Value) -> Value:
    if not isinstance(repeat.constant, int) or repeat.constant < 0:
        raise CannotCompileError("`repeat` is worked out in play. Write the number out")
    pools = [_as_it_is_now(frame, x) for x in values if repeat.constant] * repeat.constant
    return calls.library_call(frame, iterators.product, packed(pools))


def _arranged(frame: Frame, target: Any, items: Value, sizes: list[Value]) -> Value | None:
    """Combinations or permutations, which are tuples of fixed length if that is a constant."""
    pool = _as_it_is_now(frame, items)
    if target is itertools.permutations and [x.constant for x in sizes] in ([], [None]):
        sizes = [special.length(frame, pool)]
    if len(sizes) != 1:
        return None
    size = special.index(frame, sizes[0])
    frame.emit.require(
        conversions.truth(frame, comparisons.compare(frame, ast.GtE, size, known(0)))
    )
    short = size.constant is not UNKNOWN and size.constant <= 8
    count = known(tuple(range(size.constant))) if short else _range(frame, [size])
    return calls.library_call(frame, _ARRANGEMENTS[target], pool, count)


def _extreme(frame: Frame, target: Any, one: Value, other: Value) -> Value:
    beats = comparisons.compare(frame, ast.Gt if target is max else ast.Lt, other, one)
    return access.item(frame, packed([one, other]), conversions.whole(frame, beats))


def _rounded(frame: Frame, value: Value, how: str) -> Value:
    emit = frame.emit
    if conversions.scalar_kind(value) not in FRACTIONS:
        return special.index(frame, value if how == "trunc" else _number(value))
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
