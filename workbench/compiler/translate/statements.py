"""Statements."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from workbench.errors import WorkbenchError

from ..source import place_of
from ..values.inference import MixedKindsError
from ..values.kinds import CannotCompileError, MaybeNone, title
from ..values.operands import Value, known, unpacked
from . import access, conversions, expressions, limits, loops, operators
from .builtin import library
from .emitter import Label, Unreachable
from .frame import StartAgain

if TYPE_CHECKING:
    from .frame import Frame

_NAMES = {
    ast.Try: "try", ast.With: "with", ast.Global: "global", ast.Nonlocal: "nonlocal",
    ast.Delete: "del", ast.FunctionDef: "a nested def", ast.ClassDef: "a nested class",
}  # fmt: skip


class MixedReturnsError(MixedKindsError):
    """A function returns several kinds of value. A loop can still go through each in its place."""

    def __init__(self, message: str, function: object) -> None:
        super().__init__(message)
        self.function = function


def run(frame: Frame, statements: Sequence[ast.stmt]) -> None:
    scope = frame.scope
    function, outer = scope.source.function, (frame.where, scope.statement)
    for statement in statements:
        scope.statement = statement
        if scope.source.is_game_code:
            frame.where = place_of(function, statement.lineno)
        try:
            try:
                _statement(frame, statement)
            except (CannotCompileError, StartAgain, Unreachable, WorkbenchError):
                raise
            except Exception as error:
                # Whatever the compiler cannot digest, plain Python may still run.
                raise CannotCompileError(
                    f"the compiler could not follow this ({error!r})"
                ) from error
        except CannotCompileError as error:
            error.where = error.where or frame.where
            raise
        finally:
            frame.where, scope.statement = outer


def _statement(frame: Frame, node: ast.stmt) -> None:
    emit, scope = frame.emit, frame.scope
    match node:
        case ast.Pass() | ast.AnnAssign(value=None):
            pass
        case ast.Expr(ast.Yield(value)) if scope.consume:
            scope.consume(expressions.evaluate(frame, value) if value else known(None))
        case ast.Expr(ast.YieldFrom(items)) if scope.consume:
            loops.each(frame, expressions.items_of(frame, items), scope.consume)
        case ast.Expr(expression):
            expressions.unspent(expressions.raw(frame, expression))
        case ast.Assign(targets, expression):
            result = expressions.evaluate(frame, expression)
            for target in targets:
                assign(frame, target, result)
        case ast.AnnAssign(target, annotation, ast.expr() as expression):
            floats = "float" in ast.unparse(annotation) and isinstance(expression, ast.List)
            made = expressions.new_list(frame, expression, floats) if floats else None
            assign(frame, target, made or expressions.evaluate(frame, expression))
        case ast.AugAssign():
            _augmented(frame, node)
        case ast.Return(ast.IfExp(test, one, other)):
            arms = [ast.copy_location(ast.Return(arm), node) for arm in (one, other)]
            _statement(frame, ast.If(test, [arms[0]], [arms[1]]))
        case ast.Return(value):
            _return(frame, value or ast.Constant(None))
        case ast.If(test, body, orelse):
            yes, no, done = emit.label(), emit.label(), emit.label()
            expressions.branch(frame, test, yes, no)
            _arm(frame, yes, body, done)
            _arm(frame, no, orelse, done)
            emit.reach(done)
        case ast.For() | ast.While():
            _loop(frame, node)
        case ast.Match():
            _match(frame, node)
        case ast.Continue() | ast.Break():
            emit.jump(scope.loops[-1][isinstance(node, ast.Break)])
        case ast.Raise(ast.Call(ast.Name("Unsure"), [ast.Constant(str(cause))])) if (
            scope.source.function.__module__ == library.__name__
        ):
            emit.fail(cause)
        case ast.Raise():
            emit.fail()
        case ast.Assert(test):
            emit.require(conversions.truth(frame, expressions.condition(frame, test)))
        case _:
            raise CannotCompileError(f"{_NAMES.get(type(node), 'this statement')} is not compiled")


def _arm(frame: Frame, label: Label, body: Sequence[ast.stmt], done: Label) -> None:
    with frame.emit.until(done):
        frame.emit.reach(label)
        run(frame, body)


def _return(frame: Frame, node: ast.expr) -> None:
    emit, scope = frame.emit, frame.scope
    assert scope.exit is not None
    if scope.consume and not scope.source.is_generator:
        loops.each(frame, expressions.items_of(frame, node), scope.consume)
        emit.jump(scope.exit)
    value = expressions.unspent(expressions.raw(frame, node))
    if scope.consume or value.constant is None:
        scope.returns_none = True
        emit.jump(scope.exit)
    if conversions.is_maybe(value):
        scope.returns_none |= conversions.class_of(value) is MaybeNone
        (present, value), there = unpacked(value), emit.label()
        with emit.until():
            emit.branch(present.slot, there, scope.exit)
        emit.reach(there)
    try:
        frame.store((scope.key, "return"), value)
    except MixedKindsError as error:
        raise MixedReturnsError(str(error), scope.source.function) from None
    emit.jump(scope.exit)


def assign(frame: Frame, target: ast.expr, value: Value) -> None:
    if isinstance(target, ast.Name):
        scope = frame.scope
        while target.id not in scope.names and scope.outer:
            scope = scope.outer
        if target.id in scope.code:
            raise CannotCompileError(f"{target.id} is a generator or a function, and is set anew")
        # What is only thrown away may be of any kind.
        if target.id != "_" or scope.source.reads_underscore:
            frame.store((scope.key, target.id), value)
    elif isinstance(target, ast.Tuple | ast.List):
        for part, member in zip(target.elts, loops.unpack(frame, value, len(target.elts))):
            assign(frame, part, member)
    else:
        _finder(frame, target)().write(frame, value)


def _finder(frame: Frame, target: ast.expr) -> Callable[[], access.Place]:
    """Evaluates a target's parts once. A pile may shrink between reading it and writing it."""
    if not isinstance(target, ast.Attribute | ast.Subscript):
        raise CannotCompileError("this kind of assignment is not compiled")
    holder = expressions.evaluate(frame, target.value)
    if isinstance(target, ast.Subscript):
        index = expressions.evaluate(frame, target.slice)
        return lambda: access.item_place(
            frame, holder, access.checked(frame, holder, index) if holder.shape else ""
        )
    if found := access.field_place(frame, holder, target.attr):
        return lambda: found
    raise CannotCompileError(f"{title(holder.kind)} has no field {target.attr} to set")


