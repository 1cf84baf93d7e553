"""Calls. A function is translated once for each set of argument kinds, or else inlined."""

from __future__ import annotations

import functools
import inspect
import operator
from collections.abc import Callable, Hashable, Mapping, Sequence
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any

from ..source import Source
from ..values.inference import within
from ..values.joining import settled
from ..values.kinds import (
    CannotCompileError,
    Life,
    Ref,
    holdings_in,
    holds_generator,
    holds_record,
    is_callee,
    life_of,
    title,
    with_life,
)
from ..values.operands import UNKNOWN, Value, known, packed, slot_types
from ..values.scalars import STEP, STEP_OBJECT
from . import conversions, functions, library, limits, obstacles
from . import frame as frames
from .builtin import flow, kit, primitives, reflection
from .builtin import functions as built_ins
from .library.primitives import KEPT_APART
from .objects import attributes, closures, generators, special, subscripts, unions
from .syntax import statements, variables

if TYPE_CHECKING:
    from .frame import Frame, Scope
    from .functions import Function

Arguments = dict[str, Value]
CACHED: Any = type(functools.cache(abs))
"""The class of a function under `functools.cache` or `lru_cache`."""
_MOST_INLINED = 40


def folded(frame: Frame, work: Callable[..., Any], *constants: Any) -> Value:
    """Work done as the code is compiled. If it raises, so would the code."""
    try:
        return frame.program.worked_out(work, *constants)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        frame.emit.fail()


def library_call(frame: Frame, function: Any, *values: Value) -> Value:
    return call(frame, function, list(values), {})


@unions.for_any_kind
def call_value(frame: Frame, callee: Value, values: list[Value], named: Arguments) -> Value:
    if is_callee(callee.kind):
        return closures.call(frame, callee, values, named)
    if own := special.method(frame, callee, "__call__"):
        return call(frame, own, [callee, *values], named)
    if callee.kind == STEP and not (values or named):
        return Value(STEP_OBJECT, callee.slots)
    if callee.constant is UNKNOWN:
        raise CannotCompileError(f"{title(callee.kind)} cannot be called. Leave out the brackets")
    return call(frame, callee.constant, values, named)


def call(frame: Frame, target: Any, values: list[Value], named: Arguments) -> Value:
    """Call a function, a method or a class that is known."""
    if isinstance(target, MethodType):
        return call(frame, target.__func__, [known(target.__self__), *values], named)
    if type(target) is functools.partial:
        given = {name: known(value) for name, value in target.keywords.items()}
        return call(frame, target.func, [*map(known, target.args), *values], given | named)
    if type(target) in (operator.itemgetter, operator.attrgetter) and len(values) == 1:
        return _got(frame, target, values[0])
    if type(target) is CACHED:
        return _call_cached(frame, target, values, named)
    if isinstance(target, type) or inspect.isroutine(target):
        for module in (primitives, kit, flow, reflection, built_ins):
            result: Value | None = module.call(frame, target, values, named)
            if result is not None:
                return result
    if not isinstance(target, FunctionType):
        name = getattr(target, "__qualname__", title(known(target).kind))
        raise CannotCompileError(
            f"this call of {name} is not compiled. Write it out as a function of your own"
        )
    source = frame.program.source(target)
    return call_source(frame, source, bound(source.signature, target, values, named))


def _got(frame: Frame, getter: Any, holder: Value) -> Value:
    if type(getter) is operator.itemgetter:
        found = [subscripts.get(frame, holder, known(x)) for x in getter.__reduce__()[1]]
    else:
        paths = (path.split(".") for path in getter.__reduce__()[1])
        step = functools.partial(attributes.attribute, frame)
        found = [functools.reduce(step, path, holder) for path in paths]
    return found[0] if len(found) == 1 else packed(found)


def _call_cached(frame: Frame, target: Any, values: list[Value], named: Arguments) -> Value:
    """A cache makes no difference to a function that takes and gives only what cannot change."""
    result = call(frame, target.__wrapped__, values, named)
    for value in (result, *values, *named.values()):
        changing = any(isinstance(x, Ref) and not x.shape.frozen for x in within(value.kind))
        if changing or holds_generator(value.kind):
            raise CannotCompileError(
                f"{target.__qualname__} is cached, and takes or gives something that can change. "
                "Leave the cache out"
            )
    return result


def bound(signature: inspect.Signature, target: Any, values: Sequence[Any], named: Any) -> Any:
    """Each parameter's argument, with known defaults filled in."""
    name, parameters = target.__qualname__.rstrip("_"), signature.parameters
    if not named and len(values) == len(parameters) and _are_plain(parameters):
        return dict(zip(parameters, values))
    try:
        given = signature.bind(*values, **named).arguments
    except TypeError as error:
        raise CannotCompileError(f"{name}: {error}. Correct the call") from None
    for parameter in signature.parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            raise CannotCompileError(f"{name} takes `**`, which is not compiled. Name each keyword")
        if parameter.kind is parameter.VAR_POSITIONAL:
            given[parameter.name] = packed(list(given.get(parameter.name, ())))
    return {x: given.get(x, known(p.default)) for x, p in signature.parameters.items()}


