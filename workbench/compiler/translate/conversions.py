"""A value as another kind: a number widened, a constant put in memory, anything as a truth."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..values import classes
from ..values.classes import SEQUENCES, field_names
from ..values.inference import parts_of, scalar_of
from ..values.joining import UNREAD, join
from ..values.kinds import CannotCompileError, Kind, Ref, title
from ..values.memory import word_of
from ..values.operands import UNKNOWN, Value, known, packed, slot_types, unpacked
from ..values.scalars import (
    BOOL,
    EXACT_IN_A_FLOAT,
    FRACTIONS,
    INT,
    MEMBER,
    NUMBERS,
    SALTED,
    STEP,
    STEP_OBJECT,
    TEXT,
    TRUTH,
    WORD,
    Scalar,
)
from ..values.shapes import Array, Known, OneOf, Parts, Struct
from . import access
from .objects import special, unions

if TYPE_CHECKING:
    from .frame import Frame

TOO_LARGE_FOR_A_FLOAT = "a whole number of 16 digits or more is mixed with fractions"


def convert(frame: Frame, value: Value, kind: Kind) -> Value:
    if value.kind == kind:
        return value
    if value.kind == UNREAD:
        return Value(kind, tuple(unions.BLANK[ir] for ir in slot_types(kind)))
    if isinstance(kind, OneOf):
        return unions.wrap(frame, value, kind)
    if isinstance(value.kind, OneOf):
        return unions.each_member(frame, value, lambda member: convert(frame, member, kind))
    if isinstance(kind, Scalar):
        return Value(kind, (_scalar(frame, value, kind),))
    if (
        isinstance(kind, Ref)
        and value.shape
        and join(kind, Ref(value.shape, kind.life, kind.field)) == kind
    ):
        return Value(kind, value.slots)
    if isinstance(kind, Ref) and kind.shape.frozen and isinstance(value.kind, Known):
        return Value(kind, (frame.program.constant(kind.shape, value.constant),))
    if isinstance(kind, Parts) and issubclass(class_of(value), kind.cls):
        found = members(frame, value)
        if found is not None and len(found) == len(kind.members):
            return packed([convert(frame, *pair) for pair in zip(found, kind.members)], kind.cls)
    raise CannotCompileError(f"{title(value.kind)} is used where {title(kind)} belongs")


def scalar_kind(value: Value) -> Scalar | None:
    kind = value.kind
    return (
        scalar_of(kind.value)
        if isinstance(kind, Known)
        else kind
        if isinstance(kind, Scalar)
        else None
    )


def class_of(value: Value) -> Any:
    """The class whose methods a value has."""
    kind = value.kind
    if isinstance(kind, Known):
        return type(kind.value)
    if isinstance(kind, Scalar):
        return kind.choices or _CLASSES.get(kind, object)
    if isinstance(kind, OneOf):
        return object
    return kind.cls if isinstance(kind, Parts) else kind.shape.cls


_CLASSES: dict[Scalar, type] = {BOOL: int, INT: int, WORD: str, **dict.fromkeys(FRACTIONS, float)}


def _scalar(frame: Frame, value: Value, wanted: Scalar) -> str:
    emit, have = frame.emit, scalar_kind(value)
    if wanted == TRUTH:
        return truth(frame, value)
    if have is None or wanted.choices not in (None, have.choices) or not _widens(have, wanted):
        mistake = f"{title(have or value.kind)} is used where {wanted.title} belongs"
        if value.constant is None:
            emit.fail(mistake)
        rounding = ". Use `//`, `int` or `round`" * (have in FRACTIONS and wanted == INT)
        raise CannotCompileError(mistake + rounding)
    if (constant := value.constant) is not UNKNOWN:
        if wanted.plain in (STEP, WORD):
            frame.program.found(constant)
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
    return convert(frame, value, INT).slot


def members(frame: Frame, value: Value) -> list[Value] | None:
    """The parts of anything whose length is fixed. A range's are its start, stop and step."""
    constant, shape = value.constant, value.shape
    if isinstance(value.kind, Parts):
        return unpacked(value)
    if isinstance(constant, range | slice):
        return [known(constant.start), known(constant.stop), known(constant.step)]
    if isinstance(constant, SEQUENCES) or (field_names(type(constant)) and not scalar_of(constant)):
        return [known(part) for part in parts_of(constant)]
    if isinstance(shape, Array):
        return [access.item(frame, value, str(place)) for place in range(shape.length)]
    return None


def truth(frame: Frame, value: Value) -> str:
    """An i1 operand, which is literally "true" or "false" if the answer is known."""
    kind, emit = value.kind, frame.emit
    if isinstance(kind, Scalar):
        if kind == TEXT:
            raise CannotCompileError(f"{TEXT.title} is tested. Test what it is built from")
        if kind.plain in (MEMBER, STEP, STEP_OBJECT, SALTED):
            return "true"
        if kind in FRACTIONS:
            return emit.value(f"fcmp une double {value.slot}, 0.0")
        return value.slot if kind.ir == "i1" else emit.value(f"icmp ne i64 {value.slot}, 0")
    if isinstance(kind, OneOf):
        return truth(frame, unions.each_member(frame, value, lambda x: as_bool(frame, x)))
    if own := special.call(frame, value, "__bool__"):
        return convert(frame, own, BOOL).slot if own.constant is UNKNOWN else truth(frame, own)
    if special.method(frame, value, "__len__"):
        return truth(frame, special.length(frame, value))
    if isinstance(kind, Known):
        return "true" if kind.value else "false"
    if isinstance(value.shape, Struct) or not classes.has_items(class_of(value)):
        return "true"
    return truth(frame, access.length(frame, value))


def as_bool(frame: Frame, value: Value) -> Value:
    test = truth(frame, value)
    return known(test == "true") if test in ("true", "false") else Value(BOOL, (test,))


def negated(frame: Frame, value: Value) -> Value:
    if (test := truth(frame, value)) in ("true", "false"):
        return known(test == "false")
    return Value(BOOL, (frame.emit.value(f"xor i1 {test}, true"),))


def is_number(value: Value) -> bool:
    kind = scalar_kind(value)
    return kind is not None and kind.plain in NUMBERS


def number_kind(*values: Value) -> Scalar:
    """The kind in which arithmetic on these values is done."""
    kinds = [INT]
    for value in values:
        if (kind := scalar_kind(value)) is None or kind.plain not in NUMBERS:
            raise CannotCompileError(
                f"arithmetic on {title(kind or value.kind)} is not compiled. Work with numbers"
            )
        kinds.append(kind.plain)
    return max(kinds, key=NUMBERS.index)
