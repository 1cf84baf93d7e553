"""Statements."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.compiler.source import place_of
from workbench.compiler.values.kinds import CannotCompileError
from workbench.compiler.values.operands import Value, known
from workbench.errors import WorkbenchError

from .. import calls, limits, loops, obstacles
from .. import frame as frames
from ..emitter import Label, Unreachable
from ..objects import closures
from . import assignments, expressions, patterns, variables

if TYPE_CHECKING:
    from ..frame import Frame

_IMPORT = "an import inside a function is not compiled. Move it to the top of the file"
_REFUSED = {
    ast.Try: "`try` is not compiled. Test with `if` beforehand",
    ast.With: "`with` is not compiled. Write out what it does before and after",
    ast.Global: "`global` is not compiled. Keep what changes in the state",
    ast.ClassDef: "a class inside a function is not compiled. Move it to the top of the file",
    ast.AsyncFunctionDef: "an `async def` inside a function is not compiled. Move it out",
    ast.Import: _IMPORT,
    ast.ImportFrom: _IMPORT,
}


def run(frame: Frame, statements: Sequence[ast.stmt]) -> None:
    scope = frame.scope
    function, outer = scope.source.function, (frame.where, scope.statement)
    for statement in statements:
        scope.statement, before = statement, frame.emit.assigned
        if scope.source.is_game_code:
            frame.where = place_of(function, statement.lineno)
        try:
            _guarded(frame, statement)
        except (CannotCompileError, frames.Skipped) as error:
            # Inlined code that is not the game's own is answered for by the line that uses it.
            if not (scope.source.is_game_code or scope is frame.own_scope):
                raise
            obstacles.note(frame, error, frame.where)
            frame.emit.assigned = before
            obstacles.pass_over(frame, statement)
        finally:
            frame.where, scope.statement = outer


def _guarded(frame: Frame, statement: ast.stmt) -> None:
    try:
        _statement(frame, statement)
    except (CannotCompileError, frames.Skipped, frames.StartAgain, Unreachable, WorkbenchError):
        raise
    except Exception as error:
        # Whatever the compiler cannot digest, plain Python may still run.
        raise CannotCompileError(
            f"the compiler could not follow this ({error!r}). Write it in simpler steps"
        ) from error


def _statement(frame: Frame, node: ast.stmt) -> None:
    emit, scope = frame.emit, frame.scope
    match node:
        case ast.Pass() | ast.AnnAssign(value=None) | ast.Nonlocal():
            pass
        case ast.Expr(ast.Yield(value)) if scope.consume:
            scope.consume(expressions.evaluate(frame, value) if value else known(None))
        case ast.Expr(ast.YieldFrom(items)) if scope.consume:
            loops.each(frame, expressions.items_of(frame, items), scope.consume)
        case ast.Expr(expression):
            expressions.evaluate(frame, expression)
        case ast.Assign(targets, expression):
            result = expressions.evaluate(frame, expression)
            for target in targets:
                assignments.assign(frame, target, result)
        case ast.AnnAssign(target, _, ast.expr() as expression):
            assignments.assign(frame, target, expressions.evaluate(frame, expression))
        case ast.AugAssign():
            assignments.augment(frame, node)
        case ast.Delete(targets):
            for target in targets:
                assignments.delete(frame, target)
        case ast.FunctionDef():
            _define(frame, node)
        case ast.Return(value):
            assert scope.results is not None
            result = expressions.evaluate(frame, value) if value else known(None)
            scope.results.arrive(known(None) if scope.consume else result)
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
        case ast.Raise():
            _raise(frame, node)
        case ast.Assert(test):
            holds, fails = emit.label(), emit.label()
            expressions.branch(frame, test, holds, fails)
            with emit.until():
                emit.reach(fails)
                emit.fail()
            emit.reach(holds)
        case _:
            other = "this statement is not compiled. Write it with `if`, `for` and plain functions"
            raise CannotCompileError(_REFUSED.get(type(node), other))


def _arm(frame: Frame, label: Label, body: Sequence[ast.stmt], done: Label) -> None:
    with frame.emit.until(done):
        frame.emit.reach(label)
        run(frame, body)


def _define(frame: Frame, node: ast.FunctionDef) -> None:
    decorators = [expressions.evaluate(frame, decorator) for decorator in node.decorator_list]
    made = closures.new(frame, node)
    for decorator in reversed(decorators):
        made = calls.call_value(frame, decorator, [made], {})
    variables.write(frame, node.name, made)


def _raise(frame: Frame, node: ast.Raise) -> None:
    match node.exc:
        case ast.Call(ast.Name("Unsure" | "Refused" as how), [ast.Constant(str(cause))]) if (
            calls.in_library(frame.scope.source)
        ):
            if how == "Refused":
                raise CannotCompileError(cause)
            frame.emit.fail(cause)
        case ast.Call(ast.Name("AttributeError")) | ast.Name("AttributeError") if (
            frame.scope.absent
        ):
            frame.emit.jump(frame.scope.absent)
    frame.emit.fail()


def _loop(frame: Frame, node: ast.For | ast.While) -> None:
    emit, scope = frame.emit, frame.scope
    broken = emit.label()

    def one_pass(item: Value | None = None) -> None:
        if item and isinstance(node, ast.For):
            assignments.assign(frame, node.target, item)
        scope.loops.append((again := emit.label(), broken))
        try:
            with emit.until(again):
                run(frame, node.body)
        finally:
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
            chosen, other = emit.label(), emit.label()
            with emit.until():
                patterns.bind(frame, case.pattern, subject, other)
                expressions.branch(frame, case.guard or ast.Constant(True), chosen, other)
                raise Unreachable
            _arm(frame, chosen, case.body, done)
            emit.reach(other)
    emit.reach(done)
