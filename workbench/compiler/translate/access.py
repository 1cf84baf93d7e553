"""Reading and writing fields and items, with every index checked."""

from __future__ import annotations

import ast
import dataclasses
import enum
import functools
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.kit.lists import Fixed

from ..values import classes
from ..values.classes import MAPPINGS, SEQUENCES
from ..values.inference import join, kind_in, settled
from ..values.kinds import CannotCompileError, Known, Life, Ref, title
from ..values.operands import UNKNOWN, Value, known, packed, slot_types, unpacked
from ..values.scalars import BOOL, FLAGS, FLOAT, INT, Scalar
from ..values.shapes import VECTOR_HEADER, Array, Listed, Parts, Shape, Struct, Vector, words
from . import calls, conversions, limits, operators
from .builtin import library
from .frame import MixedListError

if TYPE_CHECKING:
    from .frame import Frame

_HEADER = ("_length", "capacity")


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
        match shape:
            case Scalar(ir="i1"):
                word = emit.value(f"load i64, ptr {pointer}, {note}")
                return Value(kind_in(shape), (emit.value(f"icmp ne i64 {word}, 0"),))
            case Scalar():
                loaded = emit.value(f"load {shape.ir}, ptr {pointer}, {note}")
                return Value(kind_in(shape), (loaded,))
            case Parts():
                members = []
                for member in shape.members:
                    members.append(Place(self.owner, pointer, member, self.region).read(frame))
                    pointer = emit.offset(pointer, words(member))
                return packed(members, shape.cls)
            case Listed():
                pointer = emit.offset(pointer, emit.value(f"load i64, ptr {pointer}, {note}"))
        inner = dataclasses.replace(shape, capacity=0) if isinstance(shape, Vector) else shape
        return Value(Ref(inner, self.owner.life, self.region[1]), (pointer,))

    def write(self, frame: Frame, value: Value) -> None:
        shape = self.shape
        if self.owner.shape.frozen:
            raise CannotCompileError("parameters and constants cannot be changed")
        if not isinstance(shape, Scalar):
            raise CannotCompileError("a record or a list cannot be assigned with =. Use copy_into")
        if isinstance(self.owner.shape, Struct | Array):
            value = _as_a_field_takes(frame, value, shape)
        elif shape == FLOAT and conversions.number_kind(value) != FLOAT:
            raise MixedListError("a whole number is put into a list of fractions")
        slot = conversions.convert(frame, value, kind_in(shape)).slot
        ir = "i64" if shape.ir == "i1" else shape.ir
        if shape.ir == "i1":
            slot = frame.emit.value(f"zext i1 {slot} to i64")
        frame.emit.do(f"store {ir} {slot}, ptr {self.pointer}, {frame.program.region(self.region)}")


def _as_a_field_takes(frame: Frame, value: Value, shape: Scalar) -> Value:
    """The checks and conversions of `kit.records`."""
    if shape == BOOL:
        return operators.as_bool(frame, value)
    if isinstance(shape.among, tuple):
        return calls.library_call(frame, library.member_of, known(shape.among), value)
    if shape.among and not (
        isinstance(value.constant, type) and issubclass(value.constant, shape.among)
    ):
        raise CannotCompileError(f"only a named {shape.among.__name__} can be put in this field")
    return member(frame, shape, value) if shape.choices else value


def member(frame: Frame, kind: Scalar, value: Value) -> Value:
    """`SomeEnum(value)`."""
    if settled(value.kind) == kind:
        return value
    if value.constant is not UNKNOWN:
        classes.require_plain(value.constant)
        return calls.folded(frame, lambda: kind.choices(value.constant))
    if kind.plain == FLAGS or not issubclass(kind.choices, int | str):
        raise CannotCompileError(f"only an IntEnum or a StrEnum is made from {title(value.kind)}")
    value = calls.library_call(frame, library.member_of, known(tuple(kind.choices)), value)
    return Value(kind, conversions.convert(frame, value, kind.plain).slots)


def field_place(frame: Frame, holder: Value, name: str) -> Place | None:
    owner, shape = holder.kind, holder.shape
    if isinstance(owner, Ref) and isinstance(shape, Struct) and name in shape.fields:
        offset, part = shape.fields[name]
        region = "field", f"{shape.cls.__name__}.{name}"
        return Place(owner, frame.emit.offset(holder.slot, offset), part, region)
    if isinstance(shape, Vector) and name in _HEADER and not frame.scope.source.is_game_code:
        return header_place(frame, holder, name)
    return None


def header_place(frame: Frame, holder: Value, name: str) -> Place:
    assert isinstance(holder.kind, Ref)
    pointer = frame.emit.offset(holder.slot, _HEADER.index(name))
    return Place(holder.kind, pointer, INT, (name, holder.kind.field))


def item_place(frame: Frame, holder: Value, index: str) -> Place:
    owner, shape = holder.kind, holder.shape
    if not isinstance(owner, Ref) or shape is None or isinstance(shape, Struct):
        constant = " that is a constant" if isinstance(owner, Known) else ""
        raise CannotCompileError(f"an item of {title(owner)}{constant} cannot be set")
    header = {Array: 0, Listed: 1, Vector: VECTOR_HEADER}[type(shape)]
    pointer = frame.emit.value(
        f"getelementptr inbounds [{words(shape.item)} x i64], "
        f"ptr {frame.emit.offset(holder.slot, header)}, i64 {index}"
    )
    return Place(owner, pointer, shape.item, ("item", owner.field))


