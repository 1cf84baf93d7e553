"""Expressions, as values and as conditions."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from workbench import kit
from workbench.compiler.values.kinds import CannotCompileError
from workbench.compiler.values.operands import UNKNOWN, Value, known
from workbench.compiler.values.scalars import TEXT

from .. import conversions
from ..emitter import Label, Unreachable
from ..objects import (
    attributes,
    closures,
    comparisons,
    generators,
    operators,
    subscripts,
    unions,
)
from . import arguments, assignments, displays, variables

if TYPE_CHECKING:
    from ..frame import Frame


def evaluate(frame: Frame, node: ast.expr) -> Value:
    match node:
        case ast.Constant(constant):
            return known(constant)
        case ast.Name(name):
            return variables.read(frame, name)
        case ast.Attribute(holder, name):
            return attributes.attribute(frame, evaluate(frame, holder), name)
        case ast.Subscript(holder, index):
            return subscripts.get(frame, evaluate(frame, holder), evaluate(frame, index))
        case ast.Slice(start, stop, step):
            ends = [evaluate(frame, x) if x else known(None) for x in (start, stop, step)]
            return subscripts.new_slice(ends)
        case ast.Call() if _words_something(frame, node):
            return _left_out(frame, node)
        case ast.Call():
            return arguments.call(frame, node)
        case ast.BinOp(left, op, right):
            return operators.binary(frame, type(op), evaluate(frame, left), evaluate(frame, right))
        case ast.UnaryOp(ast.Not(), operand):
            return conversions.negated(frame, condition(frame, operand))
        case ast.UnaryOp(op, operand):
            return operators.unary(frame, type(op), evaluate(frame, operand))
        case ast.Compare(left, [ast.In() | ast.NotIn() as op], [right]):
            value = evaluate(frame, left)
            simple = conversions.scalar_kind(value)
            items = ast.Tuple(right.elts) if isinstance(right, ast.Set) and simple else right
            return comparisons.compare(frame, type(op), value, items_of(frame, items))
        case ast.Compare(left, [op], [right]):
            sides = evaluate(frame, left), evaluate(frame, right)
            return comparisons.compare(frame, type(op), *sides)
        case ast.Compare():
            return condition(frame, node)
        case ast.BoolOp():
            return _first_deciding(frame, node)
        case ast.IfExp():
            return _either(frame, node)
        case ast.NamedExpr(target, expression):
            assignments.assign(frame, target, value := evaluate(frame, expression))
            return value
        case ast.GeneratorExp():
            return generators.comprehension(frame, node)
        case ast.Lambda():
            return closures.new(frame, node)
        case ast.JoinedStr():
            return _text(frame, node)
    if isinstance(node, displays.Display):
        return displays.evaluate(frame, node)
    raise CannotCompileError(
        f"`{ast.unparse(node)}` is not compiled as a value. Write it as a statement of its own"
    )


def items_of(frame: Frame, node: ast.expr) -> Value:
    """What a loop goes through. A list that is written out there need not be made."""
    return (
        displays.sequence(frame, node.elts, tuple)
        if isinstance(node, ast.List)
        else evaluate(frame, node)
    )


def _text(frame: Frame, node: ast.JoinedStr) -> Value:
    """An f-string of constants may name a field. Any other is left out, as narration is."""
    parts = [_constant_in(frame, part) for part in node.values]
    if all(type(part) in (str, int) for part in parts):
        return known("".join(map(str, parts)))
    return _left_out(frame, node)


def _words_something(frame: Frame, node: ast.Call) -> bool:
    """Whether a call makes a text from what is known only in play."""
    source = frame.scope.source
    match node.func:
        case ast.Attribute(ast.Constant(str()), "join" | "format"):
            names = (x.id for x in ast.walk(node) if isinstance(x, ast.Name))
            return any(name in source.bindings or name in source.captured for name in names)
    called = frame.program.narration.resolved(source, node.func, source.bindings)
    return called is kit.listed or called is kit.plural


def _left_out(frame: Frame, node: ast.expr) -> Value:
    frame.program.narration.require_talk(frame, [node])
    return Value(TEXT, ("0",))


def _constant_in(frame: Frame, part: ast.expr) -> object:
    match part:
        case ast.Constant(constant):
            return constant
        case ast.FormattedValue(inner, -1, None) if (
            isinstance(inner, ast.Name) or frame.scope.source.names_attributes
        ):
            return evaluate(frame, inner).constant
    return UNKNOWN


def branch(frame: Frame, node: ast.expr, yes: Label, no: Label) -> None:
    """Jump to one of two labels. A label that a known condition rules out stays unreached."""
    emit = frame.emit
    with emit.until():
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                branch(frame, operand, no, yes)
            case ast.BoolOp(op, operands):
                for operand in operands[:-1]:
                    on = emit.label()
                    branch(frame, operand, *((on, no) if isinstance(op, ast.And) else (yes, on)))
                    emit.reach(on)
                branch(frame, operands[-1], yes, no)
            case ast.Compare(first, ops, others) if len(ops) > 1:
                left = evaluate(frame, first)
                for test, other in zip(ops, others):
                    holds = comparisons.compare(
                        frame, type(test), left, left := evaluate(frame, other)
                    )
                    emit.go_on_if(conversions.truth(frame, holds), no)
                emit.jump(yes)
            case _:
                subject, node = _tested(frame, node)
                variables.each_kind(
                    frame,
                    subject,
                    lambda: emit.branch(conversions.truth(frame, evaluate(frame, node)), yes, no),
                )
        raise Unreachable


def _tested(frame: Frame, node: ast.expr) -> tuple[ast.expr, ast.expr]:
    """The variable whose kind a test may tell, and the test that remains once it is set."""
    match node:
        case ast.NamedExpr(target):
            evaluate(frame, node)
            return target, target
        case ast.Compare(ast.NamedExpr(target) as setting, [ast.Is() | ast.IsNot()]):
            evaluate(frame, setting)
            return target, ast.Compare(target, node.ops, node.comparators)
        case ast.Compare(subject, [ast.Is() | ast.IsNot()]):
            return subject, node
        case ast.Call(ast.Name("isinstance" | "callable"), [subject, *_]):
            return subject, node
    return node, node


def condition(frame: Frame, node: ast.expr) -> Value:
    """The truth of an expression, whatever the kinds of its parts."""
    if not isinstance(node, ast.BoolOp) and len(getattr(node, "ops", ())) < 2:
        return conversions.as_bool(frame, evaluate(frame, node))
    return _either(frame, ast.IfExp(node, ast.Constant(True), ast.Constant(False)))


def _either(frame: Frame, node: ast.IfExp) -> Value:
    emit, result = frame.emit, unions.Meeting(frame)
    yes, no = emit.label(), emit.label()
    branch(frame, node.test, yes, no)
    for label, arm in ((yes, node.body), (no, node.orelse)):
        with emit.until():
            emit.reach(label)
            result.arrive(evaluate(frame, arm))
    return result.value()


def _first_deciding(frame: Frame, node: ast.BoolOp) -> Value:
    """`a and b` or `a or b` as a value, which is the operand that decides it."""
    emit, result = frame.emit, unions.Meeting(frame)

    def decide(value: Value, on: Label) -> None:
        test = conversions.negated(frame, value) if isinstance(node.op, ast.And) else value
        emit.go_on_if(conversions.truth(frame, test), on)
        result.arrive(value)

    def try_operand(operand: ast.expr, on: Label) -> None:
        subject, test = _tested(frame, operand)
        variables.each_kind(
            frame,
            subject,
            lambda: unions.each_member(frame, evaluate(frame, test), lambda x: decide(x, on)),
        )

    with emit.until():
        for operand in node.values[:-1]:
            on = emit.label()
            with emit.until():
                try_operand(operand, on)
            emit.reach(on)
        result.arrive(evaluate(frame, node.values[-1]))
    return result.value()
