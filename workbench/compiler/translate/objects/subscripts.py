"""`holder[index]`, read, set and deleted, where the index may be a slice."""

from __future__ import annotations

import collections
import enum
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.compiler.values import classes
from workbench.compiler.values.classes import MAPPINGS
from workbench.compiler.values.kinds import CannotCompileError, title
from workbench.compiler.values.operands import UNKNOWN, Value, known, packed
from workbench.compiler.values.shapes import Parts
from workbench.kit import Pile
from workbench.kit.lists import Fixed

from .. import access, calls, conversions
from ..library import basics, sequences
from . import attributes, lists, special, unions

if TYPE_CHECKING:
    from ..frame import Frame


@unions.for_any_holder
def get(frame: Frame, holder: Value, index: Value) -> Value:
    if own := special.call(frame, holder, "__getitem__", index):
        return own
    table, place, cls = holder.constant, index.constant, conversions.class_of(holder)
    plain = table is not UNKNOWN and classes.is_plain(table, deep=False) and cls is not classes.View
    new_list = isinstance(table, list) and isinstance(place, slice)
    if plain and place is not UNKNOWN and classes.is_plain(place) and not new_list:
        return calls.folded(frame, operator.getitem, table, place)
    if plain and isinstance(table, enum.EnumType):
        return get(frame, frame.program.worked_out(_by_name, table), index)
    if cls in MAPPINGS:
        values = frame.program.worked_out(_values, table)
        lookup = basics.count_in if cls is collections.Counter else basics.value_in
        return calls.library_call(frame, lookup, holder, values, index)
    if cls is classes.View or not issubclass(cls, Sequence):
        raise CannotCompileError(f"{title(holder.kind)} cannot be indexed. Use `list(...)` of it")
    return _of_sequence(frame, special.bare(frame, holder), index)


def _by_name(members: enum.EnumType) -> dict[str, object]:
    return dict(members.__members__)


def _values(table: dict[object, object]) -> tuple[object, ...]:
    return tuple(attributes.view(table, "values"))


@unions.for_any_kind
def _of_sequence(frame: Frame, holder: Value, index: Value) -> Value:
    cls, by_value = conversions.class_of(holder), isinstance(holder.kind, Parts)
    members = conversions.members(frame, holder) if by_value and cls is not range else None
    if conversions.class_of(index) is slice:
        if cls is tuple and members is not None and index.constant is not UNKNOWN:
            return packed(members[index.constant])
        return _sliced(frame, holder, index)
    index = special.index(frame, index)
    if members is not None and (place := index.constant) is not UNKNOWN:
        return members[int(place)] if -len(members) <= place < len(members) else frame.emit.fail()
    holder = access.in_memory(frame, holder)
    return access.item(frame, holder, access.checked(frame, holder, index))


def _sliced(frame: Frame, holder: Value, index: Value) -> Value:
    family = special.family(holder)
    if family is range and not holder.shape:
        return calls.library_call(frame, sequences.sliced_range, holder, index)
    if family not in (list, tuple):
        raise CannotCompileError(f"{title(holder.kind)} cannot be sliced. Use `list(...)` of it")
    return lists.as_class(calls.library_call(frame, sequences.sliced, holder, index), family)


@unions.for_any_holder
def assign(frame: Frame, holder: Value, index: Value, value: Value, back: bool = False) -> None:
    """With `back`, the value is what was read there, changed in place."""
    if special.call(frame, holder, "__setitem__", index, value):
        return
    _require_changing(holder)

    def assign_at(index: Value) -> None:
        if conversions.class_of(index) is slice:
            fixed = conversions.class_of(holder) is Fixed
            function = sequences.overwrite if fixed else sequences.assign_slice
            calls.library_call(frame, function, holder, index, value)
        elif lists.is_list(holder):
            lists.put(frame, holder, access.checked(frame, holder, index), value)
        elif not (back and value.shape and value.shape.cls is Pile):
            access.item_place(frame, holder, access.checked(frame, holder, index)).write(
                frame, value
            )

    unions.each_member(frame, index, assign_at)


@unions.for_any_kind
def delete(frame: Frame, holder: Value, index: Value) -> None:
    if special.call(frame, holder, "__delitem__", index):
        return
    _require_changing(holder)
    if conversions.class_of(holder) is Fixed:
        raise CannotCompileError("an array keeps its length. Use a Pile")
    calls.library_call(frame, sequences.delete, holder, index)


def _require_changing(holder: Value) -> None:
    cls = conversions.class_of(holder)
    if not (lists.is_list(holder) or issubclass(cls, Fixed)):
        raise CannotCompileError(
            access.UNCHANGING
            if issubclass(cls, list | dict)
            else f"an item of {title(holder.kind)} cannot be changed. Use a list"
        )


def new_slice(parts: list[Value]) -> Value:
    """From its start, stop and step."""
    constants = [part.constant for part in parts]
    fixed = all(x is None or type(x) is int for x in constants)
    return known(slice(*constants)) if fixed else packed(parts, slice)
