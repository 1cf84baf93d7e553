"""Statements."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.engine.guard import is_game_code

from . import access, conversions, expressions, loops, operators
from .emitter import Label, Unreachable
from .kinds import CannotCompileError, Value, known, title
from .shapes import MixedKindsError

if TYPE_CHECKING:
    from .frame import Frame

_NAMES = {
    ast.Try: "try", ast.With: "with", ast.Global: "global", ast.Nonlocal: "nonlocal",
    ast.Delete: "del", ast.FunctionDef: "a nested def", ast.ClassDef: "a nested class",
}  # fmt: skip


class MixedReturnsError(MixedKindsError):
    """A function returns several kinds of value. If all have items, it can act as a generator."""

    def __init__(self, message: str, function: object) -> None:
        super().__init__(message)
        self.function = function


def run(frame: Frame, statements: Sequence[ast.stmt]) -> None:
    for statement in statements:
        function = frame.scope.source.function
        try:
            try:
                _statement(frame, statement)
            except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
                # Whatever the compiler cannot digest, plain Python may still run.
                raise CannotCompileError(
                    f"the compiler could not follow this ({error!r})"
                ) from error
        except CannotCompileError as error:
            filename = function.__code__.co_filename
            if not error.where and is_game_code(filename):
                error.where = f"{filename}, line {statement.lineno}, in {function.__name__}"
            raise


def _statement(frame: Frame, node: ast.stmt) -> None:
    emit, scope = frame.emit, frame.scope
    match node:
        case ast.Pass() | ast.AnnAssign(value=None):
            pass
        case ast.Expr(ast.Yield(value)) if scope.consume:
            scope.consume(expressions.evaluate(frame, value) if value else known(None))
        case ast.Expr(ast.YieldFrom(items)) if scope.consume:
            loops.each(frame, expressions.evaluate(frame, items), scope.consume)
        case ast.Expr(expression):
            expressions.evaluate(frame, expression)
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
            _return(frame, expressions.evaluate(frame, value) if value else known(None))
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
            emit.fail()
        case ast.Assert(test):
            emit.require(conversions.truth(frame, expressions.condition(frame, test)))
        case _:
            raise CannotCompileError(f"{_NAMES.get(type(node), 'this statement')} is not compiled")


def _arm(frame: Frame, label: Label, body: Sequence[ast.stmt], done: Label) -> None:
    with frame.emit.until(done):
        frame.emit.reach(label)
        run(frame, body)


def _return(frame: Frame, value: Value) -> None:
    scope = frame.scope
    assert scope.exit is not None
    if scope.consume is None:
        try:
            frame.store((scope.key, "return"), value)
        except MixedKindsError as error:
            raise MixedReturnsError(str(error), scope.source.function) from None
    elif value.constant is not None:
        loops.each(frame, value, scope.consume)
    frame.emit.jump(scope.exit)


def assign(frame: Frame, target: ast.expr, value: Value) -> None:
    if isinstance(target, ast.Name):
        scope = frame.scope
        while target.id not in scope.names and scope.outer:
            scope = scope.outer
        if target.id != "_":
            frame.store((scope.key, target.id), value)
    elif isinstance(target, ast.Tuple | ast.List):
        for part, member in zip(target.elts, loops.unpack(frame, value, len(target.elts))):
            assign(frame, part, member)
    else:
        _place(frame, target).write(frame, value)


def _place(frame: Frame, target: ast.expr) -> access.Place:
    if isinstance(target, ast.Subscript):
        holder, index = (
            expressions.evaluate(frame, target.value),
            expressions.evaluate(frame, target.slice),
        )
        place = access.checked(frame, holder, index) if holder.shape else ""
        return access.item_place(frame, holder, place)
    if not isinstance(target, ast.Attribute):
        raise CannotCompileError("this kind of assignment is not compiled")
    holder = expressions.evaluate(frame, target.value)
    if found := access.field_place(frame, holder, target.attr):
        return found
    raise CannotCompileError(f"{title(holder.kind)} has no field {target.attr} to set")


def _augmented(frame: Frame, node: ast.AugAssign) -> None:
    place = None if isinstance(node.target, ast.Name) else _place(frame, node.target)
    old = place.read(frame) if place else expressions.evaluate(frame, node.target)
    new = operators.binary(frame, type(node.op), old, expressions.evaluate(frame, node.value))
    if place:
        place.write(frame, new)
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
                emit.require(emit.value(f"icmp ult i64 {passes}, {loops.MOST_PASSES}"))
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
            assign(frame, ast.Name(name or "_"), subject)
            return known(True)
        case ast.MatchOr(patterns):
            result = known(False)
            for one in patterns:
                result = operators.binary(frame, ast.BitOr, result, _fits(frame, one, subject))
            return result
    raise CannotCompileError("only values, `|` and `_` are compiled as patterns")
