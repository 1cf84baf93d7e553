"""Expressions, as values and as conditions."""

from __future__ import annotations

import ast
import functools
from typing import TYPE_CHECKING

from workbench.kit.bots import MAX_CHOICES

from ..values.inference import join, settled
from ..values.kinds import CannotCompileError, Inline, Kind, title
from ..values.operands import UNKNOWN, Value, known, packed, unpacked
from ..values.scalars import BOOL, FLOAT, INT, MIXED, WORD, Scalar
from ..values.shapes import Vector
from . import access, attributes, calls, conversions, loops, operators, statements
from .builtin import library
from .emitter import Label, Unreachable
from .frame import StartAgain

if TYPE_CHECKING:
    from .frame import Frame

LONGEST_LIST = MAX_CHOICES
_NAMES = {
    ast.JoinedStr: "building a text outside say, award or refuse", ast.Slice: "a slice",
    ast.Dict: "making a dict", ast.DictComp: "making a dict", ast.SetComp: "making a set",
}  # fmt: skip


def evaluate(frame: Frame, node: ast.expr) -> Value:
    return finished(frame, raw(frame, node))


def finished(frame: Frame, value: Value) -> Value:
    """A raw value for any use. Only a test takes a `Maybe`, and a loop an overdue generator."""
    return conversions.surely(frame, unspent(value))


def unspent(value: Value) -> Value:
    if overdue := loops.take_overdue(value):
        raise overdue
    return value


def raw(frame: Frame, node: ast.expr) -> Value:
    match node:
        case ast.Constant(constant):
            return known(constant)
        case ast.Name(name):
            return _name(frame, name)
        case ast.Attribute(holder, name):
            return attributes.attribute(frame, evaluate(frame, holder), name)
        case ast.Subscript(holder, index):
            return access.subscript(frame, evaluate(frame, holder), evaluate(frame, index))
        case ast.Call():
            return calls.call_expression(frame, node)
        case ast.BinOp(ast.List() as items, ast.Mult(), times):
            return repeated(frame, _tuple(frame, items.elts), evaluate(frame, times))
        case ast.BinOp(left, op, right):
            return operators.binary(frame, type(op), evaluate(frame, left), evaluate(frame, right))
        case ast.UnaryOp(ast.Not(), operand):
            return operators.negated(frame, condition(frame, operand))
        case ast.UnaryOp(op, operand):
            return operators.unary(frame, type(op), evaluate(frame, operand))
        case ast.Compare(left, [ast.In() | ast.NotIn() as op], [ast.Set(items)]):
            return operators.compare(frame, type(op), evaluate(frame, left), _tuple(frame, items))
        case ast.Compare(left, [ast.In() | ast.NotIn() as op], [right]):
            return operators.compare(frame, type(op), evaluate(frame, left), items_of(frame, right))
        case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
            value = unspent(raw(frame, left))
            if not conversions.is_maybe(value):
                return operators.compare(frame, type(op), value, known(None))
            return operators.compare(frame, type(op), unpacked(value)[0], known(False))
        case ast.Compare(left, [op], [right]):
            return operators.compare(frame, type(op), evaluate(frame, left), evaluate(frame, right))
        case ast.Compare():
            return condition(frame, node)
        case ast.BoolOp():
            return _first_deciding(frame, node)
        case ast.IfExp():
            return _either(frame, node)
        case ast.NamedExpr(target, expression):
            statements.assign(frame, target, value := evaluate(frame, expression))
            return value
        case ast.Tuple(items):
            return _tuple(frame, items)
        case ast.List() | ast.ListComp():
            return new_list(frame, node)
        case ast.GeneratorExp():
            return loops.comprehension(frame, node)
        case ast.Lambda():
            return known(calls.Lambda(node, frame.scope))
    raise CannotCompileError(f"{_NAMES.get(type(node), f'`{ast.unparse(node)}`')} is not compiled")


def items_of(frame: Frame, node: ast.expr) -> Value:
    """What a loop goes through. A list that is written out there need not be made."""
    if isinstance(node, ast.List):
        return _tuple(frame, node.elts)
    return conversions.surely(frame, raw(frame, node))


def _name(frame: Frame, name: str) -> Value:
    scope = frame.scope
    while name not in scope.names and scope.outer:
        scope = scope.outer
    if name in scope.code:
        return scope.code[name]
    if name in scope.names:
        return frame.load((scope.key, name))
    value = frame.program.lookups.outer_name(scope.source.function, name)
    if value is UNKNOWN:
        raise CannotCompileError(f"the name {name} is not defined")
    return known(value)


def spread(frame: Frame, nodes: list[ast.expr]) -> list[Value]:
    """The values of some expressions, with each `*tuple` spread out."""
    values = []
    for node in nodes:
        if not isinstance(node, ast.Starred):
            values.append(evaluate(frame, node))
            continue
        size = access.length(frame, items := evaluate(frame, node.value)).constant
        if size is UNKNOWN:
            raise CannotCompileError("`*` is compiled only on a tuple of fixed length")
        values += loops.unpack(frame, items, size)
    return values