def _augmented(frame: Frame, node: ast.AugAssign) -> None:
    find = None if isinstance(node.target, ast.Name) else _finder(frame, node.target)
    old = find().read(frame) if find else expressions.evaluate(frame, node.target)
    if isinstance(old.constant, list | set | dict):
        raise CannotCompileError("parameters and constants cannot be changed")
    new = operators.binary(frame, type(node.op), old, expressions.evaluate(frame, node.value))
    if find:
        find().write(frame, new)
    else:
        assign(frame, node.target, new)


def _loop(frame: Frame, node: ast.For | ast.While) -> None:
    emit, scope = frame.emit, frame.scope
    broken = emit.label()

    def one_pass(item: Value | None = None) -> None:
        if item and isinstance(node, ast.For):
            assign(frame, node.target, item)
        scope.loops.append((again := emit.label(), broken))
        with emit.until(again):
            run(frame, node.body)
        scope.loops.pop()
        emit.reach(again)

    with emit.until(broken):
        if isinstance(node, ast.For):
            loops.each(frame, expressions.items_of(frame, node.iter), one_pass)
        else:
            body, ended = emit.label(), emit.label()
            with loops.looping(frame) as passes:
                short = emit.value(f"icmp ult i64 {passes}, {limits.MOST_PASSES}")
                emit.require(short, limits.TOO_LONG)
                expressions.branch(frame, node.test, body, ended)
                emit.reach(body)
                one_pass()
            emit.reach(ended)
        run(frame, node.orelse)
    emit.reach(broken)


def _match(frame: Frame, node: ast.Match) -> None:
    emit = frame.emit
    subject, done = expressions.evaluate(frame, node.subject), emit.label()
    with emit.until(done):
        for case in node.cases:
            fits, chosen, other = emit.label(), emit.label(), emit.label()
            with emit.until():
                emit.branch(
                    conversions.truth(frame, _fits(frame, case.pattern, subject)), fits, other
                )
            with emit.until():
                emit.reach(fits)
                expressions.branch(frame, case.guard or ast.Constant(True), chosen, other)
                raise Unreachable
            _arm(frame, chosen, case.body, done)
            emit.reach(other)
    emit.reach(done)


def _fits(frame: Frame, pattern: ast.pattern, subject: Value) -> Value:
    match pattern:
        case ast.MatchValue(value):
            return operators.compare(frame, ast.Eq, subject, expressions.evaluate(frame, value))
        case ast.MatchSingleton(constant):
            return operators.compare(frame, ast.Is, subject, known(constant))
        case ast.MatchAs(None, name):
            if name:
                assign(frame, ast.Name(name), subject)
            return known(True)
        case ast.MatchOr(patterns) if not any(getattr(x, "name", None) for x in patterns):
            result = known(False)
            for one in patterns:
                result = operators.binary(frame, ast.BitOr, result, _fits(frame, one, subject))
            return result
    raise CannotCompileError("only values, `|` and `_` are compiled as patterns")
