"""Generators. The code of one is spliced round its consumer, or else left and taken up again."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

from workbench.compiler.source import taken_by_closures
from workbench.compiler.values.kinds import CannotCompileError, Inline, Life
from workbench.compiler.values.operands import Value, known
from workbench.compiler.values.shapes import OneOf

from .. import conversions, loops
from .. import frame as frames
from ..emitter import Label
from ..syntax import assignments, expressions, variables
from . import unions

if TYPE_CHECKING:
    from ..frame import Frame

Consumer = Callable[[Value], None]
Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp
_TWICE = "a generator is used twice. Keep `list(...)` of it"


@dataclasses.dataclass
class Generator:
    run: Callable[[Consumer], object]
    depth: int
    """How many loops it was made in. In a further one it would be used more than once."""
    fresh: str
    """The flag that says that it has not been gone through."""


def new(
    frame: Frame,
    site: Hashable,
    inputs: Sequence[Value],
    run: Callable[[list[Value], Consumer], object],
) -> Value:
    """A generator that gives `run` these values once it is gone through."""
    life = Life.ONE_PASS_OF_A_LOOP if frame.loop_entries else Life.CALL
    number = frame.site(Inline, site, life)
    token = frame.inference.generators.setdefault(number, Inline(life))
    kept, fresh = [frame.kept(value) for value in inputs], frame.emit.cell("i1")
    frame.emit.store("i1", "true", fresh)
    frame.generators[token] = Generator(
        lambda consume: run([get() for get in kept], consume), len(frame.loop_entries), fresh
    )
    return known(token)


def is_generator(value: Value) -> bool:
    return isinstance(value.constant, Inline)


def spend(frame: Frame, value: Value) -> Callable[[Consumer], object]:
    """What goes through a generator, which can be done once."""
    emit, token = frame.emit, value.constant
    if (made := frame.generators.get(token)) is None:
        emit.fail(_TWICE)
    if token in emit.assigned or len(frame.loop_entries) > made.depth:
        raise CannotCompileError(_TWICE)
    emit.require(emit.load("i1", made.fresh), _TWICE)
    emit.store("i1", "false", made.fresh)
    emit.assigned |= {token}
    return made.run


def stepper(frame: Frame, items: Value) -> Callable[[Label], Value]:
    """Gives the next item each time that it runs, or jumps to a label. It is written once."""
    emit = frame.emit
    run, stage = spend(frame, items), emit.allocate("i64")
    emit.do(f"store i64 0, ptr {stage}")

    def step(ended: Label) -> Value:
        found, choice, resumes = unions.Meeting(frame), emit.label(), [emit.label()]
        before = emit.assigned

        def pause(value: Value) -> None:
            emit.do(f"store i64 {len(resumes)}, ptr {stage}")
            frame.doubt()
            resumes.append(Label(emit.label().name, emit.assigned))
            resume = resumes[-1]
            with emit.until():
                found.arrive(value)
            emit.reach(resume)

        with emit.until():
            emit.jump(choice)
        emit.resumable += 1
        try:
            with emit.until(ended):
                emit.reach(Label(resumes[0].name, before))
                run(pause)
        finally:
            emit.resumable -= 1
        with emit.until():
            emit.reach(choice)
            ways = [Label(label.name, before) for label in resumes]
            emit.switch(emit.value(f"load i64, ptr {stage}"), ways)
        return found.value()

    return step


def comprehension(
    frame: Frame,
    node: Comprehension,
    prepared: Callable[[Value], Value] = lambda items: items,
    sifts: bool = False,
) -> Value:
    """Its items, as a generator. Whatever it goes through is `prepared` first.

    With `sifts`, the consumer is an `Adder`. It can then apply the last test without a branch,
    which the processor would often guess wrongly.
    """
    outer, emit = frame.scope, frame.emit
    targets = [name for clause in node.generators for name in ast.walk(clause.target)]
    names = {name.id for name in targets if isinstance(name, ast.Name)}
    element = ast.Tuple([node.key, node.value]) if isinstance(node, ast.DictComp) else node.elt
    scope = frames.Scope(outer.source, frame.site(id(node)), names, outer, outer.depth)

    def source(clause: ast.comprehension) -> Value:
        return loops.iterable(frame, prepared(expressions.items_of(frame, clause.iter)))

    def run(clauses: list[ast.comprehension], items: Value, consume: Consumer) -> None:
        def take(item: Value) -> None:
            assignments.assign(frame, clauses[0].target, item)
            if sifts and len(clauses) == 1 and _only_sifts(clauses[0], element, item):
                wanted = conversions.truth(frame, expressions.condition(frame, clauses[0].ifs[0]))
                consume(item, wanted)  # type: ignore[call-arg]
                return
            skip = emit.label()
            with emit.until(skip):
                for test in clauses[0].ifs:
                    passed = emit.label()
                    expressions.branch(frame, test, passed, skip)
                    emit.reach(passed)
                if later := clauses[1:]:
                    run(later, source(later[0]), consume)
                else:
                    consume(expressions.evaluate(frame, element))
            emit.reach(skip)

        loops.each(frame, items, take)

    def start(inputs: list[Value], consume: Consumer) -> None:
        with frame.within(scope):
            variables.share(frame, names & taken_by_closures(node))
            run(node.generators, inputs[0], consume)

    return new(frame, id(node), [source(node.generators[0])], start)


def _only_sifts(clause: ast.comprehension, element: ast.expr, item: Value) -> bool:
    """As in `[x for x in items if test]`, where the test tells nothing about the kind of `x`."""
    match clause.target, element, clause.ifs:
        case ast.Name(target), ast.Name(kept), [test] if target == kept:
            sets = any(isinstance(x, ast.NamedExpr) for x in ast.walk(test))
            return bool(item.slots) and not (sets or isinstance(item.kind, OneOf))
    return False
