"""Functions that are made in play: lambdas, nested functions and bound methods.

Each is passed by value, as the constant that names its code and then all that it has taken in.
"""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, Any

from workbench.compiler.source import Definition
from workbench.compiler.values.kinds import Callee, CannotCompileError
from workbench.compiler.values.operands import Value, known, packed, unpacked

from .. import calls, functions
from ..syntax import expressions, variables

if TYPE_CHECKING:
    from ..frame import Frame


class Closure(Callee):
    """A source, a tuple of its defaults, and each variable that it takes."""


class BoundMethod(Callee):
    """A function, and its first argument."""


class StepMethod(Callee):
    """The name of a method, and whichever step the state is at."""


class Super(Callee):
    """What `super()` gives: a class, and an instance of it."""


def new(frame: Frame, node: Definition) -> Value:
    source = frame.program.nested(frame.scope.source, node, variables.in_sight(frame))
    defaults = packed([expressions.evaluate(frame, x) for x in _defaults(node)])
    taken = [variables.as_taken(frame, name) for name in source.captured]
    return packed([known(source), defaults, *taken], Closure)


def _defaults(node: Definition) -> list[ast.expr]:
    return [x for x in (*node.args.defaults, *node.args.kw_defaults) if x]


def method(function: Any, holder: Value) -> Value:
    return packed([known(function), holder], BoundMethod)


def of_any_step(name: str, step: Value) -> Value:
    return packed([known(name), step], StepMethod)


def parent(cls: Value, holder: Value) -> Value:
    return packed([cls, holder], Super)


def call(frame: Frame, callee: Value, values: list[Value], named: dict[str, Value]) -> Value:
    cls, (what, first, *taken) = getattr(callee.kind, "cls"), unpacked(callee)  # noqa: B009
    if cls is BoundMethod:
        return calls.call(frame, what.constant, [first, *values], named)
    if cls is Closure:
        source = what.constant
        defaults: dict[ast.AST, Value] = dict(zip(_defaults(source.node), unpacked(first)))
        given = calls.bound(source.signature, source.function, values, named)
        for name, value in given.items():
            given[name] = defaults[value.constant] if isinstance(value.constant, ast.AST) else value
        return calls.call_source(frame, source, given | dict(zip(source.captured, taken)))
    if cls is Super or named:
        raise CannotCompileError("this call is not compiled. Give a method its arguments in order")
    kinds = tuple(functions.as_passed(value.kind) for value in (first, *values))
    return calls.invoke(frame, frame.program.switch(frame, what.constant, kinds), [first, *values])