def _are_plain(parameters: Mapping[str, inspect.Parameter]) -> bool:
    return all(x.kind <= x.POSITIONAL_OR_KEYWORD for x in parameters.values())


def in_library(source: Source) -> bool:
    return (source.function.__module__ or "").startswith(library.__name__)


def call_source(frame: Frame, source: Source, arguments: Arguments) -> Value:
    values = list(arguments.values())
    if source.is_generator:
        return generators.new(
            frame,
            (source, *(value.kind for value in values)),
            values,
            lambda given, consume: inline(frame, source, dict(zip(arguments, given)), consume),
        )
    short = in_library(source) and source.function not in KEPT_APART
    if not short and not any(holds_generator(value.kind) for value in values):
        given = (settled(x.kind) if in_library(source) else x.kind for x in values)
        kinds = tuple(map(functions.as_passed, given))
        if not (function := frame.program.function(source, kinds)).inlined:
            return invoke(frame, function, values)
    return inline(frame, source, arguments)


def invoke(frame: Frame, function: Function, values: Sequence[Value]) -> Value:
    """Call translated code, and pass its failure on."""
    emit, life = frame.emit, max((life_of(x.kind) for x in values), default=Life.OUTSIDE)
    result = _rely_on(frame, function, life)
    operands = ["ptr %context", f"i32 {frame.line}"]
    for value, kind in zip(values, function.kinds):
        passed = conversions.convert(frame, value, with_life(kind, life_of(value.kind)))
        operands += [f"{ir} {slot}" for ir, slot in zip(slot_types(kind), passed.slots)]
    afterwards = limits.go_deeper(frame) if function.unfinished else None
    instruction = f"call fastcc {function.returns} {function.name}({', '.join(operands)})"
    slots = functions.results_of(emit, function, instruction)
    if afterwards:
        emit.do(afterwards)
    if result is None:
        emit.fail()
    return Value(with_life(result, life), tuple(slots))


def _rely_on(frame: Frame, function: Function, life: Life) -> Any:
    """Take on what a function assumes, uses and is refused. Returns the kind of its result."""
    footprint = function.footprint
    if function.unfinished:
        lists, result = holdings_in(*function.kinds), function.result.kind
        any_lists = bool(lists or (result and holdings_in(result)))
        records = any_lists or (result is not None and holds_record(result))
        footprint = limits.Footprint(
            uses_arena=records,
            records_in_arena=records,
            extended=lists,
            keeps_records=any_lists,
        )
    else:
        function.reliance.readers.append(frame.reliance)
        if function.is_stale:
            frame.reliance.go_stale()
        for found in function.trail:
            if isinstance(found, CannotCompileError) and not found.where:
                raise CannotCompileError(str(found))
    frame.trail.append(function)
    if function.spoiled and not function.unfinished:
        raise frames.Skipped
    if footprint.keeps_records and life > Life.OUTSIDE:
        frame.outlives(known(None).kind)
    limits.note_call(frame, footprint)
    return frame.held_by(function.result)


def scope_of(source: Source, key: Hashable, depth: int = 0) -> Scope:
    code = source.function.__code__
    names = {*code.co_varnames, *code.co_cellvars, *source.captured}
    return frames.Scope(source, key, names, depth=depth)


def inline(
    frame: Frame,
    source: Source,
    arguments: Arguments,
    consume: generators.Consumer | None = None,
    absent: Any = None,
) -> Value:
    if (depth := frame.scope.depth) > _MOST_INLINED:
        raise CannotCompileError(
            "a function that yields, or takes or gives a generator, cannot call itself. Use a list"
        )
    site = frame.site(source, *(value.kind for value in arguments.values()))
    scope = scope_of(source, site, depth + 1)
    scope.consume, scope.absent = consume, absent
    return _run_body(frame, scope, arguments)


def own_body(frame: Frame, values: list[Value]) -> Value:
    """The code of the function that a frame is for."""
    return _run_body(frame, frame.scope, dict(zip(frame.scope.source.parameters, values)))


def _run_body(frame: Frame, scope: Scope, arguments: Arguments) -> Value:
    scope.results = unions.Meeting(frame)
    frame.forget({(scope.key, name) for name in scope.names})
    with frame.within(scope), frame.emit.until():
        variables.receive(frame, arguments)
        statements.run(frame, scope.source.body)
        scope.results.arrive(known(None))
    if (scope.key, obstacles.RESULT) in frame.spoiled:
        raise frames.Skipped
    return scope.results.value()
