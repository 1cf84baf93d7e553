"""`==`, `<` and the like, `is` and `in`."""

from __future__ import annotations

import ast
import dataclasses
import enum
import operator
from collections.abc import Sequence
from types import FunctionType
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import classes
from workbench.compiler.values.kinds import CannotCompileError, title
from workbench.compiler.values.operands import UNKNOWN, Value, known, packed, unpacked
from workbench.compiler.values.scalars import (
    BOOL,
    FLAGS,
    FRACTIONS,
    MEMBER,
    REFUSAL,
    STEP,
    TRUTH,
    WORD,
    Scalar,
)
from workbench.compiler.values.shapes import Growing, OneOf, Struct
from workbench.kit import ALLOWED, Group, Refusal
from workbench.kit.parts.handles import Handle

from .. import calls, conversions
from ..library import basics, sequences, words
from ..library.dicts import Dict
from ..library.set_tables import SetTable
from . import attributes, hashing, operators, special, unions

if TYPE_CHECKING:
    from ..frame import Frame

_NAMES: dict[type, tuple[str, str]] = {
    ast.Eq: ("eq", "eq"), ast.NotEq: ("ne", "ne"), ast.Lt: ("lt", "gt"), ast.LtE: ("le", "ge"),
    ast.Gt: ("gt", "lt"), ast.GtE: ("ge", "le"),
}  # fmt: skip
"""Each test, and the one that says the same from the other side."""
_MOST_WRITTEN_OUT = 16


def compare(frame: Frame, op: type, left: Value, right: Value) -> Value:
    if op in (ast.Is, ast.IsNot):
        result = _identical(frame, left, right)
    elif op in (ast.In, ast.NotIn):
        result = _contains(frame, right, left)
    else:
        return _compared(frame, op, left, right)
    return result if op in (ast.Is, ast.In) else conversions.negated(frame, result)


def _are_plain(*values: Value) -> bool:
    constants = [value.constant for value in values]
    known_ = not any(x is UNKNOWN or isinstance(x, classes.View) for x in constants)
    return known_ and all(map(classes.is_plain, constants))


@unions.for_any_kind
def _compared(frame: Frame, op: type, left: Value, right: Value) -> Value:
    name, mirrored = _NAMES[op]
    if _are_plain(left, right):
        return calls.folded(frame, getattr(operator, name), left.constant, right.constant)
    if conversions.is_number(left) and conversions.is_number(right):
        return _machine_test(frame, op, left, right, conversions.number_kind(left, right))
    one, other = conversions.class_of(left), conversions.class_of(right)
    turns = [(left, f"__{name}__", right), (right, f"__{mirrored}__", left)]
    if one is not other and issubclass(other, one):
        turns.reverse()
    # Python's own method answers for two of a family, before the second is asked.
    if not special.method(frame, *turns[0][:2]) and special.family(left) is special.family(
        right
    ) in (tuple, list):
        turns = []
    return special.first_answer(frame, turns, lambda: _built_in(frame, op, left, right))


def _built_in(frame: Frame, op: type, left: Value, right: Value) -> Value:
    one, other = special.family(left), special.family(right)
    own_equality = any(special.method(frame, x, "__eq__") for x in (left, right))
    if op is ast.NotEq and one is other in (tuple, list):
        return conversions.negated(frame, _sequences(frame, ast.Eq, left, right))
    if op is ast.NotEq:
        return conversions.negated(frame, _compared(frame, ast.Eq, left, right))
    if one is other in (tuple, list):
        return _sequences(frame, op, left, right)
    if op is ast.Eq and one and other and one is not other:
        return known(False)
    if op is ast.Eq and (_is_unique(left) or _is_unique(right) or (own_equality and one and other)):
        return _identical(frame, left, right)
    if one is other is str and op is not ast.Eq:
        return calls.library_call(frame, words.in_order, left, right, _test(op))
    if one is other and (own := special.adopted(frame, left)):
        return _compared(frame, op, own, right)
    first, second = conversions.scalar_kind(left), conversions.scalar_kind(right)
    if op is ast.Eq and first and second and _are_tokens(first, second):
        return _machine_test(frame, op, left, right, first.plain)
    if one and one is other and (names := _compared_fields(one, op)) is not None:
        pairs = [[attributes.attribute(frame, x, name) for x in (left, right)] for name in names]
        return _in_turn(frame, op, pairs, 0)
    raise CannotCompileError(
        f"{title(left.kind)} cannot be compared with {title(right.kind)}. "
        "Compare numbers, or tuples of them"
    )