def _tuple(frame: Frame, nodes: list[ast.expr]) -> Value:
    values = spread(frame, nodes)
    constants = tuple(value.constant for value in values)
    if any(isinstance(constant, Inline) for constant in constants):
        raise CannotCompileError("a generator, lambda or method cannot be put in a tuple")
    return packed(values) if any(x is UNKNOWN for x in constants) else known(constants)


def _item_kind(values: list[Value], start: Kind | None = None) -> Scalar:
    kinds = [settled(value.kind) for value in values] + ([start] if start else [])
    kind = functools.reduce(join, kinds or [INT])
    if not isinstance(kind, Scalar):
        raise CannotCompileError(f"a list made here can hold numbers, but not {title(kind)}")
    return kind.plain if kind.plain in (INT, WORD) else kind


def _new_list(frame: Frame, item: Scalar, capacity: int) -> Value:
    frame.has_float_lists |= item == FLOAT
    held = MIXED if item == FLOAT and frame.inference.mixed_lists else item
    return access.allocate(frame, Vector(held, capacity, list))


def new_list(frame: Frame, node: ast.expr, floats: bool = False) -> Value:
    if isinstance(node, ast.List):
        items = _tuple(frame, node.elts)
        return repeated(frame, items, known(1), FLOAT if floats else None)
    assert isinstance(node, ast.ListComp)
    key, held = (frame.scope.key, id(node)), frame.inference.items
    kind = held.get(key, INT)
    made = _new_list(frame, kind, LONGEST_LIST)

    def add(item: Value) -> None:
        held[key] = _item_kind([item], held.get(key))
        if held[key] != kind:
            raise StartAgain
        calls.library_call(frame, library.List.append, made, item)

    loops.each(frame, loops.comprehension(frame, node), add)
    return made


def repeated(frame: Frame, items: Value, times: Value, kind: Scalar | None = None) -> Value:
    """`[*items] * times`. It has room to grow if it is empty or its function appends at all."""
    members = conversions.members(frame, items) or []
    count = conversions.convert(frame, times, INT)
    size = 0 if times.constant is UNKNOWN else len(members) * max(0, times.constant)
    capacity = max(size, LONGEST_LIST if frame.scope.source.grows_lists or not size else 0)
    if capacity > LONGEST_LIST:
        raise CannotCompileError(f"a list made here can hold at most {LONGEST_LIST} items")
    made = _new_list(frame, _item_kind(members, kind), capacity)
    calls.library_call(frame, library.repeat_into, made, items, count)
    return made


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
                    holds = operators.compare(
                        frame, type(test), left, left := evaluate(frame, other)
                    )
                    with emit.until():
                        emit.branch(conversions.truth(frame, holds), on := emit.label(), no)
                    emit.reach(on)
                emit.jump(yes)
            case _:
                emit.branch(conversions.truth(frame, unspent(raw(frame, node))), yes, no)
        raise Unreachable


def condition(frame: Frame, node: ast.expr) -> Value:
    """The truth of an expression, whatever the kinds of its parts."""
    if not isinstance(node, ast.BoolOp) and len(getattr(node, "ops", ())) < 2:
        return operators.as_bool(frame, unspent(raw(frame, node)))
    result = _either(frame, ast.IfExp(node, ast.Constant(True), ast.Constant(False)), "truth")
    assert settled(result.kind) == BOOL
    return result


def _either(frame: Frame, node: ast.IfExp, purpose: str = "value") -> Value:
    emit = frame.emit
    yes, no, done = emit.label(), emit.label(), emit.label()
    branch(frame, node.test, yes, no)
    if yes.assigned is None or no.assigned is None:
        emit.reach(no if yes.assigned is None else yes)
        return evaluate(frame, node.orelse if yes.assigned is None else node.body)
    key = frame.scope.key, id(node.test), purpose
    frame.forget({key})
    for label, arm in ((yes, node.body), (no, node.orelse)):
        with emit.until(done):
            emit.reach(label)
            frame.store(key, evaluate(frame, arm))
    emit.reach(done)
    return frame.load(key)


def _first_deciding(frame: Frame, node: ast.BoolOp) -> Value:
    """`a and b` or `a or b` as a value, which is the operand that decides it."""
    emit, key, done = frame.emit, (frame.scope.key, id(node)), frame.emit.label()
    with emit.until(done):
        for operand in node.values[:-1]:
            value, decided, on = evaluate(frame, operand), emit.label(), emit.label()
            with emit.until():
                ways = (on, decided) if isinstance(node.op, ast.And) else (decided, on)
                emit.branch(conversions.truth(frame, value), *ways)
            with emit.until(done):
                emit.reach(decided)
                frame.store(key, value)
            emit.reach(on)
        frame.store(key, evaluate(frame, node.values[-1]))
    emit.reach(done)
    return frame.load(key)
