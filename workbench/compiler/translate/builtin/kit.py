"""The few parts of the kit that are written twice: chance, narration and the copying of records."""

from __future__ import annotations

import ast
import inspect
import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import classes
from workbench.compiler.values.inference import struct_of, within
from workbench.compiler.values.kinds import SCRATCH, CannotCompileError, Ref, title
from workbench.compiler.values.operands import UNKNOWN, Value, known
from workbench.compiler.values.scalars import INT, REFUSAL
from workbench.compiler.values.shapes import VECTOR_HEADER, Array, Shape, Struct, Vector, words
from workbench.kit import (
    Pile,
    Record,
    Refusal,
    Step,
    dice,
    lists,
    narration,
    records,
    rule_counts,
    secrets,
)

from .. import access, calls, conversions, effects, limits
from ..objects import attributes, closures, special, unions
from ..syntax import expressions
from . import counting

if TYPE_CHECKING:
    from ..frame import Frame

_SMALL_PILE = 24
"""Up to this capacity, copying a whole pile is quicker than looking at its length."""
_LARGE_COPY = 4096
_NARRATION = (narration.say, narration.whisper, narration.award, narration.refuse, Refusal)


def call_on_syntax(frame: Frame, target: Any, node: ast.Call) -> Value | None:
    """Calls that leave some of their arguments unevaluated, as texts are when nobody listens."""
    named = {keyword.arg: keyword.value for keyword in node.keywords}
    if target is print:
        frame.program.narration.require_talk(frame, [*node.args, *named.values()])
        return known(None)
    if inspect.isfunction(target) and vars(target).get("only_talks"):
        return known(None)
    if target is bool and len(node.args) == 1 and not named:
        return expressions.condition(frame, node.args[0])
    if target is super and not node.args:
        own = next(iter(frame.scope.source.signature.parameters))
        cls, holder = (expressions.evaluate(frame, ast.Name(name)) for name in ("__class__", own))
        return closures.parent(cls, holder)
    if not any(target is function for function in _NARRATION):
        return None
    if None in named or any(isinstance(argument, ast.Starred) for argument in node.args):
        raise CannotCompileError(
            f"`*` in a call of {target.__name__} is not compiled. Write each argument out"
        )
    nodes = calls.bound(inspect.signature(target), target, node.args, named)
    if "allowed" in nodes and isinstance(nodes["allowed"], ast.expr):
        raise CannotCompileError("a refusal is made with `refuse`")
    unheard = [x for name, x in nodes.items() if name != "points" and isinstance(x, ast.expr)]
    frame.program.narration.require_talk(frame, unheard)
    if target in (narration.refuse, Refusal):
        return Value(REFUSAL, ("true",))
    rule = _rule(frame, nodes["rule"])
    points = expressions.evaluate(frame, nodes["points"]) if "points" in nodes else None
    if rule.constant is UNKNOWN or rule.constant in frame.program.counted:
        counting.count_rule(frame, rule, conversions.truth(frame, points) if points else "true")
    return points or known(None)


def _rule(frame: Frame, node: ast.expr) -> Value:
    """In a game without `named_rules`, a title may be any text, and counts only if it is fixed."""
    program, source = frame.program, frame.scope.source
    if program.counted and not (program.game and program.game.named_rules is None):
        return expressions.evaluate(frame, node)
    title = node.value if isinstance(node, ast.Constant) else None
    if program.counted and title is None:
        title = program.narration.resolved(source, node, {*source.bindings, *source.captured})
    return known(title if isinstance(title, str) else "")


def call(frame: Frame, target: Any, values: list[Value], named: dict[str, Value]) -> Value | None:
    """The result, or None if the target is not one of these."""
    if isinstance(target, type) and issubclass(target, Record) and not values:
        return _new_record(frame, target, named)
    if isinstance(target, type) and issubclass(target, Step) and not (values or named):
        return known(frame.program.instance(target))
    if target is rule_counts.measure:
        counting.check_measure(calls.bound(inspect.signature(target), target, values, named))
    if not inspect.isfunction(target) or target not in _TWINS:
        return None
    arguments = calls.bound(inspect.signature(target), target, values, named)
    return _TWINS[target](frame, *arguments.values()) or known(None)


