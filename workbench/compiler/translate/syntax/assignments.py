"""`=`, `+=` and `del`, with each part of a target worked out once and in Python's order."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from workbench.compiler.values.kinds import CannotCompileError
from workbench.compiler.values.operands import Value, unpacked

from .. import loops
from ..objects import attributes, operators, subscripts
from . import expressions, variables

if TYPE_CHECKING:
    from ..frame import Frame


def assign(frame: Frame, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name(name):
            variables.write(frame, name, value)
        case ast.Starred(inner):
            assign(frame, inner, value)
        case ast.Tuple(parts) | ast.List(parts):
            star = next((at for at, x in enumerate(parts) if isinstance(x, ast.Starred)), None)
            for part, member in zip(parts, unpacked(loops.unpack(frame, value, len(parts), star))):
                assign(frame, part, member)
        case ast.Attribute(holder, name):
            attributes.assign(frame, expressions.evaluate(frame, holder), name, value)
        case ast.Subscript():
            subscripts.assign(frame, *_parts(frame, target), value)


def augment(frame: Frame, node: ast.AugAssign) -> None:
    def changed(old: Value) -> Value:
        return operators.in_place(
            frame, type(node.op), old, expressions.evaluate(frame, node.value)
        )

    match target := node.target:
        case ast.Name(name):
            variables.write(frame, name, changed(variables.read(frame, name)))
        case ast.Attribute(_, name):
            holder = expressions.evaluate(frame, target.value)
            new = changed(old := attributes.attribute(frame, holder, name))
            attributes.assign(frame, holder, name, new, new is old)
        case ast.Subscript():
            holder, index = _parts(frame, target)
            new = changed(old := subscripts.get(frame, holder, index))
            subscripts.assign(frame, holder, index, new, new is old)


def delete(frame: Frame, target: ast.expr) -> None:
    if isinstance(target, ast.Tuple | ast.List):
        for part in target.elts:
            delete(frame, part)
    elif isinstance(target, ast.Subscript):
        subscripts.delete(frame, *_parts(frame, target))
    else:
        raise CannotCompileError("`del` is compiled only on an item or a slice. Set this to None")


def _parts(frame: Frame, target: ast.Subscript) -> tuple[Value, Value]:
    return expressions.evaluate(frame, target.value), expressions.evaluate(frame, target.slice)
