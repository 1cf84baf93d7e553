"""A value as another kind: a number widened, a constant put in memory, anything as a truth."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any

from ..values import classes
from ..values.classes import SEQUENCES, field_names
from ..values.inference import either, parts_of, scalar_of, settled
from ..values.kinds import CannotCompileError, Inline, Kind, Known, Maybe, MaybeNone, Ref, title
from ..values.memory import word_of
from ..values.operands import UNKNOWN, Value, known, packed, unpacked
from ..values.scalars import (
    BOOL,
    EXACT_IN_A_FLOAT,
    FRACTIONS,
    INT,
    MEMBER,
    NUMBERS,
    STEP,
    STEP_OBJECT,
    TRUTH,
    Scalar,
)
from ..values.shapes import Array, Parts, Struct
from . import access

if TYPE_CHECKING:
    from .frame import Frame

TOO_LARGE_FOR_A_FLOAT = "a whole number of 16 digits or more is mixed with fractions"


def convert(frame: Frame, value: Value, kind: Kind) -> Value:
    if value.kind == kind:
        return value
    if isinstance(kind, Scalar):
        return Value(kind, (_scalar(frame, value, kind),))
    if isinstance(kind, Ref) and value.shape and either(value.shape, kind.shape) == kind.shape:
        return Value(kind, value.slots)
    if isinstance(kind, Ref) and kind.shape.frozen and isinstance(value.kind, Known):
        return Value(kind, (frame.program.constant(kind.shape, value.constant),))
    if isinstance(kind, Parts) and class_of(value) is kind.cls:
        found = members(frame, value)
        if found is not None and len(found) == len(kind.members):
            return packed([convert(frame, *pair) for pair in zip(found, kind.members)], kind.cls)
    raise CannotCompileError(f"{title(value.kind)} cannot be used as {title(kind)}")


def settle(frame: Frame, value: Value) -> Value:
    return convert(frame, value, settled(value.kind))


def scalar_kind(value: Value) -> Scalar | None:
    kind = settled(value.kind)
    return kind if isinstance(kind, Scalar) else None


def class_of(value: Value) -> Any:
    """The class whose methods a value has."""
    kind = value.kind
    if isinstance(kind, Known):
        return type(kind.value)
    if isinstance(kind, Scalar):
        return kind.choices or (int if kind in (BOOL, INT) else object)
    return kind.cls if isinstance(kind, Parts) else kind.shape.cls


def is_maybe(value: Value) -> bool:
    return isinstance(value.kind, Parts) and issubclass(value.kind.cls, Maybe)


def surely(frame: Frame, value: Value) -> Value:
    """A call's result where a value is needed."""
    if not is_maybe(value):
        return value
    present, inner = unpacked(value)
    if class_of(value) is MaybeNone:
        raise CannotCompileError(
            f"one value here is sometimes None and sometimes {title(inner.kind)} "
            "(use NONE for no number)"
        )
    frame.emit.require(present.slot, "a function ends without the `return` that its caller needs")
    return inner


def _scalar(frame: Frame, value: Value, wanted: Scalar) -> str:
    emit, have = frame.emit, scalar_kind(value)
    if wanted == TRUTH:
        return truth(frame, value)
    if have is None or wanted.choices not in (None, have.choices) or not _widens(have, wanted):
        raise CannotCompileError(
            f"{title(have or value.kind)} is used where {wanted.title} belongs"
        )
    if (constant := value.constant) is not UNKNOWN:
        if wanted.plain == STEP:
            frame.program.found_step(constant)
        word = word_of(wanted, constant)
        if wanted.ir == "i1":
            return "true" if word else "false"
        return f"0x{word % 2**64:016X}" if wanted in FRACTIONS else str(word)
    if have.ir == wanted.ir:
        return value.slot
    if have == BOOL:
        return emit.value(
            f"{'uitofp' if wanted in FRACTIONS else 'zext'} i1 {value.slot} to {wanted.ir}"
        )
    shifted = emit.value(f"add i64 {value.slot}, {EXACT_IN_A_FLOAT}")
    emit.require(
        emit.value(f"icmp ule i64 {shifted}, {2 * EXACT_IN_A_FLOAT}"), TOO_LARGE_FOR_A_FLOAT
    )
    return emit.value(f"sitofp i64 {value.slot} to double")


def _widens(have: Scalar, wanted: Scalar) -> bool:
    if have.plain in NUMBERS and wanted in FRACTIONS:
        return True
    return have.plain == wanted.plain or (have, wanted) == (BOOL, INT)


def whole(frame: Frame, value: Value) -> str:
    return _scalar(frame, value, INT)


def members(frame: Frame, value: Value) -> list[Value] | None:
    """The parts of anything whose length is fixed. A range's are its start, stop and step."""
    constant, shape = value.constant, value.shape
    if isinstance(value.kind, Parts):
        return unpacked(value)
    if isinstance(constant, range):
        return [known(constant.start), known(constant.stop), known(constant.step)]
    if isinstance(constant, SEQUENCES) or (field_names(type(constant)) and not scalar_of(constant)):
        return [known(part) for part in parts_of(constant)]
    if isinstance(shape, Array):
        return [access.item(frame, value, str(place)) for place in range(shape.length)]
    return None


def truth(frame: Frame, value: Value) -> str:
    """An i1 operand, which is literally "true" or "false" if the answer is known."""
    kind, emit, cls = value.kind, frame.emit, class_of(value)
    if isinstance(kind, Scalar):
        if kind.plain in (MEMBER, STEP, STEP_OBJECT):
            return "true"
        if kind in FRACTIONS:
            return emit.value(f"fcmp une double {value.slot}, 0.0")
        return value.slot if kind.ir == "i1" else emit.value(f"icmp ne i64 {value.slot}, 0")
    if is_maybe(value):
        present, inner = unpacked(value)
        return _truth_if(frame, present.slot, inner)
    classes.require_inherited(cls, "__bool__", "__len__")
    if isinstance(kind, Known) and not isinstance(kind.value, Inline):
        return "true" if kind.value else "false"
    if isinstance(value.shape, Struct) or (
        dataclasses.is_dataclass(cls) and isinstance(kind, Parts)
    ):
        return "true"
    return truth(frame, access.length(frame, value))


def _truth_if(frame: Frame, present: str, value: Value) -> str:
    emit = frame.emit
    answer, there, done = emit.allocate("i1"), emit.label(), emit.label()
    emit.do(f"store i1 false, ptr {answer}")
    with emit.until():
        emit.branch(present, there, done)
    with emit.until(done):
        emit.reach(there)
        emit.do(f"store i1 {truth(frame, value)}, ptr {answer}")
    emit.reach(done)
    return emit.value(f"load i1, ptr {answer}")


def number_kind(*values: Value) -> Scalar:
    """The kind in which arithmetic on these values is done."""
    kinds = [INT]
    for value in values:
        if (kind := scalar_kind(value)) is None or kind.plain not in NUMBERS:
            raise CannotCompileError(f"arithmetic on {title(kind or value.kind)} is not compiled")
        kinds.append(kind.plain)
    return max(kinds, key=NUMBERS.index)
