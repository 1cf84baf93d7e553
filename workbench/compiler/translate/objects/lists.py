"""Lists that are made in play. They lie in the arena, and hold values of any kind.

Every reference to a list points to its header, so all of them follow its items when it grows.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

from workbench.compiler.values.joining import settled, widen
from workbench.compiler.values.kinds import (
    CannotCompileError,
    Kind,
    Life,
    Ref,
    holds_generator,
    holds_record,
    life_of,
    with_life,
)
from workbench.compiler.values.operands import Value, slot_types
from workbench.compiler.values.scalars import INT
from workbench.compiler.values.shapes import Growing, Holding

from .. import conversions, limits

if TYPE_CHECKING:
    from ..frame import Frame

LENGTH, ROOM, ITEMS, HEADER = range(4)
REGION = "list"
"""Headers and items are one region, as the arena uses the same memory for each in turn."""
_FIRST_ROOM = 29
"""In words, as all room is, since the kind of the items may not be known yet."""


def new(frame: Frame, items: Sequence[Value] = (), site: Hashable = None, cls: Any = list) -> Value:
    """A list that takes the kind of its items from whatever is ever put in it."""
    holding = frame.inference.holdings.setdefault(frame.site(Growing, site), Holding())
    for value in items:
        _admit(frame, holding, value)
    size = len(items) * len(slot_types(frame.held_by(holding))) if items else 0
    made = empty(frame, Ref(Growing(holding, cls)), max(size, _FIRST_ROOM))
    for place, value in enumerate(items):
        put(frame, made, str(place), value)
    set_length(frame, made, str(len(items)))
    return made


def empty(frame: Frame, kind: Kind, room: int = _FIRST_ROOM) -> Value:
    """A new list of the same kind as another."""
    made = Value(kind, (limits.take(frame, str(HEADER + room)),))
    set_length(frame, made, "0")
    _store(frame, "i64", str(room), made.slot, ROOM)
    _store(frame, "ptr", frame.emit.offset(made.slot, HEADER), made.slot, ITEMS)
    return made


def is_list(value: Value) -> bool:
    return isinstance(value.shape, Growing) and value.shape.cls is list


def item_kind(frame: Frame, items: Value) -> Kind | None:
    """None if nothing is ever put in the list."""
    kind: Kind | None = frame.held_by(_holding(items))
    return kind


def length(frame: Frame, items: Value) -> Value:
    return Value(INT, (_load(frame, "i64", items.slot, LENGTH),))


def set_length(frame: Frame, items: Value, count: str) -> None:
    _store(frame, "i64", count, items.slot, LENGTH)


def item(frame: Frame, items: Value, index: str) -> Value:
    """The item at an index that is already checked."""
    if (kind := item_kind(frame, items)) is None:
        frame.emit.fail()
    start = _address(frame, items, index, kind)
    return Value(kind, tuple(_load(frame, ir, start, at) for at, ir in enumerate(slot_types(kind))))


def put(frame: Frame, items: Value, index: str, value: Value) -> None:
    """Set the item at an index that is already checked."""
    _admit(frame, _holding(items), value)
    kind = frame.held_by(_holding(items))
    types, slots = slot_types(kind), conversions.convert(frame, value, kind).slots
    if "ptr" in types:
        frame.footprint.extended.add(_holding(items))
    start = _address(frame, items, index, kind)
    for at, (ir, slot) in enumerate(zip(types, slots)):
        _store(frame, ir, slot, start, at)


def append(frame: Frame, items: Value, value: Value) -> None:
    emit, holding = frame.emit, _holding(items)
    _admit(frame, holding, value)
    count = length(frame, items).slot
    longer = emit.value(f"add nuw nsw i64 {count}, 1")
    needed = emit.value(f"mul nuw nsw i64 {longer}, {len(slot_types(frame.held_by(holding)))}")
    fits = emit.value(f"icmp ule i64 {needed}, {_load(frame, 'i64', items.slot, ROOM)}")
    full, roomy = emit.label(), emit.label()
    with emit.until():
        emit.branch(fits, roomy, full, likely=True)
    with emit.until(roomy):
        emit.reach(full)
        limits.grow(frame, items.slot, needed)
    emit.reach(roomy)
    frame.footprint.extended.add(holding)
    put(frame, items, count, value)
    set_length(frame, items, longer)


def as_class(items: Value, cls: Any) -> Value:
    return Value(Ref(Growing(_holding(items), cls)), items.slots)


def _holding(items: Value) -> Holding:
    assert isinstance(items.shape, Growing)
    return items.shape.holding


def _admit(frame: Frame, holding: Holding, value: Value) -> None:
    if holds_generator(value.kind):
        raise CannotCompileError(
            "a generator is put in a list, or shared with a nested function. Use `list(...)` of it"
        )
    if life_of(value.kind) > Life.OUTSIDE:
        frame.outlives(value.kind)
    frame.footprint.keeps_records |= holds_record(value.kind)
    widen(holding, with_life(settled(value.kind), Life.OUTSIDE))


def _address(frame: Frame, items: Value, index: str, kind: Kind) -> str:
    first, size = _load(frame, "ptr", items.slot, ITEMS), len(slot_types(kind))
    return frame.emit.value(f"getelementptr inbounds [{size} x i64], ptr {first}, i64 {index}")


def _load(frame: Frame, ir: str, start: str, at: int) -> str:
    pointer = frame.emit.offset(start, at)
    return frame.emit.value(f"load {ir}, ptr {pointer}, {frame.program.region([REGION])}")


def _store(frame: Frame, ir: str, slot: str, start: str, at: int) -> None:
    pointer = frame.emit.offset(start, at)
    frame.emit.do(f"store {ir} {slot}, ptr {pointer}, {frame.program.region([REGION])}")