def _are_tokens(one: Scalar, other: Scalar) -> bool:
    """Whether they are equal just if their machine words are."""
    return one.plain == other.plain == WORD or (one == other and one.plain in (MEMBER, FLAGS, STEP))


def _machine_test(frame: Frame, op: type, left: Value, right: Value, kind: Scalar) -> Value:
    a, b = (conversions.convert(frame, x, kind).slot for x in (left, right))
    name = _NAMES[op][0]
    if kind in FRACTIONS:
        test = "fcmp une" if op is ast.NotEq else f"fcmp o{name}"
    else:
        test = f"icmp {'s' * (name not in ('eq', 'ne'))}{name}"
    return Value(BOOL, (frame.emit.value(f"{test} {kind.ir} {a}, {b}"),))


def _is_unique(value: Value) -> bool:
    """Whether it equals nothing but itself."""
    record = isinstance(value.shape, Struct) and not value.shape.frozen
    return record or value.constant is None or value.constant is ALLOWED


def _compared_fields(cls: Any, op: type) -> Sequence[str] | None:
    if issubclass(cls, Group):
        return list(cls.model_fields) if op is ast.Eq else None
    owner: Any = classes.owner_of(cls, f"__{_NAMES[op][0]}__")
    if not (classes.field_names(cls) and "__dataclass_params__" in vars(owner)):
        return None
    return [field.name for field in dataclasses.fields(owner) if field.compare]


def _sequences(frame: Frame, op: type, left: Value, right: Value) -> Value:
    left, right = special.bare(frame, left), special.bare(frame, right)
    sizes = [getattr(x.shape, "length", 0) for x in (left, right)]
    if max(sizes) <= _MOST_WRITTEN_OUT:
        firsts, seconds = conversions.members(frame, left), conversions.members(frame, right)
        if firsts is not None and seconds is not None:
            return _in_turn(frame, op, list(zip(firsts, seconds)), len(firsts) - len(seconds))
    if op is ast.Eq:
        return calls.library_call(frame, sequences.equal, left, right)
    return calls.library_call(frame, sequences.in_order, left, right, _test(op))


def _test(op: type) -> Value:
    return known(getattr(operator, _NAMES[op][0]))


def _in_turn(frame: Frame, op: type, pairs: Sequence[Sequence[Value]], longer: int) -> Value:
    """The first pair that differs decides, or else by how many the left side is `longer`."""
    emit, answer = frame.emit, unions.Meeting(frame)
    with emit.until():
        for first, second in pairs:
            same, differs = emit.label(), emit.label()
            with emit.until():
                emit.branch(
                    conversions.truth(frame, same_item(frame, first, second)), same, differs
                )
            with emit.until():
                emit.reach(differs)
                answer.arrive(known(False) if op is ast.Eq else compare(frame, op, first, second))
            emit.reach(same)
        answer.arrive(known(_test(op).constant(longer, 0)))
    return answer.value()


def same_item(frame: Frame, item: Value, value: Value) -> Value:
    """Equality as a container tests it."""
    if conversions.scalar_kind(item) in FRACTIONS or isinstance(item.kind, OneOf):
        return calls.library_call(frame, basics.same_item, item, value)
    return conversions.as_bool(frame, compare(frame, ast.Eq, item, value))


