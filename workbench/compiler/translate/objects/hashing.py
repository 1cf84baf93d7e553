"""`hash`. It is Python's own wherever that is the same in every process, and otherwise salted."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import classes
from workbench.compiler.values.kinds import CannotCompileError, title
from workbench.compiler.values.operands import Value, known
from workbench.compiler.values.scalars import FLAGS, FRACTIONS, INT, SALTED, TEXT
from workbench.compiler.values.shapes import Known
from workbench.kit import Group

from .. import calls, conversions
from ..library import hashes, sets
from . import attributes, special, unions

if TYPE_CHECKING:
    from ..frame import Frame

_PRIME_1, _PRIME_2 = 11400714785074694791, 14029467366897019727
_LENGTH_MASK = hashes.START ^ 3527539
_IN_PLACE_OF_MINUS_ONE = 1546275796


@unions.for_any_kind
def hash_of(frame: Frame, value: Value) -> Value:
    cls, kind = conversions.class_of(value), conversions.scalar_kind(value)
    if own := special.call(frame, value, "__hash__"):
        return unions.each_member(frame, own, lambda code: _as_returned(frame, code))
    if kind in FRACTIONS:
        return calls.library_call(frame, hashes.of_fraction, value)
    if kind and (conversions.is_number(value) or (kind.plain == FLAGS and issubclass(cls, int))):
        return calls.library_call(frame, hashes.of_whole, bits_of(frame, value))
    if kind and kind.ir == "i64":
        return salted(frame, value)
    if special.family(value) is tuple:
        items = special.bare(frame, value)
        if (members := conversions.members(frame, items)) is None:
            return calls.library_call(frame, hashes.of_items, items)
        return _of_tuple(frame, members)
    if cls is frozenset:
        return hash_of(frame, calls.library_call(frame, sets.adopted, value))
    if issubclass(cls, Group):
        # Equal rows have one name, and that is enough to tell most others from them.
        name = attributes.attribute(frame, value, "name") if "name" in cls.model_fields else None
        return salted(frame, hash_of(frame, name or known(0)))
    owner: Any = classes.owner_of(cls, "__hash__")
    if cls.__hash__ and "__dataclass_params__" in vars(owner):
        fields = [x for x in dataclasses.fields(owner) if (x.compare if x.hash is None else x.hash)]
        return _of_tuple(frame, [attributes.attribute(frame, value, x.name) for x in fields])
    if special.family(value) is cls and (owner is object or value.kind == Known(None)):
        return salted(frame, known(0))
    raise CannotCompileError(f"{title(value.kind)} cannot be a key. Use a number or a tuple")


def _as_returned(frame: Frame, code: Value) -> Value:
    if code.kind == SALTED:
        return code
    return calls.library_call(frame, hashes.as_returned, conversions.convert(frame, code, INT))


def _of_tuple(frame: Frame, members: Sequence[Value]) -> Value:
    total = known(hashes.START)
    for member in members:
        total = mixed(frame, total, hash_of(frame, member))
    return finished(frame, total, known(len(members)))


@unions.for_any_kind
def bits_of(frame: Frame, value: Value) -> Value:
    kind = conversions.scalar_kind(value)
    if kind is None or kind == TEXT:
        raise CannotCompileError(f"{title(value.kind)} is used as a word. Use a word as it is")
    return Value(INT, conversions.convert(frame, value, kind if kind.ir == "i64" else INT).slots)


def salted(frame: Frame, value: Value) -> Value:
    return Value(SALTED, bits_of(frame, value).slots)


@unions.for_any_kind
def mixed(frame: Frame, total: Value, code: Value) -> Value:
    emit = frame.emit
    lane = emit.value(f"mul i64 {bits_of(frame, code).slot}, {_PRIME_2}")
    added = emit.value(f"add i64 {bits_of(frame, total).slot}, {lane}")
    rotated = emit.value(f"call i64 @llvm.fshl.i64(i64 {added}, i64 {added}, i64 31)")
    kind = SALTED if SALTED in (total.kind, code.kind) else INT
    return Value(kind, (emit.value(f"mul i64 {rotated}, {_PRIME_1}"),))


@unions.for_any_kind
def finished(frame: Frame, total: Value, length: Value) -> Value:
    emit = frame.emit
    masked = emit.value(f"xor i64 {conversions.whole(frame, length)}, {_LENGTH_MASK}")
    code = emit.value(f"add i64 {bits_of(frame, total).slot}, {masked}")
    reserved = emit.value(f"icmp eq i64 {code}, -1")
    code = emit.value(f"select i1 {reserved}, i64 {_IN_PLACE_OF_MINUS_ONE}, i64 {code}")
    return Value(SALTED if total.kind == SALTED else INT, (code,))
