"""A call as it is written: its arguments in order, with each `*` spread out."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from workbench.compiler.values.kinds import CannotCompileError
from workbench.compiler.values.operands import Value, packed
from workbench.compiler.values.shapes import OneOf

from .. import calls, loops
from ..builtin import kit
from ..library import basics, iterators
from ..objects import lists, special, unions
from . import expressions, unordered

if TYPE_CHECKING:
    from ..frame import Frame

_GO_THROUGH = (list, tuple, sorted, enumerate, min, max)
"""They do nothing with a lone argument but take its items."""
_OF_ANY_NUMBER: list[tuple[Any, Any]] = [
    (zip, iterators.transposed), (itertools.chain, iterators.flattened),
    (itertools.product, iterators.product_in_play), (max, basics.max_of_several),
    (min, basics.min_of_several),
]  # fmt: skip
"""What each does when its only argument is `*` and a list."""
_MOST_SPREAD = 8


def call(frame: Frame, node: ast.Call) -> Value:
    callee = expressions.evaluate(frame, node.func)
    target, alone = callee.constant, len(node.args) == 1
    if (unevaluated := kit.call_on_syntax(frame, target, node)) is not None:
        return unevaluated
    if unordered.ignores_order(target, node):
        return unordered.call(frame, target, node.args[0], node.args[1:], node.keywords)
    only_items = alone and any(target is x for x in _GO_THROUGH)
    evaluate = expressions.items_of if only_items else expressions.evaluate
    groups = [
        _spread(frame, x.value) if isinstance(x, ast.Starred) else packed([evaluate(frame, x)])
        for x in node.args
    ]
    named = keywords(frame, node.keywords)
    if alone and lists.is_list(groups[0]):
        for built_in, written in _OF_ANY_NUMBER:
            if target is built_in:
                return calls.call(frame, written, groups, named)
    return _each_way(frame, groups, [], lambda given: calls.call_value(frame, callee, given, named))


def keywords(frame: Frame, nodes: list[ast.keyword]) -> dict[str, Value]:
    if any(node.arg is None for node in nodes):
        raise CannotCompileError("`**` in a call is not compiled. Write each argument out")
    return {str(node.arg): expressions.evaluate(frame, node.value) for node in nodes}


def _spread(frame: Frame, node: ast.expr) -> Value:
    """What `*` gives, as it is now: a tuple, a list, or one of several."""

    def taken(items: Value) -> Value:
        fixed = loops.fixed_items(frame, items)
        return loops.listed(frame, items) if fixed is None else packed(fixed)

    return unions.each_member(frame, expressions.items_of(frame, node), taken)


def _each_way(
    frame: Frame, groups: list[Value], given: list[Value], work: Callable[[list[Value]], Value]
) -> Value:
    """Do `work` for each number of arguments that there may be."""
    if not groups:
        return work(given)
    first, *later = groups
    if isinstance(first.kind, OneOf) or lists.is_list(first):
        ways = _as_tuples(frame, first) if lists.is_list(first) else first
        return unions.each_member(frame, ways, lambda x: _each_way(frame, [x, *later], given, work))
    return _each_way(frame, later, given + (loops.fixed_items(frame, first) or []), work)


def _as_tuples(frame: Frame, items: Value) -> Value:
    emit, found, size = frame.emit, unions.Meeting(frame), special.length(frame, items)
    for count in range(_MOST_SPREAD + 1):
        other = emit.label()
        with emit.until():
            emit.go_on_if(emit.value(f"icmp eq i64 {size.slot}, {count}"), other)
            found.arrive(packed([lists.item(frame, items, str(at)) for at in range(count)]))
        emit.reach(other)
    with emit.until():
        emit.fail(f"`*` spreads more than {_MOST_SPREAD} items of a list into a call")
    return found.value()