def _narrating(frame: Frame) -> Value:
    frame.program.narration.require_talking_statement(frame)
    return known(False)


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
        return _scratch_of_any_length(frame, length)
    count = max(0, operator.index(length.constant))
    made, size = access.allocate(frame, Array(INT, count)), 8 * count
    frame.footprint.work += limits.LOOP * (count > _LARGE_COPY)
    frame.emit.do(f"call void @llvm.memset.p0.i64(ptr {made.slot}, i8 0, i64 {size}, i1 false)")
    return made


def _scratch_of_any_length(frame: Frame, length: Value) -> Value:
    emit, asked = frame.emit, conversions.whole(frame, special.index(frame, length))
    count = emit.value(f"call i64 @llvm.smax.i64(i64 {asked}, i64 0)")
    start = limits.take(frame, emit.value(f"add i64 {count}, {VECTOR_HEADER}"))
    frame.footprint.records_in_arena = True
    frame.footprint.work += limits.LOOP
    items, size = emit.offset(start, VECTOR_HEADER), emit.value(f"shl i64 {count}, 3")
    emit.do(f"call void @llvm.memset.p0.i64(ptr {items}, i8 0, i64 {size}, i1 false)")
    made = Value(Ref(Vector(INT, cls=lists.Fixed), field=SCRATCH), (start,))
    access.header_place(frame, made, "_length").write(frame, Value(INT, (count,)))
    return made


def _scratch_pile(frame: Frame, capacity: Value) -> Value:
    if capacity.constant is UNKNOWN:
        raise CannotCompileError(
            "scratch_pile needs a constant capacity. Write it where it is called, or use a list"
        )
    return access.allocate(frame, Vector(INT, max(0, operator.index(capacity.constant))))


def _new_record(frame: Frame, cls: type[Record], named: dict[str, Value]) -> Value:
    shape = struct_of(cls)
    for part in within(shape):
        if isinstance(part, Struct):
            classes.require_inherited(part.cls, "__init__", "__new__", "__call__")
    made = access.allocate(frame, shape)
    effects.note_overwriting(frame, made)
    _copy(frame, shape, made.slot, frame.program.constant(shape, cls()))
    for name, value in named.items():
        attributes.assign(frame, made, name, value)
    return made


@unions.for_any_kind
def _copy_into(frame: Frame, target: Value, source: Value) -> None:
    shape = target.shape
    plain_list = shape and shape.cls is not Pile and not isinstance(shape, Struct | Array)
    if shape is None or shape != source.shape or shape.frozen or plain_list:
        raise CannotCompileError(
            f"cannot copy {title(source.kind)} into {title(target.kind)}. "
            "Assign to a slice, as in `target[:] = source`"
        )
    effects.note_overwriting(frame, target)
    if isinstance(shape, Struct | Array):
        _copy(frame, shape, target.slot, source.slot)
        return
    emit, length = frame.emit, access.length(frame, source)
    capacity = access.header_place(frame, target, "capacity").read(frame)
    emit.require(emit.value(f"icmp sle i64 {length.slot}, {capacity.slot}"))
    _move(frame, target.slot, source.slot, VECTOR_HEADER, length.slot)
    access.header_place(frame, target, "_length").write(frame, length)


def _copy(frame: Frame, shape: Shape, target: str, source: str) -> None:
    """The code for a record with large piles is long, so all who copy one share it."""
    if next(_large_piles(shape, 0), None) is None:
        _copy_what_is_used(frame, shape, target, source)
        return
    kind, program = Ref(shape), frame.program  # type: ignore[arg-type]
    function = program.written(
        _copy,
        program.source(records.copy_into),
        (kind, kind),
        lambda own, ends: _copy_what_is_used(own, shape, ends[0].slot, ends[1].slot),
    )
    calls.invoke(frame, function, [Value(kind, (target,)), Value(kind, (source,))])


def _copy_what_is_used(frame: Frame, shape: Shape, target: str, source: str) -> Value:
    """Everything but what lies beyond the top of a large pile."""
    emit, start = frame.emit, 0
    frame.footprint.work += limits.LOOP * (words(shape) > _LARGE_COPY)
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
    return known(None)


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


_TWINS: dict[Any, Any] = {
    dice.scramble: _scramble,
    dice.scripted: lambda frame, dice, outcome, count: outcome,
    narration.narrating: _narrating,
    secrets.redeal: _redeal,
    lists.scratch: _scratch,
    lists.scratch_pile: _scratch_pile,
    records.copy_into: _copy_into,
    **counting.TWINS,
}
