"""What the library asks of the compiler itself. `library/primitives.py` says what each means."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from workbench.compiler.values.operands import UNKNOWN, Value, known, packed
from workbench.compiler.values.scalars import FRACTIONS

from .. import calls, conversions
from ..library import iterators, primitives
from ..objects import lists, subscripts, unions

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


def _twins() -> dict[Any, Any]:
    return {
        primitives.append: lists.append,
        primitives.as_tuple: lambda frame, items: lists.as_class(items, tuple),
        primitives.is_fraction: _is_fraction,
        primitives.picked: _picked,
    }
