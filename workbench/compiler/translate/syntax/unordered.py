"""The built-ins that may go through a set whose order is not known, as it makes no difference."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, Any

from workbench.compiler.values import classes
from workbench.compiler.values.inference import within
from workbench.compiler.values.kinds import CannotCompileError, alternatives
from workbench.compiler.values.operands import Value, unpacked
from workbench.compiler.values.scalars import BOOL, INT, Scalar

from .. import calls, conversions, loops
from ..library import set_tables, sets
from ..objects import generators, lists, special, unions
from . import arguments, expressions

if TYPE_CHECKING:
    from ..frame import Frame

_RANKING = (sorted, min, max)
_OF_SETS = (set, frozenset, len)
"""They take a set as it is, and need help only with a comprehension over one."""


def ignores_order(target: Any, node: ast.Call) -> bool:
    """A `key` may tie, and then the order decides."""
    if not any(target is x for x in (*_RANKING, *_OF_SETS, sum, any, all)):
        return False
    keyed = any(keyword.arg in ("key", None) for keyword in node.keywords)
    alone = len(node.args) == 1 or (target is sum and len(node.args) == 2)
    return alone and not keyed and not any(isinstance(x, ast.Starred) for x in node.args)


def call(
    frame: Frame,
    target: Any,
    first: ast.expr,
    others: list[ast.expr],
    named: list[ast.keyword],
    lazily: bool = False,
) -> Value:
    """`lazily` takes a set comprehension for a generator."""
    loosened: list[Value] = []

    def loosen(items: Value, code: ast.expr | None) -> Value:
        if not _is_unordered(frame, items) or (code and not _changes_nothing(frame, code)):
            return items
        loosened.append(items)
        return calls.library_call(frame, sets.in_any_order, items, special.length(frame, items))

    def source(items: Value, code: ast.expr | None) -> Value:
        return unions.each_member(frame, items, lambda member: loosen(member, code))

    if isinstance(first, ast.GeneratorExp | ast.ListComp) or (
        lazily and isinstance(first, ast.SetComp)
    ):
        items = generators.comprehension(frame, first, lambda items: source(items, first))
        items = loops.listed(frame, items) if isinstance(first, ast.ListComp) else items
    elif target in _OF_SETS:
        items = expressions.evaluate(frame, first)
    else:
        items = source(expressions.items_of(frame, first), None)
    given = [items, *(expressions.evaluate(frame, node) for node in others)]
    result = calls.call(frame, target, given, arguments.keywords(frame, named))
    if loosened:
        _answer_for(frame, target, result)
    return result


def _is_unordered(frame: Frame, items: Value) -> bool:
    if not issubclass(conversions.class_of(items), sets.FrozenSet):
        return False
    return lists.item_kind(frame, unpacked(items)[-1]) is not None


def _changes_nothing(frame: Frame, code: ast.expr) -> bool:
    try:
        frame.program.narration.require_talk(frame, [code])
    except CannotCompileError:
        return False
    return True


def _answer_for(frame: Frame, target: Any, result: Value) -> None:
    """Make sure that the order has left no mark on a result."""
    if target in (set, frozenset):
        calls.library_call(frame, set_tables.doubt_order, result)
    elif target is sum and not all(
        isinstance(x, Scalar) and x.plain in (BOOL, INT) for x in alternatives(result.kind)
    ):
        raise CannotCompileError(
            "this sum depends on the order of a set, which is not known. Sum `sorted(...)` of it"
        )
    elif target in _RANKING:
        kind = lists.item_kind(frame, result) if lists.is_list(result) else result.kind
        found = {getattr(part, "cls", object) for part in (within(kind) if kind else ())}
        if any(name in ("__lt__", "__gt__") for x in found for name, _ in classes.own_methods(x)):
            raise CannotCompileError(
                "items that tie would keep the order of a set, which is not known. Keep a list"
            )
