"""Reading and writing fields and items, with every index checked."""

from __future__ import annotations

import ast
import dataclasses
import enum
from typing import TYPE_CHECKING, Any

from workbench.kit.lists import Fixed

from ..values import classes
from ..values.classes import MAPPINGS, SEQUENCES
from ..values.joining import joined, kind_in, settled
from ..values.kinds import SCRATCH, CannotCompileError, Life, Ref, title
from ..values.operands import UNKNOWN, Value, known, packed, slot_types, unpacked
from ..values.scalars import BOOL, FLAGS, INT, Scalar
from ..values.shapes import (
    VECTOR_HEADER,
    Array,
    Growing,
    Known,
    Listed,
    OneOf,
    Parts,
    Shape,
    Struct,
    Vector,
    words,
)
from . import calls, conversions, effects, limits
from .emitter import A_LENGTH
from .library import basics
from .objects import lists, operators, special, subscripts, unions

if TYPE_CHECKING:
    from .frame import Frame

UNCHANGING = "parameters and constants cannot be changed. Change a copy, such as `list(...)` of it"
_HEADER = ("_length", "capacity")
_NEVER_NEGATIVE = ("workbench.kit.parts.", "workbench.kit.flow.", f"{basics.__package__}.frames")


@dataclasses.dataclass(frozen=True)
class Place:
    """Memory inside `owner`. Places in different regions never overlap."""

    owner: Ref
    pointer: str
    shape: Shape
    region: tuple[str, str]

    def read(self, frame: Frame) -> Value:
        emit, shape, pointer = frame.emit, self.shape, self.pointer
        frozen = self.owner.shape.frozen
        note = "!invariant.load !{}" if frozen else frame.program.region(self.region)
        if not frozen and isinstance(shape, Scalar | OneOf):
            effects.note_reading(frame, self.owner, self.region[1])
        match shape:
            case Scalar(ir="i1"):
                word = emit.value(f"load i64, ptr {pointer}, {note}")
                return Value(kind_in(shape), (emit.value(f"icmp ne i64 {word}, 0"),))
            case Scalar():
                note += f", !range {A_LENGTH}" * (self.region[0] in (*_HEADER, lists.REGION))
                loaded = emit.value(f"load {shape.ir}, ptr {pointer}, {note}")
                return Value(kind_in(shape), (loaded,))
            case Parts():
                members = []
                for member in shape.members:
                    members.append(Place(self.owner, pointer, member, self.region).read(frame))
                    pointer = emit.offset(pointer, words(member))
                return packed(members, shape.cls)
            case Known():
                return Value(shape)
            case OneOf():
                return self._read_union(frame, shape, emit.value(f"load i64, ptr {pointer}"))
            case Listed():
                pointer = emit.offset(pointer, emit.value(f"load i64, ptr {pointer}, {note}"))
        inner = dataclasses.replace(shape, capacity=0) if isinstance(shape, Vector) else shape
        field = "" if frozen or isinstance(shape, Struct) else self.region[1]
        return Value(Ref(inner, self.owner.life, field), (pointer,))

    def _read_union(self, frame: Frame, shape: OneOf, tag: str) -> Value:
        emit, found = frame.emit, unions.Meeting(frame)
        labels, start = [emit.label() for _ in shape.members], emit.offset(self.pointer, 1)
        with emit.until():
            emit.switch(tag, labels)
        for label, member in zip(labels, shape.members):
            with emit.until():
                emit.reach(label)
                found.arrive(Place(self.owner, start, member, self.region).read(frame))
        return conversions.convert(frame, found.value(), kind_in(shape))

    def write(self, frame: Frame, value: Value) -> None:
        shape = self.shape
        if self.owner.shape.frozen:
            raise CannotCompileError(UNCHANGING)
        if not isinstance(shape, Scalar):
            raise CannotCompileError("a record or a list cannot be assigned with =. Use copy_into")
        value = _as_a_field_takes(frame, value, shape)
        slot = conversions.convert(frame, value, kind_in(shape)).slot
        ir = "i64" if shape.ir == "i1" else shape.ir
        if shape.ir == "i1":
            slot = frame.emit.value(f"zext i1 {slot} to i64")
        frame.emit.do(f"store {ir} {slot}, ptr {self.pointer}, {frame.program.region(self.region)}")
        if not isinstance(self.owner.shape, Growing):
            effects.note_change(frame, self.region[1])


