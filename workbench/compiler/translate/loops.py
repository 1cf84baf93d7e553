"""Going through anything that has items."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from ..values.kinds import CannotCompileError, holds_generator
from ..values.operands import UNKNOWN, Value, known, packed
from ..values.shapes import OneOf, Parts
from . import access, conversions, effects, limits
from .emitter import Label
from .objects import comparisons, generators, lists, special, subscripts, unions

if TYPE_CHECKING:
    from .frame import Frame

_MOST_UNROLLED = 64


@contextlib.contextmanager
def looping(frame: Frame, cost: float = 1) -> Iterator[str]:
    """A loop round the block, which must jump out to end it. Yields the count of passes so far.

    One loop alone is short, so only one with another inside it looks out for a stop.
    """
    emit, work = frame.emit, frame.footprint.work
    counter = emit.allocate("i64")
    frame.effects.cost += cost
    emit.do(f"store i64 0, ptr {counter}")
    frame.doubt(frame.inference.unsteady)
    head = emit.loop_head()
    frame.loop_entries.append(emit.assigned)
    try:
        with emit.until(head):
            passes = emit.value(f"load i64, ptr {counter}")
            emit.do(f"store i64 {emit.value(f'add nuw nsw i64 {passes}, 1')}, ptr {counter}")
            yield passes
            if frame.footprint.work - work >= limits.LOOP:
                limits.poll(frame)
    finally:
        frame.footprint.work += limits.LOOP
        frame.loop_entries.pop()


@unions.for_any_kind
def iterable(frame: Frame, items: Value) -> Value:
    """What `iter` does at once: a generator, or else something with a length and places."""
    if own := special.call(frame, items, "__iter__"):
        return iterable(frame, own)
    if not generators.is_generator(items):
        if special.method(frame, items, "__getitem__") and not special.is_tuple(items):
            name = conversions.class_of(items).__name__
            raise CannotCompileError(f"{name} has no `__iter__`. Give it one that yields its items")
        access.length(frame, access.in_memory(frame, items))
    return items


def iterator(frame: Frame, items: Value) -> Value:
    """`iter(items)`."""
    if generators.is_generator(items := iterable(frame, items)):
        return items
    return generators.new(frame, iter, [items], lambda given, use: each(frame, given[0], use))


@unions.for_any_kind
def each(frame: Frame, items: Value, consume: generators.Consumer) -> None:
    """Emit `consume` for every item. It runs in the scope that is current now."""
    scope = frame.scope

    def consume_here(value: Value) -> None:
        with frame.within(scope):
            consume(value)

    if isinstance((items := iterable(frame, items)).kind, OneOf):
        each(frame, items, consume)
    elif generators.is_generator(items):
        generators.spend(frame, items)(consume_here)
    elif _is_unrolled(frame, items):
        for member in [frame.kept(x) for x in conversions.members(frame, items) or ()]:
            consume(member())
    else:
        step, done = _stepper(frame, items), frame.emit.label()
        with looping(frame, effects.cost_of_loop(items)) as place:
            consume(step(place, done))
        frame.emit.reach(done)


def _is_unrolled(frame: Frame, items: Value) -> bool:
    """Whether each item needs code of its own: a generator, or the name of an attribute."""
    constant = items.constant
    if isinstance(constant, tuple | list) and frame.scope.source.names_attributes:
        rows = [x if isinstance(x, tuple) else (x,) for x in constant]
        return len(rows) <= _MOST_UNROLLED and any(type(x) is str for row in rows for x in row)
    return holds_generator(items.kind)


def _stepper(frame: Frame, items: Value) -> Callable[[str, Label], Value]:
    """Gives the item for a pass of a loop, or jumps to a label if there are no more."""
    emit = frame.emit
    if generators.is_generator(items) or isinstance(items.kind, OneOf):
        step = generators.stepper(frame, iterator(frame, items))
        return lambda place, ended: step(ended)
    items = access.in_memory(frame, items)
    size = access.length(frame, items) if isinstance(items.kind, Parts) else None
    if size and size.constant is UNKNOWN:
        emit.require(emit.value(f"icmp sle i64 {size.slot}, {limits.MOST_PASSES}"), limits.TOO_LONG)
    # A generator that is taken up again enters its loops in the middle.
    kept_items, kept_size = frame.kept(items), size and frame.kept(size)

    def at(place: str, ended: Label) -> Value:
        # As in Python, a list's length is read again on each pass.
        items = kept_items()
        limit = conversions.whole(frame, kept_size() if kept_size else access.length(frame, items))
        emit.go_on_if(
            "false" if limit == "0" else emit.value(f"icmp slt i64 {place}, {limit}"), ended
        )
        return access.item(frame, items, place)

    return at


def zipped(frame: Frame, sources: Sequence[Value], strict: Value) -> Value:
    """`zip`. As in Python, each source gives an item before the next is asked for one."""
    emit = frame.emit

    def run(given: list[Value], consume: generators.Consumer) -> None:
        steps, done = [_stepper(frame, items) for items in given[1:]], emit.label()
        kept_strict = frame.kept(given[0])
        with looping(frame) as place:
            if strict.constant is False and steps:
                consume(packed([step(place, done) for step in steps]))
            else:
                consume(_strictly(frame, steps, kept_strict(), place, done))
        emit.reach(done)

    return generators.new(frame, zip, [strict, *(iterable(frame, x) for x in sources)], run)


def _strictly(
    frame: Frame,
    steps: Sequence[Callable[[str, Label], Value]],
    strict: Value,
    place: str,
    done: Label,
) -> Value:
    """The next tuple of a `zip` whose sources may have to end together."""
    emit, found = frame.emit, []
    for step in steps:
        ended, meeting = emit.label(), unions.Meeting(frame)
        with emit.until():
            meeting.arrive(packed([step(place, ended)]))
        with emit.until():
            emit.reach(ended)
            emit.go_on_if(conversions.truth(frame, strict), done)
            meeting.arrive(known(None))
        found.append(meeting.value())
    there = [conversions.truth(frame, x) for x in found] or ["false"]
    for other in there[1:]:
        emit.require(emit.value(f"icmp eq i1 {there[0]}, {other}"))
    emit.go_on_if(there[0], done)
    return packed([subscripts.get(frame, x, known(0)) for x in found])


def listed(frame: Frame, items: Value) -> Value:
    """`list(items)`."""
    return lists.copy_of(frame, items) or lists.gathered(
        frame, None, lambda add: each(frame, items, add)
    )


@unions.for_any_kind
def unpack(frame: Frame, value: Value, count: int, star: int | None = None) -> Value:
    """A tuple of exactly so many items. The one at `star` is a list of all that are left over."""
    value = iterable(frame, value)
    if star is not None or generators.is_generator(value) or isinstance(value.kind, OneOf):
        if star is None or (found := fixed_items(frame, value)) is None:
            value = listed(frame, value)
        else:
            return _starred(frame, found, count, star)
    found = fixed_items(frame, value)
    if found is not None and len(found) != count:
        raise CannotCompileError(
            f"{len(found)} values are unpacked into {count} names. Give each a name"
        )
    if found is not None:
        return packed(found)
    value = access.in_memory(frame, value)
    size = access.length(frame, value)
    test, least = (ast.Eq, count) if star is None else (ast.GtE, count - 1)
    frame.emit.require(
        conversions.truth(frame, comparisons.compare(frame, test, size, known(least)))
    )
    if star is None:
        return packed([access.item(frame, value, str(place)) for place in range(count)])
    after = count - 1 - star
    rest = known(slice(star, -after or None))
    places = [*map(known, range(star)), rest, *map(known, range(-after, 0))]
    return packed([subscripts.get(frame, value, place) for place in places])


def _starred(frame: Frame, found: list[Value], count: int, star: int) -> Value:
    if (end := star + len(found) - count + 1) < star:
        frame.emit.fail()
    return packed([*found[:star], listed(frame, packed(found[star:end])), *found[end:]])


def fixed_items(frame: Frame, value: Value) -> list[Value] | None:
    """What a loop would go through, if it is known how many there are."""
    if isinstance(value.kind, OneOf) or special.method(frame, value, "__iter__"):
        return None
    sequence = issubclass(conversions.class_of(value), tuple | list)
    return conversions.members(frame, value) if sequence else None
