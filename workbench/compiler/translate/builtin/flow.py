"""Rules written in order: the parts of `kit.flow` and of its handles that are written twice."""

from __future__ import annotations

import functools
import inspect
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import provided, tokens
from workbench.compiler.values.inference import struct_of
from workbench.compiler.values.joining import UNREAD, joined
from workbench.compiler.values.kinds import CannotCompileError, Ref, alternatives, title
from workbench.compiler.values.operands import UNKNOWN, Value, known, packed, unpacked
from workbench.compiler.values.paused import Sort
from workbench.compiler.values.scalars import BOOL, FLOAT, INT, WORD
from workbench.compiler.values.shapes import Array, Known, Parts
from workbench.errors import RuleError
from workbench.kit.flow import options, playing, running, visits
from workbench.kit.parts import handles

from .. import access, calls, conversions, limits
from ..library import frames
from ..objects import attributes, closures, unions
from ..syntax import variables
from .keeping import Keeper

if TYPE_CHECKING:
    from ..frame import Frame


def call(frame: Frame, target: Any, values: list[Value], named: dict[str, Value]) -> Value | None:
    """The result, or None if the target is not one of these."""
    if not inspect.isfunction(target) or target not in _TWINS:
        return None
    return _TWINS[target](frame, *values, *named.values()) or known(None)


def _handle(frame: Frame, cls: Value, state: Value, index: Value) -> Value:
    return packed([state, conversions.convert(frame, index, INT)], cls.constant)


def _rules_of(frame: Frame, state: Value) -> Value:
    return Value(Ref(struct_of(frame.program.game.rules)), (limits.rules_pointer(frame),))


def _word_code(frame: Frame, word: Value) -> Value:
    return Value(INT, conversions.convert(frame, word, WORD).slots)


@unions.for_any_kind
def _token(frame: Frame, value: Value) -> Value:
    if value.constant is not UNKNOWN:
        return known(tokens.token(value.constant))
    return Value(INT, value.slots)


def _fractions(frame: Frame, length: Value) -> Value:
    made, size = access.allocate(frame, Array(FLOAT, length.constant)), 8 * length.constant
    frame.emit.do(f"call void @llvm.memset.p0.i64(ptr {made.slot}, i8 0, i64 {size}, i1 false)")
    return made


def _lent(frame: Frame, holder: Value) -> Value:
    assert frame.program.lent
    word = frame.emit.offset("%context", limits.LENT)
    pointer = frame.emit.value(f"load ptr, ptr {word}, {frame.program.region(['lent'])}")
    return Value(frame.program.lent, (pointer,))


def _any_guide(frame: Frame, guide: Value) -> Value:
    bot = guide.kind if guide.shape else Ref(struct_of(frame.program.bot))
    return conversions.convert(frame, guide, joined([Known(None), bot, *frame.program.stewards]))


def _guide_among(sort: type, frame: Frame, visit: Value) -> Value:
    """The visit's errand says which sort of guide it has."""
    guide = attributes.attribute(frame, visit, "guide")
    others = [at for at, x in enumerate(alternatives(guide.kind)) if not isinstance(x, sort)]
    if len(others) == len(alternatives(guide.kind)):
        frame.emit.fail()
    return unions.without(frame, guide, others)


def _is_shallow(frame: Frame) -> Value:
    frame.effects.changes = True
    depth = frame.emit.value(f"load i64, ptr {frame.emit.offset('%context', limits.DEPTH)}")
    return Value(BOOL, (frame.emit.value(f"icmp slt i64 {depth}, 3"),))


def _has_method(frame: Frame, *names: Value) -> Value:
    lookups, bot = frame.program.lookups, frame.program.bot
    return known(any(lookups.member(bot, name.constant) is not UNKNOWN for name in names))


@unions.for_any_kind
def _resumable(frame: Frame, rule: Value) -> Value:
    if conversions.class_of(rule) is closures.BoundMethod:
        function, holder = unpacked(rule)
        return closures.method(_resumable(frame, function).constant, holder)
    if not inspect.isfunction(rule.constant):
        raise CannotCompileError(
            f"{title(rule.kind)} is awaited. Await an `async def` of the module"
        )
    for name in ("__code__", "__defaults__", "__kwdefaults__"):
        frame.program.lookups.attribute(rule.constant, name)
    try:
        return known(running.resumable(rule.constant))
    except (TypeError, RuleError) as error:
        raise CannotCompileError(str(error).removesuffix(".")) from None


def _keep(frame: Frame, visit: Value, stop: Value) -> None:
    keeper = Keeper(frame, visit)
    start = keeper.do(frames.begin, stop.constant.number)
    for name in stop.constant.needs:
        variables.if_set(frame, name, keeper.write, lambda: keeper.put(Sort.UNSET))
    keeper.put(start.slot)


def _kept(frame: Frame, visit: Value, name: Value) -> Value:
    return Keeper(frame, visit).read(variables.kind_of(frame, name.constant))


_TWINS: dict[Any, Any] = {
    handles.handle: _handle,
    handles.rules_of: _rules_of,
    handles.put_in_force: lambda frame, state, rules: None,
    provided.fractions: _fractions,
    provided.lent: _lent,
    tokens.token: _token,
    options.word_code.__wrapped__: _word_code,
    playing.follow: lambda frame, state, play: None,
    playing.play_of: lambda frame, state: known(frame.program.game.setup.given),
    playing.luggage_for: lambda frame, state: None,
    playing.any_guide: _any_guide,
    playing.store: lambda frame, visit: None,
    running.resumable: _resumable,
    running.resume: lambda frame, visit, rule: calls.library_call(frame, frames.resume, visit),
    running.has: lambda frame, visit, name: calls.library_call(frame, frames.has, visit),
    running.kept: _kept,
    running.keep: _keep,
    running.seeking: lambda frame, visit: known(False),
    running.lacks: lambda frame, visit, name: known(False),
    visits.steward_of: functools.partial(_guide_among, Parts),
    visits.bot_of: functools.partial(_guide_among, Ref),
    visits.has_method: _has_method,
    visits.is_shallow: _is_shallow,
    visits.nothing: lambda frame: Value(UNREAD),
}
