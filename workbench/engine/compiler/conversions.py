"""A value as another kind: a number widened, a constant put in memory, anything as a truth."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import access
from .kinds import (
    BOOL,
    FLOAT,
    INT,
    NUMBERS,
    STEP,
    UNKNOWN,
    Array,
    CannotCompileError,
    Inline,
    Kind,
    Known,
    Parts,
    Ref,
    Scalar,
    Struct,
    Value,
    known,
    packed,
    title,
    unpacked,
)
from .memory import float_bits
from .shapes import SEQUENCES, field_names, parts_of, scalar_of, settled, token

if TYPE_CHECKING:
    from .frame import Frame

_WIDENING = {(BOOL, INT): "zext", (BOOL, FLOAT): "uitofp", (INT, FLOAT): "sitofp"}


def convert(frame: Frame, value: Value, kind: Kind) -> Value:
    if value.kind == kind or (value.shape and isinstance(kind, Ref) and value.shape == kind.shape):
        return Value(kind, value.slots)
    if isinstance(kind, Scalar):
        return Value(kind, (_scalar(frame, value, kind),))
    if isinstance(kind, Ref) and isinstance(value.kind, Known):
        return Value(kind, (frame.program.constant(kind.shape, value.constant),))
    if isinstance(kind, Parts) and (found := members(frame, value)) is not None:
        return packed([convert(frame, *pair) for pair in zip(found, kind.members)], kind.cls)
    raise CannotCompileError(f"{title(value.kind)} cannot be used as {title(kind)}")


def settle(frame: Frame, value: Value) -> Value:
    return convert(frame, value, settled(value.kind))


def scalar_kind(value: Value) -> Scalar | None:
    kind = settled(value.kind)
    return kind if isinstance(kind, Scalar) else None


def _scalar(frame: Frame, value: Value, wanted: Scalar) -> str:
    have = scalar_kind(value)
    if have is None or (have.plain != wanted.plain and (have.plain, wanted.plain) not in _WIDENING):
        raise CannotCompileError(
            f"{title(have or value.kind)} is used where {wanted.title} belongs"
        )
    if (constant := value.constant) is UNKNOWN:
        if have.plain == wanted.plain:
            return value.slot
        widen = _WIDENING[have.plain, wanted.plain]
        return frame.emit.value(f"{widen} {have.ir} {value.slot} to {wanted.ir}")
    if wanted == FLOAT:
        return f"0x{float_bits(constant) % 2**64:016X}"
    if wanted == BOOL:
        return "true" if constant else "false"
    if wanted == STEP:
        frame.program.found_step(constant)
    if not -(2**63) <= token(constant) < 2**63:
        raise CannotCompileError(f"{constant} does not fit in 64 bits")
    return str(token(constant))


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
    kind, emit = value.kind, frame.emit
    if isinstance(kind, Known) and not isinstance(kind.value, Inline):
        return "true" if kind.value else "false"
    if kind == BOOL:
        return value.slot
    if kind == FLOAT:
        return emit.value(f"fcmp une double {value.slot}, 0.0")
    if isinstance(kind, Scalar):
        return emit.value(f"icmp ne i64 {value.slot}, 0")
    if isinstance(shape := value.shape, Struct):
        if hasattr(shape.cls, "__bool__") or hasattr(shape.cls, "__len__"):
            raise CannotCompileError(f"the truth of {title(kind)} is not compiled")
        return "true"
    return truth(frame, access.length(frame, value))


def number_kind(*values: Value) -> Scalar:
    """The kind in which arithmetic on these values is done."""
    kinds = [scalar_kind(value) for value in values]
    for value, kind in zip(values, kinds):
        if kind is None or kind.plain not in NUMBERS:
            raise CannotCompileError(f"arithmetic on {title(kind or value.kind)} is not compiled")
    return FLOAT if FLOAT in kinds else INT