@unions.for_any_kind
def _as_a_field_takes(frame: Frame, value: Value, shape: Scalar) -> Value:
    """The checks and conversions of `kit.records`."""
    if shape == BOOL:
        return conversions.as_bool(frame, value)
    if isinstance(shape.among, tuple):
        return calls.library_call(frame, basics.member_of, known(shape.among), value)
    if shape.among and not (
        isinstance(value.constant, type) and issubclass(value.constant, shape.among)
    ):
        raise CannotCompileError(
            f"only a named {shape.among.__name__} can be put in this field. Name it here"
        )
    if shape.choices:
        return member(frame, shape, value)
    return special.index(frame, value) if shape == INT else value


def member(frame: Frame, kind: Scalar, value: Value) -> Value:
    """`SomeEnum(value)`."""
    if settled(value.kind) == kind:
        return value
    if value.constant is not UNKNOWN and classes.is_plain(value.constant):
        return calls.folded(frame, kind.choices, value.constant)
    if kind.plain == FLAGS:
        raise CannotCompileError(f"a flag is made from {title(value.kind)}. Join flags with `|`")
    if not issubclass(kind.choices, int | str):
        return subscripts.get(frame, frame.program.worked_out(_by_value, kind.choices), value)
    value = calls.library_call(
        frame, basics.member_of, frame.program.worked_out(tuple, kind.choices), value
    )
    return Value(kind, conversions.convert(frame, value, kind.plain).slots)


def _by_value(members: enum.EnumType) -> dict[Any, Any]:
    return {member.value: member for member in list[Any](members)}


def field_place(frame: Frame, holder: Value, name: str) -> Place | None:
    owner, shape = holder.kind, holder.shape
    if isinstance(owner, Ref) and isinstance(shape, Struct) and name in shape.fields:
        offset, part = shape.fields[name]
        loose = not isinstance(part, Scalar) and getattr(shape.cls, "_is_scratch", False)
        region = "field", SCRATCH if loose else f"{shape.cls.__name__}.{name}"
        return Place(owner, frame.emit.offset(holder.slot, offset), part, region)
    if (
        isinstance(shape, Vector | Growing)
        and name in _HEADER
        and not frame.scope.source.is_game_code
    ):
        return header_place(frame, holder, name)
    return None


def header_place(frame: Frame, holder: Value, name: str) -> Place:
    assert isinstance(holder.kind, Ref)
    pointer = frame.emit.offset(holder.slot, _HEADER.index(name))
    region = (lists.REGION, "") if isinstance(holder.shape, Growing) else (name, holder.kind.field)
    return Place(holder.kind, pointer, INT, region)


def item_place(frame: Frame, holder: Value, index: str) -> Place:
    owner, shape = holder.kind, holder.shape
    assert isinstance(owner, Ref) and isinstance(shape, Array | Listed | Vector)
    header = {Array: 0, Listed: 1, Vector: VECTOR_HEADER}[type(shape)]
    pointer = frame.emit.value(
        f"getelementptr inbounds [{words(shape.item)} x i64], "
        f"ptr {frame.emit.offset(holder.slot, header)}, i64 {index}"
    )
    return Place(owner, pointer, shape.item, ("item", owner.field))


def length(frame: Frame, value: Value) -> Value:
    """How many items one of Python's own containers holds."""
    kind, shape, constant = value.kind, value.shape, value.constant
    if isinstance(constant, tuple):
        return known(tuple.__len__(constant))
    if isinstance(constant, (*SEQUENCES, *MAPPINGS, str, enum.EnumType)):
        classes.require_ordinary(constant if isinstance(constant, type) else type(constant))
        return known(len(constant))
    if isinstance(kind, Parts) and kind.cls is range:
        start, stop, step = unpacked(value)
        if step.constant != 1:
            return calls.library_call(frame, basics.range_length, start, stop, step)
        span = conversions.whole(frame, operators.binary(frame, ast.Sub, stop, start))
        return Value(INT, (frame.emit.value(f"call i64 @llvm.smax.i64(i64 {span}, i64 0)"),))
    if isinstance(kind, Parts) and classes.has_items(kind.cls):
        return known(len(kind.members))
    if isinstance(shape, Array):
        return known(shape.length)
    if isinstance(shape, Vector | Listed | Growing):
        return header_place(frame, value, "_length").read(frame)
    raise CannotCompileError(
        f"{title(kind)} has no items that compiled code can reach. Use a list or a tuple"
    )