@unions.for_any_kind
def _identical(frame: Frame, left: Value, right: Value) -> Value:
    """`is`, wherever the answer does not depend on how Python happens to hold a value."""
    one, other = conversions.scalar_kind(left), conversions.scalar_kind(right)
    constants = left.constant, right.constant
    if any(map(_is_marker, constants)) and TRUTH not in (one, other):
        return known(constants[0] is constants[1])
    if all(map(_has_identity, constants)):
        return known(constants[0] is constants[1])
    if one == other == REFUSAL and any(x is ALLOWED for x in constants):
        return conversions.negated(frame, right if left.constant is ALLOWED else left)
    if one and other and all(x.choices or x in (BOOL, STEP) for x in (one, other)):
        return _machine_test(frame, ast.Eq, left, right, one) if one == other else known(False)
    if all(issubclass(conversions.class_of(x), Handle) for x in (left, right)):
        same = conversions.class_of(left) is conversions.class_of(right)
        pairs = (packed(unpacked(x)) for x in (left, right))
        return compare(frame, ast.Eq, *pairs) if same else known(False)
    left, right = _identity(left), _identity(right)
    if changing := [x.shape for x in (left, right) if x.shape and _has_address(x.shape)]:
        if len(changing) < 2 or changing[0].cls is not changing[1].cls:
            return known(False)
        if not isinstance(changing[0], Growing) and changing[0] != changing[1]:
            return known(False)
        return Value(BOOL, (frame.emit.value(f"icmp eq ptr {left.slot}, {right.slot}"),))
    families = {special.family(left), special.family(right)}
    if len(families - {None}) == 2:
        return known(False)
    raise CannotCompileError(
        f"compiled code cannot tell whether {title(one or left.kind)} and "
        f"{title(other or right.kind)} are one object. Compare them with =="
    )


def _identity(value: Value) -> Value:
    """A set or a dict is the same object as another if its first list is."""
    made = issubclass(conversions.class_of(value), SetTable | Dict)
    return unpacked(value)[0] if made else value


def _is_marker(constant: Any) -> bool:
    """Whether no value but that constant can be the same object."""
    sentinel = type(constant) is object and constant is not UNKNOWN
    return constant is None or constant is NotImplemented or constant is ... or sentinel


def _has_identity(constant: Any) -> bool:
    """Python may or may not share equal numbers, words and tuples, or make them anew."""
    return isinstance(constant, bool | enum.Enum | type | FunctionType | Refusal)


def _has_address(shape: Any) -> bool:
    return not shape.frozen and shape.cls is not tuple and getattr(shape, "words", 1) > 0


@unions.for_any_holder
def _contains(frame: Frame, items: Value, value: Value) -> Value:
    if own := special.call(frame, items, "__contains__", value):
        return conversions.as_bool(frame, own)
    if _are_plain(items, value):
        return calls.folded(frame, operator.contains, items.constant, value.constant)
    cls, kind = conversions.class_of(items), conversions.scalar_kind(items)
    if kind and kind.plain == FLAGS and kind == conversions.scalar_kind(value):
        return compare(frame, ast.Eq, operators.binary(frame, ast.BitAnd, items, value), value)
    if special.family(items) is str:
        return unions.each_member(frame, value, lambda part: _within_word(frame, items, part))
    if special.family(items) in (set, dict) and not conversions.scalar_kind(value):
        hashing.hash_of(frame, value)
    if kind or cls is enum.EnumType:
        raise CannotCompileError(f"`in` is not compiled for {title(items.kind)}. Use a tuple")
    items = special.bare(frame, items)
    found = None if items.shape or not classes.has_items(cls) else conversions.members(frame, items)
    if found and cls is range:
        if conversions.is_number(value) and conversions.scalar_kind(value) not in FRACTIONS:
            return calls.library_call(frame, basics.in_range, *found, value)
        found = None
    simple = found is not None and all(map(conversions.scalar_kind, [value, *found]))
    if found is None or not simple or len(found) > _MOST_WRITTEN_OUT:
        return calls.library_call(frame, basics.contains, items, value)
    result = known(False)
    for member in found:
        result = operators.binary(frame, ast.BitOr, result, same_item(frame, member, value))
    return result


def _within_word(frame: Frame, word: Value, part: Value) -> Value:
    if special.family(part) is not str:
        raise CannotCompileError(f"{title(part.kind)} is looked for in a word. Use a tuple")
    return calls.library_call(frame, words.contains, word, part)
