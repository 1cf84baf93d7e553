"""Calls. A function is translated once for each set of argument kinds, or else inlined."""

from __future__ import annotations

import ast
import dataclasses
import inspect
from collections.abc import Callable, Hashable, Sequence
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any

from . import attributes, builtin, conversions, expressions, kit, library, loops, statements
from .frame import Scope
from .kinds import (
    STEP,
    UNKNOWN,
    CannotCompileError,
    Inline,
    Kind,
    Life,
    Value,
    known,
    life_of,
    slot_types,
    title,
    with_life,
)
from .source import Source

if TYPE_CHECKING:
    from .frame import Frame
    from .program import Function

Arguments = dict[str, Value]
MOST_DEPTH = 100
"""Deeper recursion fails before it can overrun the stack."""
DEPTH_WORD = 1


@dataclasses.dataclass(eq=False)
class Lambda(Inline):
    node: ast.Lambda
    scope: Scope


def folded(frame: Frame, work: Callable[[], Any]) -> Value:
    """Work done as the code is compiled. If it raises, so would the code."""
    try:
        return known(work())
    except (ArithmeticError, LookupError, TypeError, ValueError):
        frame.emit.fail()


def call_expression(frame: Frame, node: ast.Call) -> Value:
    callee = expressions.evaluate(frame, node.func)
    if callee.kind == STEP:
        return callee
    if (target := callee.constant) is UNKNOWN:
        raise CannotCompileError(f"{title(callee.kind)} cannot be called")
    if (unevaluated := kit.call_on_syntax(frame, target, node)) is not None:
        return unevaluated
    values, named = expressions.spread(frame, node.args), {}
    for keyword in node.keywords:
        if keyword.arg is None:
            raise CannotCompileError("`**` in a call is not compiled")
        named[keyword.arg] = expressions.evaluate(frame, keyword.value)
    return call(frame, target, values, named)


def library_call(frame: Frame, function: Any, *values: Value) -> Value:
    return call(frame, function, list(values), {})


def call(frame: Frame, target: Any, values: list[Value], named: Arguments) -> Value:
    match target:
        case attributes.Method(function, holder):
            return call(frame, function, [holder, *values], named)
        case MethodType():
            return call(frame, target.__func__, [known(target.__self__), *values], named)
        case attributes.StepMethod(name, step) if not named:
            values = [conversions.settle(frame, value) for value in (step, *values)]
            return invoke(frame, frame.program.switch(name, _kinds(values)), values)
        case Lambda():
            return _call_lambda(frame, target, values)
    for special in (kit.call, builtin.call):
        if (result := special(frame, target, values, named)) is not None:
            return result
    if not isinstance(function := getattr(target, "__wrapped__", target), FunctionType):
        name = getattr(target, "__qualname__", title(known(target).kind))
        raise CannotCompileError(f"a call of {name} is not compiled")
    source = frame.program.source(target if isinstance(target, FunctionType) else function)
    return _call_function(frame, source, bound(source.signature, source.function, values, named))


def bound(signature: inspect.Signature, target: Any, values: Sequence[Any], named: Any) -> Any:
    """Each parameter's argument, with known defaults filled in."""
    if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in signature.parameters.values()):
        raise CannotCompileError(f"{target.__qualname__} takes `*` or `**`, which is not compiled")
    try:
        given = signature.bind(*values, **named).arguments
    except TypeError as error:
        raise CannotCompileError(f"{target.__qualname__.rstrip('_')}: {error}") from None
    return {name: given.get(name, known(p.default)) for name, p in signature.parameters.items()}


def _kinds(values: Sequence[Value]) -> tuple[Kind, ...]:
    return tuple(with_life(value.kind, Life.OUTSIDE) for value in values)


