"""The few parts of the kit that are written twice: chance, narration and the copying of records."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from workbench.engine import counting
from workbench.kit import Record, Step, dice, lists, narration, records, secrets

from . import access, attributes, calls, conversions, expressions, library
from .kinds import (
    INT,
    UNKNOWN,
    VECTOR_HEADER,
    Array,
    CannotCompileError,
    Shape,
    Struct,
    Value,
    Vector,
    known,
    title,
    words,
)
from .shapes import struct_of

if TYPE_CHECKING:
    from .frame import Frame

FIRST_COUNT = 2
"""The context holds a flag, the depth of recursion, then a count for each rule and each card."""
MOST_CARDS = 4096
_SMALL_PILE = 24
"""Up to this capacity, copying a whole pile is quicker than looking at its length."""
_NARRATION = (narration.say, narration.whisper, narration.award, narration.refuse)


def call_on_syntax(frame: Frame, target: Any, node: ast.Call) -> Value | None:
    """Calls that leave some of their arguments unevaluated, as texts are when nobody listens."""
    if target is print:
        return known(None)
    if target is bool and len(node.args) == 1:
        return expressions.condition(frame, node.args[0])
    if target is super and not node.args:
        own = next(iter(frame.scope.source.signature.parameters))
        cls, holder = (expressions.evaluate(frame, ast.Name(name)) for name in ("__class__", own))
        return known(attributes.Super(cls.constant, holder))
    if not any(target is function for function in _NARRATION):
        return None
    if target is narration.refuse:
        return known(True)
    named = {keyword.arg: keyword.value for keyword in node.keywords}
    nodes = calls.bound(inspect.signature(target), target, node.args, named)
    rule = expressions.evaluate(frame, nodes["rule"]) if frame.program.counted else known("")
    points = expressions.evaluate(frame, nodes["points"]) if "points" in nodes else None
    if rule.constant is UNKNOWN or rule.constant in frame.program.counted:
        _count(frame, rule, conversions.truth(frame, points) if points else "true", card=False)
    return points or known(None)


def call(frame: Frame, target: Any, values: list[Value], named: dict[str, Value]) -> Value | None:
    """The result, or None if the target is not one of these."""
    if isinstance(target, type) and issubclass(target, Record) and not values:
        return _new_record(frame, target, named)
    if isinstance(target, type) and issubclass(target, Step):
        return known(frame.program.instance(target))
    if not inspect.isfunction(target) or target not in _TWINS:
        return None
    arguments = calls.bound(inspect.signature(target), target, values, named)
    return _TWINS[target](frame, *arguments.values()) or known(None)


def _scramble(frame: Frame, seed: Value) -> Value:
    emit = frame.emit
    bits = emit.value(f"add i64 {conversions.whole(frame, seed)}, {dice.GOLDEN_GAMMA}")
    for shift, factor in (*dice.MIXING, (dice.LAST_SHIFT, 1)):
        mixed = emit.value(f"xor i64 {bits}, {emit.value(f'lshr i64 {bits}, {shift}')}")
        bits = emit.value(f"mul i64 {mixed}, {factor}")
    return Value(INT, (bits,))


def _redeal(frame: Frame, state: Value, *others: Value) -> Value:
    if not isinstance(state.shape, Struct):
        raise CannotCompileError(f"redeal needs a state, not {title(state.kind)}")
    return calls.call(frame, secrets.redealer(state.shape.cls), [state, *others], {})


def _scratch(frame: Frame, length: Value) -> Value:
    if length.constant is UNKNOWN:
        return expressions.repeated(frame, known((0,)), length)
    made = access.allocate(frame, Array(INT, length.constant))
    size = 8 * length.constant
    frame.emit.do(f"call void @llvm.memset.p0.i64(ptr {made.slot}, i8 0, i64 {size}, i1 false)")
    return made


def _scratch_pile(frame: Frame, capacity: Value) -> Value:
    if capacity.constant is UNKNOWN:
        raise CannotCompileError(
            "scratch_pile needs a constant capacity, written where it is called"
        )
    return access.allocate(frame, Vector(INT, capacity.constant))


def _new_record(frame: Frame, cls: type[Record], named: dict[str, Value]) -> Value:
    if cls.__init__ is not Record.__init__:
        raise CannotCompileError(f"{cls.__name__} has its own __init__, which is not compiled")
    shape = struct_of(cls)
    made = access.allocate(frame, shape)
    _copy(frame, shape, made.slot, frame.program.constant(shape, cls()))
    for name, value in named.items():
        if (place := access.field_place(frame, made, name)) is None:
            raise CannotCompileError(f"{cls.__name__} has no field {name}")
        place.write(frame, value)
    return made


def _copy_into(frame: Frame, target: Value, source: Value) -> None:
    shape = target.shape
    if shape is None or shape != source.shape or shape.frozen:
        raise CannotCompileError(f"cannot copy {title(source.kind)} into {title(target.kind)}")
    if not isinstance(shape, Vector):
        _copy(frame, shape, target.slot, source.slot)
        return
    emit, length = frame.emit, access.length(frame, source)
    capacity = access.header_place(frame, target, "capacity").read(frame)
    emit.require(emit.value(f"icmp sle i64 {length.slot}, {capacity.slot}"))
    _move(frame, target.slot, source.slot, VECTOR_HEADER, length.slot)
    access.header_place(frame, target, "_length").write(frame, length)


def _copy(frame: Frame, shape: Shape, target: str, source: str) -> None:
    """Copy everything but what lies beyond the top of a large pile."""
    emit, start = frame.emit, 0
    for at, pile in _large_piles(shape, 0):
        length = emit.value(f"load i64, ptr {emit.offset(source, at)}")
        _move(
            frame,
            target,
            source,
            start,
            emit.value(f"add i64 {length}, {at - start + VECTOR_HEADER}"),
        )
        start = at + words(pile)
    _move(frame, target, source, start, str(words(shape) - start))


def _large_piles(shape: Shape, at: int) -> Iterator[tuple[int, Vector]]:
    if isinstance(shape, Vector) and shape.capacity > _SMALL_PILE:
        yield at, shape
    elif isinstance(shape, Struct):
        for offset, part in shape.fields.values():
            yield from _large_piles(part, at + offset)
    elif isinstance(shape, Array) and next(_large_piles(shape.item, 0), None):
        for place in range(shape.length):
            yield from _large_piles(shape.item, at + place * words(shape.item))


def _move(frame: Frame, target: str, source: str, at: int, count: str) -> None:
    emit = frame.emit
    ends = ", ".join(f"ptr align 8 {emit.offset(end, at)}" for end in (target, source))
    size = emit.value(f"shl i64 {count}, 3")
    emit.do(f"call void @llvm.memcpy.p0.p0.i64({ends}, i64 {size}, i1 false)")


def _counter(frame: Frame, what: Value, card: bool) -> str:
    counted = frame.program.counted
    if card:
        row = conversions.whole(frame, what)
        frame.emit.require(frame.emit.value(f"icmp ult i64 {row}, {MOST_CARDS}"))
        return frame.emit.offset(frame.emit.offset("%context", FIRST_COUNT + len(counted)), row)
    if what.constant is not UNKNOWN:
        return frame.emit.offset("%context", FIRST_COUNT + counted.index(what.constant))
    place = calls.library_call(frame, library.place_in, known(counted), what)
    return frame.emit.offset(frame.emit.offset("%context", FIRST_COUNT), place.slot)


def _count(frame: Frame, what: Value, applies: str, card: bool) -> None:
    emit = frame.emit
    counts, done = emit.label(), emit.label()
    on = emit.value(f"icmp ne i64 {emit.value('load i64, ptr %context')}, 0")
    with emit.until():
        emit.branch(emit.value(f"and i1 {on}, {applies}"), counts, done)
    with emit.until(done):
        emit.reach(counts)
        counter = _counter(frame, what, card)
        more = emit.value(f"add i64 {emit.value(f'load i64, ptr {counter}')}, 1")
        emit.do(f"store i64 {more}, ptr {counter}")
    emit.reach(done)


def _take_count(frame: Frame, what: Value, card: bool) -> Value:
    counter = _counter(frame, what, card)
    count = frame.emit.value(f"load i64, ptr {counter}")
    frame.emit.do(f"store i64 0, ptr {counter}")
    return Value(INT, (count,))


def _count_rules(frame: Frame, on: Value) -> None:
    frame.emit.do(f"store i64 {conversions.whole(frame, on)}, ptr %context")


_TWINS: dict[Any, Any] = {
    dice.scramble: _scramble,
    dice.scripted: lambda frame, dice, outcome, count: outcome,
    narration.narrating: lambda frame: known(False),
    narration.used: lambda frame, row: _count(frame, row, "true", card=True),
    secrets.redeal: _redeal,
    lists.scratch: _scratch,
    lists.scratch_pile: _scratch_pile,
    records.copy_into: _copy_into,
    counting.count_rules: _count_rules,
    counting.take_rule_count: lambda frame, rule: _take_count(frame, rule, card=False),
    counting.take_card_count: lambda frame, row: _take_count(frame, row, card=True),
}