def in_memory(frame: Frame, value: Value) -> Value:
    """A constant sequence in a form that a running index can reach. Anything else as it is."""
    constant = value.constant
    if isinstance(constant, range):
        return packed([known(constant.start), known(constant.stop), known(constant.step)], range)
    if type(constant) in (*MAPPINGS, str) or isinstance(constant, enum.EnumType):
        length(frame, value)
        value = frame.program.worked_out(tuple, constant)
    if not isinstance(value.constant, SEQUENCES):
        return value
    return conversions.convert(frame, value, kind_in(frame.program.shape_of(value.kind)))


def item(frame: Frame, holder: Value, index: str) -> Value:
    """The item at an index that is already checked."""
    emit = frame.emit
    if isinstance(holder.shape, Growing):
        return lists.item(frame, holder, index)
    if not isinstance(holder.kind, Parts):
        return item_place(frame, holder, index).read(frame)
    members = unpacked(holder)
    if holder.kind.cls is range:
        start, _, step = (conversions.whole(frame, member) for member in members)
        stride = index if step == "1" else emit.value(f"mul i64 {index}, {step}")
        return Value(INT, (emit.value(f"add nsw i64 {start}, {stride}"),))
    if not members:
        emit.fail()
    kind = joined(member.kind for member in members)
    slots = conversions.convert(frame, members[0], kind).slots
    for place, member in enumerate(members[1:], 1):
        here = emit.value(f"icmp eq i64 {index}, {place}")
        choices = zip(slot_types(kind), conversions.convert(frame, member, kind).slots, slots)
        slots = tuple(emit.value(f"select i1 {here}, {ir} {a}, {ir} {b}") for ir, a, b in choices)
    return Value(kind, slots)


def checked(frame: Frame, holder: Value, index: Value) -> str:
    """An index, which fails if it is out of range. An array does not count from its end."""
    emit, place = frame.emit, conversions.whole(frame, special.index(frame, index))
    size = conversions.whole(frame, length(frame, holder))
    if conversions.class_of(holder) is not Fixed and _may_be_negative(frame, place):
        return _from_either_end(frame, place, size)
    emit.require(emit.value(f"icmp ult i64 {place}, {size}"))
    return place


def _may_be_negative(frame: Frame, index: str) -> bool:
    """The kit's parts count from the end only by a constant. Should one, Python plays that game."""
    if index.startswith("%"):
        return not (frame.scope.source.function.__module__ or "").startswith(_NEVER_NEGATIVE)
    return not index.isdigit()


def _from_either_end(frame: Frame, index: str, size: str) -> str:
    """An index that is not negative passes a single test."""
    operands = f"ptr %context, {frame.emit.blame(None)}, i64 {index}, i64 {size}"
    return frame.emit.value(f"call i64 @checked_index({operands})")


def allocate(frame: Frame, shape: Struct | Array | Vector) -> Value:
    """Memory that lasts until the function returns, or until this line runs again.

    If it turns out to be needed for longer, the function starts again and takes it from the arena.
    """
    pointer = limits.reserve(frame, words(shape))
    life = Life.ONE_PASS_OF_A_LOOP if frame.loop_entries else Life.CALL
    life = Life.OUTSIDE if frame.inference.lasting else life
    if not isinstance(shape, Vector):
        return Value(Ref(shape, life, SCRATCH * isinstance(shape, Array)), (pointer,))
    made = Value(Ref(dataclasses.replace(shape, capacity=0), life, SCRATCH), (pointer,))
    header_place(frame, made, "_length").write(frame, known(0))
    header_place(frame, made, "capacity").write(frame, known(shape.capacity))
    return made