def _call_function(frame: Frame, source: Source, arguments: Arguments) -> Value:
    def as_generator() -> Value:
        return known(loops.Generator(lambda consume: inline(frame, source, arguments, consume)))

    if inspect.isgeneratorfunction(source.function):
        return as_generator()
    if source.function.__module__ == library.__name__ or any(
        isinstance(value.constant, Inline) for value in arguments.values()
    ):
        return inline(frame, source, arguments)
    values = [conversions.settle(frame, value) for value in arguments.values()]
    function = frame.program.function(source, _kinds(values))
    if function.yields:
        return as_generator()
    return inline(frame, source, arguments) if function.inlined else invoke(frame, function, values)


def invoke(frame: Frame, function: Function, values: Sequence[Value]) -> Value:
    """Call translated code, and pass its failure on."""
    emit = frame.emit
    operands = ["ptr %context"] + [
        f"{ir} {slot}" for value in values for ir, slot in zip(slot_types(value.kind), value.slots)
    ]
    if recursive := not function.text:
        counter = emit.offset("%context", DEPTH_WORD)
        depth = emit.value(f"load i64, ptr {counter}")
        emit.require(emit.value(f"icmp slt i64 {depth}, {MOST_DEPTH}"))
        emit.do(f"store i64 {emit.value(f'add i64 {depth}, 1')}, ptr {counter}")
    answer = emit.value(f"call fastcc {function.returns} {function.name}({', '.join(operands)})")
    if recursive:
        emit.do(f"store i64 {depth}, ptr {counter}")
    if function.result is None:
        emit.fail()
    succeeded, *slots = (
        emit.value(f"extractvalue {function.returns} {answer}, {place}")
        for place in range(1 + len(slot_types(function.result)))
    )
    emit.require(succeeded)
    life = max((life_of(value.kind) for value in values), default=Life.OUTSIDE)
    return Value(with_life(function.result, life), tuple(slots))


def scope_of(source: Source, key: Hashable, depth: int = 0) -> Scope:
    code = source.function.__code__
    return Scope(source, key, {*code.co_varnames, *code.co_cellvars}, depth=depth)


def inline(
    frame: Frame, source: Source, arguments: Arguments, consume: loops.Consumer | None = None
) -> Value:
    caller = frame.scope
    if caller.depth > 40:
        raise CannotCompileError(
            "a function that yields, returns a new list or takes a generator cannot call itself"
        )
    kinds = tuple(Inline if isinstance(x.constant, Inline) else x.kind for x in arguments.values())
    scope = scope_of(source, frame.inlined_key(source.function, kinds), caller.depth + 1)
    scope.consume = consume
    return run_body(frame, scope, arguments)


def run_body(frame: Frame, scope: Scope, arguments: Arguments) -> Value:
    emit, result = frame.emit, (scope.key, "return")
    scope.exit = emit.label()
    frame.forget({result, *((scope.key, name) for name in scope.names)})
    with frame.within(scope), emit.until(scope.exit):
        _receive(frame, scope, arguments)
        statements.run(frame, scope.source.body)
        if frame.inference.kinds.get(result, known(None).kind) != known(None).kind:
            emit.fail()
        frame.store(result, known(None))
    emit.reach(scope.exit)
    return known(None) if scope.consume else frame.load(result)


def _receive(frame: Frame, scope: Scope, arguments: Arguments) -> None:
    for name, value in arguments.items():
        if isinstance(value.constant, Inline):
            scope.code[name] = value
        else:
            frame.store((scope.key, name), value)


def _call_lambda(frame: Frame, target: Lambda, values: list[Value]) -> Value:
    names, outer = [parameter.arg for parameter in target.node.args.args], target.scope
    if len(names) != len(values):
        raise CannotCompileError("a lambda needs one plain argument for each of its parameters")
    key = frame.inlined_key(id(target.node), tuple(value.kind for value in values))
    scope = Scope(outer.source, key, set(names), outer, frame.scope.depth + 1)
    frame.forget({(key, name) for name in names})
    with frame.within(scope):
        _receive(frame, scope, dict(zip(names, values)))
        return expressions.evaluate(frame, target.node.body)
