"""Going through anything that has items. A generator's body is spliced round its consumer."""

from __future__ import annotations

import ast
import contextlib
import dataclasses
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from ..values import classes
from ..values.kinds import CannotCompileError, Inline, Ref
from ..values.operands import Value, known
from ..values.scalars import INT
from ..values.shapes import Parts
from . import access, conversions, expressions, limits, statements
from .frame import Scope

if TYPE_CHECKING:
    from .frame import Frame

Consumer = Callable[[Value], None]


@dataclasses.dataclass(eq=False)
class Generator(Inline):
    run: Callable[[Consumer], object]
    depth: int
    """How many loops it was made in. In a further one it would be used more than once."""
    overdue: CannotCompileError | None = None
    """Set if Python would already have run it: the error to raise unless it is run at once."""
    spent: bool = False


def generator(
    frame: Frame, run: Callable[[Consumer], object], overdue: CannotCompileError | None = None
) -> Value:
    return known(Generator(run, len(frame.loop_entries), overdue))


def take_overdue(value: Value) -> CannotCompileError | None:
    """For the caller to answer for from now on."""
    if not isinstance(made := value.constant, Generator):
        return None
    overdue, made.overdue = made.overdue, None
    return overdue


@contextlib.contextmanager
def looping(frame: Frame) -> Iterator[str]:
    """A loop round the block, which must jump out to end it. Yields the count of passes so far.

    One loop alone is short, so only one with another inside it looks out for a stop.
    """
    emit, work = frame.emit, frame.footprint.work
    counter, head = emit.allocate("i64"), emit.label()
    emit.do(f"store i64 0, ptr {counter}")
    with emit.until(head):
        pass
    emit.reach(head)
    frame.loop_entries.append(emit.assigned)
    with emit.until(head):
        passes = emit.value(f"load i64, ptr {counter}")
        emit.do(f"store i64 {emit.value(f'add nuw nsw i64 {passes}, 1')}, ptr {counter}")
        yield passes
        if frame.footprint.work - work >= limits.LOOP:
            limits.poll(frame)
    frame.footprint.work += limits.LOOP
    frame.loop_entries.pop()


def indexed(frame: Frame, items: Value) -> Value:
    """The items in the order of a loop, with an index even if Python gives them none."""
    items = access.in_memory(frame, items)
    access.length(frame, items)
    kind = items.kind
    if conversions.class_of(items) is not Collection:
        return items
    if isinstance(kind, Ref):
        return Value(Ref(dataclasses.replace(kind.shape, cls=Sequence)), items.slots)
    assert isinstance(kind, Parts)
    return Value(Parts(kind.members, Sequence), items.slots)


def iterable(frame: Frame, items: Value) -> Value:
    """As in Python, a generator's source must have items, even if it is never gone through."""
    if not isinstance(items.constant, Generator):
        indexed(frame, items)
    return items


def each(frame: Frame, items: Value, consume: Consumer) -> None:
    """Emit `consume` for every item. It runs in the scope that is current now."""
    emit, scope = frame.emit, frame.scope
    if isinstance(made := items.constant, Generator):
        if made.spent or len(frame.loop_entries) > made.depth:
            raise CannotCompileError("a generator is used twice")
        made.spent = True

        def consume_here(value: Value) -> None:
            with frame.within(scope):
                consume(value)

        made.run(consume_here)
        return
    items = access.in_memory(frame, items)
    size = access.length(frame, items) if isinstance(items.kind, Parts) else None
    if (size and size.constant == 0) or getattr(items.shape, "length", None) == 0:
        return
    if size:
        short = emit.value(f"icmp sle i64 {conversions.whole(frame, size)}, {limits.MOST_PASSES}")
        emit.require(short, limits.TOO_LONG)
    body, done = emit.label(), emit.label()
    with looping(frame) as place:
        # As in Python, a list's length is read again on each pass.
        limit = conversions.whole(frame, size or access.length(frame, items))
        with emit.until():
            emit.branch(emit.value(f"icmp slt i64 {place}, {limit}"), body, done)
        emit.reach(body)
        consume(access.item(frame, items, place))
    emit.reach(done)


def comprehension(frame: Frame, node: ast.GeneratorExp | ast.ListComp) -> Value:
    outer, emit = frame.scope, frame.emit
    targets = [name for clause in node.generators for name in ast.walk(clause.target)]
    names = {name.id for name in targets if isinstance(name, ast.Name)}
    scope = Scope(outer.source, (outer.key, id(node)), names, outer, outer.depth)
    first = iterable(frame, expressions.items_of(frame, node.generators[0].iter))

    def run(clauses: list[ast.comprehension], items: Value, consume: Consumer) -> None:
        def take(item: Value) -> None:
            statements.assign(frame, clauses[0].target, item)
            skip = emit.label()
            with emit.until(skip):
                for test in clauses[0].ifs:
                    passed = emit.label()
                    expressions.branch(frame, test, passed, skip)
                    emit.reach(passed)
                if later := clauses[1:]:
                    run(later, expressions.items_of(frame, later[0].iter), consume)
                else:
                    consume(expressions.evaluate(frame, node.elt))
            emit.reach(skip)

        with frame.within(scope):
            each(frame, items, take)

    return generator(
        frame, lambda consume: run(node.generators, first, consume), take_overdue(first)
    )


def unpack(frame: Frame, value: Value, count: int) -> list[Value]:
    """The items of a sequence that must have exactly so many."""
    whole = isinstance(value.constant, tuple) and issubclass(
        classes.container_of(value.constant), Sequence
    )
    value = value if whole else indexed(frame, value)
    size = access.length(frame, value)
    if size.kind == INT:
        frame.emit.require(frame.emit.value(f"icmp eq i64 {size.slot}, {count}"))
        return [access.item(frame, value, str(place)) for place in range(count)]
    if size.constant != count:
        raise CannotCompileError(f"{size.constant} values are unpacked into {count} names")
    return [access.subscript(frame, value, known(place)) for place in range(count)]