def length(frame: Frame, value: Value) -> Value:
    kind, shape, constant = value.kind, value.shape, value.constant
    if isinstance(constant, (*SEQUENCES, *MAPPINGS, str, enum.EnumType)):
        classes.require_plain(constant, deep=False)
        return known(len(constant))
    if isinstance(kind, Parts) and kind.cls is range:
        start, stop, step = unpacked(value)
        if step.constant != 1:
            return calls.library_call(frame, library.range_length, start, stop, step)
        span = conversions.whole(frame, operators.binary(frame, ast.Sub, stop, start))
        return Value(INT, (frame.emit.value(f"call i64 @llvm.smax.i64(i64 {span}, i64 0)"),))
    if isinstance(kind, Parts) and not dataclasses.is_dataclass(kind.cls):
        return known(len(kind.members))
    if isinstance(shape, Array):
        return known(shape.length)
    if isinstance(shape, Vector | Listed):
        return header_place(frame, value, "_length").read(frame)
    raise CannotCompileError(f"{title(kind)} has no items that compiled code can reach")


def in_memory(frame: Frame, value: Value) -> Value:
    """A constant sequence in a form that a running index can reach. Anything else as it is."""
    constant = value.constant
    if isinstance(constant, range):
        return packed([known(constant.start), known(constant.stop), known(constant.step)], range)
    if isinstance(constant, (*MAPPINGS, enum.EnumType)):
        classes.require_plain(constant, deep=False)
        constant = tuple(constant)
    if not isinstance(constant, SEQUENCES):
        return value
    table = known(constant)
    classes.require_plain(constant, deep=False)
    return conversions.convert(frame, table, kind_in(frame.program.shape_of(table.kind)))


def item(frame: Frame, holder: Value, index: str) -> Value:
    """The item at an index that is already checked."""
    emit = frame.emit
    if not isinstance(holder.kind, Parts):
        return item_place(frame, holder, index).read(frame)
    members = unpacked(holder)
    if holder.kind.cls is range:
        start, _, step = (conversions.whole(frame, member) for member in members)
        stride = index if step == "1" else emit.value(f"mul i64 {index}, {step}")
        return Value(INT, (emit.value(f"add nsw i64 {start}, {stride}"),))
    kind = functools.reduce(join, [settled(member.kind) for member in members] or [INT])
    slots = conversions.convert(frame, members[0] if members else known(0), kind).slots
    for place, member in enumerate(members[1:], 1):
        here = emit.value(f"icmp eq i64 {index}, {place}")
        choices = zip(slot_types(kind), conversions.convert(frame, member, kind).slots, slots)
        slots = tuple(emit.value(f"select i1 {here}, {ir} {a}, {ir} {b}") for ir, a, b in choices)
    return Value(kind, slots)


def checked(frame: Frame, holder: Value, index: Value) -> str:
    """An index, which fails if it is out of range. Only a constant may count from the end."""
    size, place = conversions.whole(frame, length(frame, holder)), conversions.whole(frame, index)
    cls = conversions.class_of(holder)
    wraps = not issubclass(cls, Fixed)
    if wraps and cls is not Sequence and index.constant is not UNKNOWN and index.constant < 0:
        place = frame.emit.value(f"add i64 {size}, {place}")
    inside = frame.emit.value(f"icmp ult i64 {place}, {size}")
    frame.emit.require(inside, "an index that is worked out in play is negative" if wraps else None)
    return place


def subscript(frame: Frame, holder: Value, index: Value) -> Value:
    table, place, cls = holder.constant, index.constant, conversions.class_of(holder)
    if table is not UNKNOWN:
        classes.require_plain(table, deep=False)
    if table is not UNKNOWN and place is not UNKNOWN and cls is not classes.View:
        classes.require_plain(place)
        return calls.folded(frame, lambda: table[place])
    if cls is classes.View or not issubclass(cls, (Sequence, *MAPPINGS)):
        raise CannotCompileError(f"{title(holder.kind)} cannot be indexed like this")
    if cls in MAPPINGS:
        keys, values = known(tuple(table)), known(tuple(table.values()))
        return subscript(frame, values, calls.library_call(frame, library.place_in, keys, index))
    if isinstance(holder.kind, Parts) and cls is not range and place is not UNKNOWN:
        members, place = unpacked(holder), operator.index(place)
        return members[place] if -len(members) <= place < len(members) else frame.emit.fail()
    holder = in_memory(frame, holder)
    return item(frame, holder, checked(frame, holder, index))


def allocate(frame: Frame, shape: Struct | Array | Vector) -> Value:
    """Memory that lasts until the function returns, or until this line runs again."""
    pointer = limits.reserve(frame, words(shape))
    life = Life.ONE_PASS_OF_A_LOOP if frame.loop_entries else Life.CALL
    if not isinstance(shape, Vector):
        return Value(Ref(shape, life), (pointer,))
    made = Value(Ref(dataclasses.replace(shape, capacity=0), life), (pointer,))
    header_place(frame, made, "_length").write(frame, known(0))
    header_place(frame, made, "capacity").write(frame, known(shape.capacity))
    return made
