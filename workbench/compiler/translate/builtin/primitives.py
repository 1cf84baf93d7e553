"""What the library asks of the compiler itself. `library/primitives.py` says what each means."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from workbench.compiler.values.kinds import Ref
from workbench.compiler.values.operands import UNKNOWN, Value, known, packed
from workbench.compiler.values.scalars import FRACTIONS, SALTED
from workbench.compiler.values.spelling import SPELLINGS

from .. import calls, conversions, limits, loops
from ..library import iterators, primitives
from ..objects import hashing, lists, subscripts, unions

if TYPE_CHECKING:
    from ..frame import Frame


def call(frame: Frame, target: Any, values: list[Value], named: dict[str, Value]) -> Value | None:
    """The result, or None if the target is not one of these."""
    twin = (
        _twins().get(target) if getattr(target, "__module__", "") == primitives.__name__ else None
    )
    return twin and (twin(frame, *values) or known(None))


def _is_fraction(frame: Frame, value: Value) -> Value:
    return unions.each_member(
        frame, value, lambda x: known(conversions.scalar_kind(x) in FRACTIONS)
    )


def _picked(frame: Frame, pool: Value, places: Value, count: Value) -> Value:
    if count.constant is UNKNOWN:
        return calls.library_call(frame, iterators.picked_in_play, pool, places, count)
    found = (subscripts.get(frame, places, known(at)) for at in count.constant)
    return packed([subscripts.get(frame, pool, place) for place in found])


def _is_salted(frame: Frame, code: Value) -> Value:
    return unions.each_member(frame, code, lambda member: known(member.kind == SALTED))


def _is_ascending(frame: Frame, items: Value) -> Value:
    if (constant := items.constant) is UNKNOWN:
        return known(False)
    smallest_table = max(8, 1 << (len(constant) * 5 // 3).bit_length())
    return known(all(isinstance(x, int) and 0 <= x < smallest_table for x in constant))


def _spellings(frame: Frame) -> Value:
    emit, frame.program.spells = frame.emit, True
    given = emit.value(f"load ptr, ptr {emit.offset('%context', limits.SPELLINGS)}")
    return packed([Value(Ref(SPELLINGS), (table,)) for table in ("@spellings", given)])


def _twins() -> dict[Any, Any]:
    return {
        primitives.append: lists.append,
        primitives.listed: loops.listed,
        primitives.filled: lists.filled,
        primitives.as_tuple: lambda frame, items: lists.as_class(items, tuple),
        primitives.is_fraction: _is_fraction,
        primitives.picked: _picked,
        primitives.bits_of: hashing.bits_of,
        primitives.is_salted: _is_salted,
        primitives.salted: hashing.salted,
        primitives.mixed: hashing.mixed,
        primitives.finished: hashing.finished,
        primitives.never_filled: lambda frame, items: known(lists.item_kind(frame, items) is None),
        primitives.is_ascending: _is_ascending,
        primitives.spellings: _spellings,
    }
