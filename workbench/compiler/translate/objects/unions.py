"""Values of several kinds: making one, branching on its members, and merging the branches again."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, TypeVar, cast

from workbench.compiler.values.joining import joined, place_among, settled
from workbench.compiler.values.kinds import CannotCompileError, Kind, alternatives, title
from workbench.compiler.values.operands import Value, known, slot_types
from workbench.compiler.values.shapes import Known, OneOf

from .. import conversions
from .. import frame as frames
from ..emitter import Label, Unreachable

if TYPE_CHECKING:
    from ..frame import Frame

F = TypeVar("F", bound=Callable[..., Any])
BLANK = {"i64": "0", "i1": "false", "double": "0.0", "ptr": "null"}


class Meeting:
    """Where several ways through the code meet, each with a value."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self.ways: list[tuple[Label, Value]] = []

    def arrive(self, value: Value) -> None:
        """End the way that is being written."""
        self.ways.append((label := self._frame.emit.label(), value))
        self._frame.emit.jump(label)

    def value(self) -> Value:
        """Go on with whichever value came, once every way has ended."""
        frame, emit = self._frame, self._frame.emit
        if not self.ways:
            raise Unreachable
        if len(self.ways) == 1:
            emit.reach(self.ways[0][0])
            return self.ways[0][1]
        kinds = list(dict.fromkeys(value.kind for _, value in self.ways))
        kind, done = kinds[0] if len(kinds) == 1 else joined(kinds), emit.label()
        cells = [emit.cell(ir, steady=True) for ir in slot_types(kind)]
        for label, value in self.ways:
            with emit.until(done):
                emit.reach(label)
                frame.write_cells(conversions.convert(frame, value, kind), cells)
        emit.reach(done)
        return frame.read_cells(kind, cells)


def choose(
    frame: Frame, condition: str, yes: Callable[[], Value], no: Callable[[], Value]
) -> Value:
    """`yes() if condition else no()`."""
    if condition in ("true", "false"):
        return yes() if condition == "true" else no()
    emit, meeting = frame.emit, Meeting(frame)
    labels = emit.label(), emit.label()
    with emit.until():
        emit.branch(condition, *labels)
    for label, work in zip(labels, (yes, no)):
        with emit.until():
            emit.reach(label)
            meeting.arrive(work())
    return meeting.value()


def each_member(frame: Frame, value: Value, work: Callable[[Value], Value | None]) -> Value:
    """Branch on what a value is, and merge what `work` makes of each member.

    A member that `work` refuses fails in play, since a rule may never let it get there.
    """
    if not isinstance(value.kind, OneOf):
        return work(value) or known(None)
    emit, meeting = frame.emit, Meeting(frame)
    labels = [emit.label() for _ in value.kind.members]
    refusals: list[CannotCompileError] = []
    skipped, suited = False, False
    with emit.until():
        emit.switch(value.slot, labels)
    for label, kind in zip(labels, value.kind.members):
        refused = len(refusals)
        with emit.until():
            emit.reach(label)
            try:
                result = work(_member(value, kind))
            except CannotCompileError as error:
                refusals.append(error)
                emit.fail(str(error))
            except frames.Skipped:
                skipped = True
                emit.fail()
            meeting.arrive(result or known(None))
        suited |= len(refusals) == refused and kind != Known(None)
    if skipped:
        raise frames.Skipped
    if refusals and not suited:
        raise refusals[-1]
    return meeting.value()


def for_any_kind(operation: F) -> F:
    """Lets an operation on plain values take unions. On None it fails where it would refuse."""

    @functools.wraps(operation)
    def branching(frame: Frame, *given: Any) -> Any:
        for at, value in enumerate(given):
            if type(value) is Value and type(value.kind) is OneOf:
                return each_member(
                    frame,
                    given[at],
                    lambda x, at=at: branching(frame, *given[:at], x, *given[at + 1 :]),  # type: ignore[misc]
                )
        try:
            return operation(frame, *given)
        except CannotCompileError as error:
            # A variable that starts as None is nothing else on the first pass.
            if any(isinstance(x, Value) and x.constant is None for x in given):
                frame.emit.fail(str(error))
            raise

    return cast(F, branching)


def for_any_holder(operation: F) -> F:
    """As `for_any_kind`, but only for the first value. The others are passed on whole."""

    @for_any_kind
    def on_holder(frame: Frame, holder: Value, given: tuple[Any, ...]) -> Any:
        return operation(frame, holder, *given)

    @functools.wraps(operation)
    def branching(frame: Frame, holder: Value, *given: Any) -> Any:
        return on_holder(frame, holder, given)

    return cast(F, branching)


def places_of(kind: Kind, union: OneOf) -> set[int]:
    """The members of a union that a value of a kind may be put in."""
    return {place_among(list(union.members), x)[0] for x in alternatives(settled(kind))}


def wrap(frame: Frame, value: Value, union: OneOf) -> Value:
    """A value as a union that has room for it."""
    if isinstance(value.kind, OneOf):
        if set(value.kind.members) <= set(union.members):
            return _retagged(frame, value, union)
        return each_member(frame, value, lambda member: wrap(frame, member, union))
    (place,) = places_of(value.kind, union)
    if place == len(union.members):
        raise CannotCompileError(f"{title(value.kind)} is used where {title(union)} belongs")
    member = conversions.convert(frame, value, union.members[place])
    return Value(union, (str(place), *_taken(slot_types(union)[1:], member, 0)))


def without(frame: Frame, value: Value, places: Collection[int | None]) -> Value:
    """A union that is known not to be its members at these places."""
    left = [x for place, x in enumerate(alternatives(value.kind)) if place not in places]
    if not isinstance(value.kind, OneOf) or not left:
        return value
    return (
        _member(value, left[0]) if len(left) == 1 else _retagged(frame, value, OneOf(tuple(left)))
    )


def _member(union: Value, kind: Kind) -> Value:
    return Value(kind, _taken(slot_types(kind), union, 1))


def _retagged(frame: Frame, value: Value, union: OneOf) -> Value:
    emit, tag = frame.emit, value.slot
    for old, member in enumerate(alternatives(value.kind)):
        if member in union.members and (new := union.members.index(member)) != old:
            here = emit.value(f"icmp eq i64 {value.slot}, {old}")
            tag = emit.value(f"select i1 {here}, i64 {new}, i64 {tag}")
    return Value(union, (tag, *_taken(slot_types(union)[1:], value, 1)))


def _taken(types: list[str], value: Value, skip: int) -> tuple[str, ...]:
    """For each type, the next operand of that type that a value has."""
    typed = list(zip(slot_types(value.kind), value.slots))[skip:]
    left = {ir: iter([slot for own, slot in typed if own == ir]) for ir in set(types)}
    return tuple(next(left[ir], BLANK[ir]) for ir in types)
