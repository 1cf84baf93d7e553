"""Calls. A function is translated once for each set of argument kinds, or else inlined."""

from __future__ import annotations

import ast
import dataclasses
import functools
import inspect
from collections.abc import Callable, Hashable, Sequence
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any

from ..source import Source
from ..values.inference import within
from ..values.kinds import (
    CannotCompileError,
    Inline,
    Kind,
    Life,
    Maybe,
    MaybeNone,
    Ref,
    life_of,
    title,
    with_life,
)
from ..values.operands import UNKNOWN, Value, known, slot_types
from ..values.scalars import STEP, STEP_OBJECT
from . import attributes, conversions, expressions, limits, loops, statements
from .builtin import functions, kit, library
from .frame import Scope

if TYPE_CHECKING:
    from .frame import Frame
    from .program import Function

Arguments = dict[str, Value]
CACHED: Any = type(functools.cache(abs))
"""The class of a function under `functools.cache` or `lru_cache`."""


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
    """The result as it comes, which `expressions.finished` makes an ordinary value."""
    callee = expressions.evaluate(frame, node.func)
    if callee.kind == STEP and not (node.args or node.keywords):
        return Value(STEP_OBJECT, callee.slots)
    if (target := callee.constant) is UNKNOWN:
        raise CannotCompileError(f"{title(callee.kind)} cannot be called like this")
    if (unevaluated := kit.call_on_syntax(frame, target, node)) is not None:
        return unevaluated
    overdue, values, named = None, [], {}
    if _consumes_at_once(target, node):
        values = [expressions.items_of(frame, node.args[0])]
        overdue = loops.take_overdue(values[0])
    values += expressions.spread(frame, node.args[len(values) :])
    for keyword in node.keywords:
        if keyword.arg is None:
            raise CannotCompileError("`**` in a call is not compiled")
        named[keyword.arg] = expressions.evaluate(frame, keyword.value)
    result = call(frame, target, values, named, raw=True)
    if target is enumerate:
        result.constant.overdue = overdue
    return result


def _consumes_at_once(target: Any, node: ast.Call) -> bool:
    """Whether a built-in goes through its first argument before any other code can run."""
    if not node.args or not any(target is function for function in functions.CONSUMING):
        return False
    others = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
    inert = all(isinstance(other, ast.Constant | ast.Name | ast.Lambda) for other in others)
    several = target in (min, max) and len(node.args) > 1
    return inert and not several and not isinstance(node.args[0], ast.Starred)


def library_call(frame: Frame, function: Any, *values: Value) -> Value:
    return call(frame, function, list(values), {})


def call(
    frame: Frame, target: Any, values: list[Value], named: Arguments, raw: bool = False
) -> Value:
    result = _call(frame, target, values, named)
    return result if raw else expressions.finished(frame, result)


def _call(frame: Frame, target: Any, values: list[Value], named: Arguments) -> Value:
    match target:
        case attributes.BoundMethod(function, holder):
            return _call(frame, function, [holder, *values], named)
        case MethodType():
            return _call(frame, target.__func__, [known(target.__self__), *values], named)
        case attributes.StepMethod(name, step) if not named:
            values = [conversions.settle(frame, value) for value in (step, *values)]
            return invoke(frame, frame.program.switch(name, _kinds(values)), values)
        case Lambda() if not named:
            return _call_lambda(frame, target, values)
    if type(target) is CACHED:
        return _call_cached(frame, target, values, named)
    for special in (kit.call, functions.call):
        if (result := special(frame, target, values, named)) is not None:
            return result
    if not isinstance(target, FunctionType):
        name = getattr(target, "__qualname__", title(known(target).kind))
        raise CannotCompileError(f"a call of {name} is not compiled")
    source = frame.program.source(target)
    return _call_function(frame, source, bound(source.signature, source.function, values, named))


def _call_cached(frame: Frame, target: Any, values: list[Value], named: Arguments) -> Value:
    """A cache makes no difference to a function that takes and gives only what cannot change."""
    result = _call(frame, target.__wrapped__, values, named)
    for value in (result, *values, *named.values()):
        changing = any(isinstance(x, Ref) and not x.shape.frozen for x in within(value.kind))
        if changing or isinstance(value.constant, Inline):
            raise CannotCompileError(
                f"{target.__qualname__} is cached, and takes or gives something that can change"
            )
    return result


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
    run = functools.partial(inline, frame, source, arguments)
    if source.is_generator:
        return loops.generator(frame, run)
    if source.function.__module__ == library.__name__ or any(
        isinstance(value.constant, Inline) for value in arguments.values()
    ):
        return run()
    values = [conversions.settle(frame, value) for value in arguments.values()]
    function = frame.program.function(source, _kinds(values))
    if function.mixed_returns:
        return loops.generator(frame, run, function.mixed_returns)
    return run() if function.inlined else invoke(frame, function, values)


def invoke(frame: Frame, function: Function, values: Sequence[Value]) -> Value:
    """Call translated code, and pass its failure on."""
    emit = frame.emit
    operands = ["ptr %context"] + [
        f"{ir} {slot}" for value in values for ir, slot in zip(slot_types(value.kind), value.slots)
    ]
    limits.note_call(frame, function.footprint)
    afterwards = None if function.text else limits.go_deeper(frame)
    answer = emit.value(f"call fastcc {function.returns} {function.name}({', '.join(operands)})")
    if afterwards:
        emit.do(afterwards)
    # The kit's own code knows the cause of a failure, but no line of the game's.
    cause = None if function.is_game_code else ""
    if function.result is None:
        emit.fail(cause)
    succeeded, *slots = (
        emit.value(f"extractvalue {function.returns} {answer}, {place}")
        for place in range(1 + len(slot_types(function.result)))
    )
    emit.require(succeeded, cause)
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
        if scope.consume and not scope.source.is_generator:
            emit.fail()
    emit.reach(scope.exit)
    if result in emit.assigned:
        return frame.load(result)
    if result not in frame.inference.kinds:
        return known(None)
    return frame.load_if_set(result, MaybeNone if scope.returns_none else Maybe)


def _receive(frame: Frame, scope: Scope, arguments: Arguments) -> None:
    for name, value in arguments.items():
        if isinstance(value.constant, Inline):
            scope.code[name] = value
        else:
            frame.store((scope.key, name), value)


def _call_lambda(frame: Frame, target: Lambda, values: list[Value]) -> Value:
    names, outer = [parameter.arg for parameter in target.node.args.args], target.scope
    if (
        len(names) != len(values)
        or len(names) != sum(isinstance(x, ast.arg) for x in ast.walk(target.node.args))
        or target.node.args.defaults
    ):
        raise CannotCompileError("a lambda needs one plain argument for each of its parameters")
    key = frame.inlined_key(id(target.node), tuple(value.kind for value in values))
    walruses = (x.target.id for x in ast.walk(target.node) if isinstance(x, ast.NamedExpr))
    scope = Scope(outer.source, key, {*names, *walruses}, outer, frame.scope.depth + 1)
    frame.forget({(key, name) for name in scope.names})
    with frame.within(scope):
        _receive(frame, scope, dict(zip(names, values)))
        return expressions.raw(frame, target.node.body)
