"""The patterns of `match`. As in Python, names are bound only once the whole pattern fits."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.compiler.values.kinds import CannotCompileError
from workbench.compiler.values.operands import Value, known, packed, unpacked

from .. import conversions, loops
from ..builtin import reflection
from ..emitter import Label
from ..objects import attributes, comparisons, special, unions
from . import expressions, variables

if TYPE_CHECKING:
    from ..frame import Frame

Bindings = dict[str, Value]
_MATCH_THEMSELVES = (bool, int, float, str, tuple, list, dict, set, frozenset)


def bind(frame: Frame, pattern: ast.pattern, subject: Value, unfit: Label) -> None:
    """Go on with the pattern's names set, or else jump to `unfit`."""
    for name, value in _bindings(frame, pattern, subject, unfit).items():
        variables.write(frame, name, value)


def _bindings(frame: Frame, pattern: ast.pattern, subject: Value, unfit: Label) -> Bindings:
    captures = (x for x in ast.walk(pattern) if isinstance(x, ast.MatchAs | ast.MatchStar))
    names = sorted({x.name for x in captures if x.name})

    def of_member(member: Value) -> Value:
        found = _fitted(frame, pattern, member, unfit)
        return packed([found[name] for name in names])

    if isinstance(pattern, ast.MatchOr):
        emit, fitting = frame.emit, unions.Meeting(frame)
        with emit.until(unfit):
            for one in pattern.patterns:
                other = emit.label()
                with emit.until():
                    found = _bindings(frame, one, subject, other)
                    fitting.arrive(packed([found[name] for name in names]))
                emit.reach(other)
        return dict(zip(names, unpacked(fitting.value())))
    return dict(zip(names, unpacked(unions.each_member(frame, subject, of_member))))


def _fitted(frame: Frame, pattern: ast.pattern, subject: Value, unfit: Label) -> Bindings:
    def require(op: type, left: Value, right: Value) -> None:
        test = comparisons.compare(frame, op, left, right)
        frame.emit.go_on_if(conversions.truth(frame, test), unfit)

    match pattern:
        case ast.MatchValue(value):
            require(ast.Eq, subject, expressions.evaluate(frame, value))
            return {}
        case ast.MatchSingleton(constant):
            require(ast.Is, subject, known(constant))
            return {}
        case ast.MatchAs(inner, name):
            found = _bindings(frame, inner, subject, unfit) if inner else {}
            return found | ({name: subject} if name else {})
        case ast.MatchStar(name):
            return {name: subject} if name else {}
        case ast.MatchSequence(parts):
            if reflection.is_instance(subject, str) or not reflection.is_instance(
                subject, Sequence
            ):
                frame.emit.jump(unfit)
            star = next((at for at, x in enumerate(parts) if isinstance(x, ast.MatchStar)), None)
            test, least = (ast.Eq, len(parts)) if star is None else (ast.GtE, len(parts) - 1)
            require(test, special.length(frame, subject), known(least))
            items = unpacked(loops.unpack(frame, subject, len(parts), star))
            return _all(frame, parts, items, unfit)
        case ast.MatchClass():
            return _of_class(frame, pattern, subject, unfit)
    raise CannotCompileError("a dict is not compiled as a pattern. Test its keys with `in`")


def _of_class(frame: Frame, pattern: ast.MatchClass, subject: Value, unfit: Label) -> Bindings:
    cls, parts = expressions.evaluate(frame, pattern.cls).constant, pattern.patterns
    if not reflection.is_instance(subject, cls):
        frame.emit.jump(unfit)
    names = getattr(cls, "__match_args__", None)
    values = [subject] * bool(parts) * (names is None and issubclass(cls, _MATCH_THEMSELVES))
    for name in (*(names or ())[: len(parts)], *pattern.kwd_attrs):
        values.append(attributes.attribute(frame, subject, name, unfit))
    if len(values) < len(parts) + len(pattern.kwd_attrs):
        frame.emit.fail()
    return _all(frame, [*parts, *pattern.kwd_patterns], values, unfit)


def _all(frame: Frame, parts: list[ast.pattern], values: list[Value], unfit: Label) -> Bindings:
    found: Bindings = {}
    for part, value in zip(parts, values):
        found |= _bindings(frame, part, value, unfit)
    return found
