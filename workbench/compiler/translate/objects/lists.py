"""Lists that are made in play. They lie in the arena, and hold values of any kind.

Every reference to a list points to its header, so all of them follow its items when it grows.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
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
from workbench.compiler.values.shapes import VECTOR_HEADER, Growing, Holding, Vector

from .. import access, conversions, limits, loops
from ..emitter import A_LENGTH

if TYPE_CHECKING:
    from ..frame import Frame

LENGTH, ROOM, ITEMS, HEADER = range(4)
REGION = "list"
"""Headers and items are one region, as the arena uses the same memory for each in turn."""
_FIRST_ROOM = 29
"""In words, as all room is, since the kind of the items may not be known yet."""
Adder = Callable[..., None]
"""Adds a value. With a second operand, it writes the value and counts it only if that is true."""


def new(frame: Frame, items: Sequence[Value] = (), site: Hashable = None, cls: Any = list) -> Value:
    """A list that takes the kind of its items from whatever is ever put in it."""
    holding = _holding_at(frame, site)
    for value in items:
        _admit(frame, holding, value)
    size = len(items) * len(slot_types(frame.held_by(holding))) if items else 0
    made = empty(frame, Ref(Growing(holding, cls)), max(size, _FIRST_ROOM))
    for place, value in enumerate(items):
        put(frame, made, str(place), value)
    set_length(frame, made, str(len(items)))
    return made


def empty(frame: Frame, kind: Kind, room: int | str = _FIRST_ROOM) -> Value:
    """A new list of the same kind as another."""
    size = HEADER + room if isinstance(room, int) else frame.emit.value(f"add i64 {room}, {HEADER}")
    made = Value(kind, (limits.take(frame, str(size)),))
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
    return Value(INT, (_load(frame, "i64", items.slot, LENGTH, f", !range {A_LENGTH}"),))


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
    count = length(frame, items).slot
    _put_at_end(frame, items, count, value)
    set_length(frame, items, frame.emit.value(f"add nuw nsw i64 {count}, 1"))


def gathered(frame: Frame, site: Hashable, fill: Callable[[Adder], object]) -> Value:
    """A new list. Nothing else can see it while it is filled, so its length stays in a register."""
    emit, made = frame.emit, frame.kept(new(frame, site=site))
    emit.store("i64", "0", counter := emit.cell("i64"))

    def add(value: Value, wanted: str = "true") -> None:
        _put_at_end(frame, made(), count := emit.load("i64", counter), value)
        step = "1" if wanted == "true" else emit.value(f"zext i1 {wanted} to i64")
        emit.store("i64", emit.value(f"add nuw nsw i64 {count}, {step}"), counter)

    fill(add)
    set_length(frame, made(), emit.load("i64", counter))
    return made()


def copy_of(frame: Frame, source: Value) -> Value | None:
    """A list with the items of a pile or of another list, if their words can simply be copied."""
    emit, shape = frame.emit, source.shape
    kind: Kind | None
    if isinstance(shape, Vector) and shape.item == INT:
        kind, count = INT, access.length(frame, source).slot
        items = emit.offset(source.slot, VECTOR_HEADER)
    elif isinstance(shape, Growing) and (kind := item_kind(frame, source)):
        count, items = length(frame, source).slot, _load(frame, "ptr", source.slot, ITEMS)
    else:
        return None
    holding = _holding_at(frame, None)
    _admit(frame, holding, Value(kind))
    if frame.held_by(holding) != kind:
        return None
    size = emit.value(f"mul nuw nsw i64 {count}, {len(slot_types(kind))}")
    made = _with_room_for(frame, holding, count, size)
    ends = f"ptr {emit.offset(made.slot, HEADER)}, ptr {items}"
    if isinstance(shape, Growing):
        emit.do(f"call void @copy_roughly({ends}, i64 {size})")
    else:
        emit.do(f"call void @copy_words({ends}, i64 {size})")
    return made


def filled(frame: Frame, value: Value, times: Value) -> Value:
    """`[value] * times`."""
    emit, holding, done = frame.emit, _holding_at(frame, None), frame.emit.label()
    _admit(frame, holding, value)
    count = emit.value(f"call i64 @llvm.smax.i64(i64 {conversions.whole(frame, times)}, i64 0)")
    emit.require(emit.value(f"icmp ult i64 {count}, {limits.MOST_PASSES}"), limits.TOO_LONG)
    kind = frame.held_by(holding)
    size = emit.value(f"mul nuw nsw i64 {count}, {len(slot_types(kind))}")
    made, slots = (
        _with_room_for(frame, holding, count, size),
        conversions.convert(frame, value, kind).slots,
    )
    with loops.looping(frame) as place:
        emit.go_on_if(emit.value(f"icmp ult i64 {place}, {count}"), done)
        start = _item_in(frame, emit.offset(made.slot, HEADER), place, kind)
        for at, (ir, slot) in enumerate(zip(slot_types(kind), slots)):
            _store(frame, ir, slot, start, at)
    emit.reach(done)
    return made


def _with_room_for(frame: Frame, holding: Holding, count: str, size: str) -> Value:
    room = frame.emit.value(f"call i64 @llvm.smax.i64(i64 {size}, i64 {_FIRST_ROOM})")
    made = empty(frame, Ref(Growing(holding)), room)
    set_length(frame, made, count)
    return made


def _holding_at(frame: Frame, site: Hashable) -> Holding:
    return frame.inference.holdings.setdefault(frame.site(Growing, site), Holding())


def _put_at_end(frame: Frame, items: Value, count: str, value: Value) -> None:
    emit, holding = frame.emit, _holding(items)
    _admit(frame, holding, value)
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
    return _item_in(frame, _load(frame, "ptr", items.slot, ITEMS), index, kind)


def _item_in(frame: Frame, first: str, index: str, kind: Kind) -> str:
    size = len(slot_types(kind))
    return frame.emit.value(f"getelementptr inbounds [{size} x i64], ptr {first}, i64 {index}")


def _load(frame: Frame, ir: str, start: str, at: int, more: str = "") -> str:
    pointer = frame.emit.offset(start, at)
    return frame.emit.value(f"load {ir}, ptr {pointer}, {frame.program.region([REGION])}{more}")


def _store(frame: Frame, ir: str, slot: str, start: str, at: int) -> None:
    pointer = frame.emit.offset(start, at)
    frame.emit.do(f"store {ir} {slot}, ptr {pointer}, {frame.program.region([REGION])}")
