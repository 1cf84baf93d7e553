"""Tuples, lists, sets and dicts that are written out or comprehended."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from workbench.compiler.values.kinds import holds_generator
from workbench.compiler.values.operands import UNKNOWN, Value, known, packed

from .. import calls, loops
from ..library import dicts, sequences, sets
from ..objects import generators, lists, subscripts
from . import expressions, unordered

if TYPE_CHECKING:
    from ..frame import Frame

Display = ast.Tuple | ast.List | ast.Set | ast.Dict | ast.ListComp | ast.SetComp | ast.DictComp
_LITERAL = (ast.Constant, ast.Tuple, ast.UnaryOp, ast.BinOp, ast.operator, ast.unaryop, ast.Load)


def evaluate(frame: Frame, node: Display) -> Value:
    match node:
        case ast.Tuple(items) | ast.List(items):
            return sequence(frame, items, tuple if isinstance(node, ast.Tuple) else list)
        case ast.Set(items):
            return _set(frame, items)
        case ast.Dict():
            return _dict(frame, node)
        case ast.SetComp():
            return unordered.call(frame, set, node, [], [], lazily=True)
        case ast.DictComp():
            return calls.library_call(frame, dicts.dict_, generators.comprehension(frame, node))
    sifted = generators.comprehension(frame, node, sifts=True)
    return lists.gathered(frame, id(node), generators.spend(frame, sifted))


def sequence(frame: Frame, nodes: list[ast.expr], cls: type) -> Value:
    """A list or a tuple. It is of fixed length until a `*` spreads out what is not."""
    values: list[Value] = []
    made = None
    for node in nodes:
        starred = isinstance(node, ast.Starred)
        value = expressions.evaluate(frame, node.value if isinstance(node, ast.Starred) else node)
        items = loops.fixed_items(frame, value) if starred else [value]
        if made is None and items is not None and not (starred and frame.program.recursing):
            values += items
            continue
        made = made or lists.new(frame, values, id(nodes))
        function = sequences.List.extend if starred else sequences.List.append
        calls.library_call(frame, function, made, value)
    if made or cls is list:
        return lists.as_class(made or lists.new(frame, values, id(nodes)), cls)
    if any(x.constant is UNKNOWN or holds_generator(x.kind) for x in values):
        return packed(values)
    return frame.program.worked_out(_tuple_of, *(value.constant for value in values))


def _tuple_of(*items: object) -> tuple[object, ...]:
    return items


def _set(frame: Frame, nodes: list[ast.expr]) -> Value:
    # Python makes three or more literals a constant set first, and copies that.
    literal = all(isinstance(x, _LITERAL) for node in nodes for x in ast.walk(node))
    if len(nodes) > 2 and literal:
        constant = frame.program.worked_out(frozenset, sequence(frame, nodes, tuple).constant)
        return calls.library_call(frame, sets.set_, constant)
    made = calls.library_call(frame, sets.set_)
    for node in nodes:
        method = sets.Set.update if isinstance(node, ast.Starred) else sets.Set.add
        value = expressions.evaluate(frame, node.value if isinstance(node, ast.Starred) else node)
        calls.library_call(frame, method, made, value)
    return made


def _dict(frame: Frame, node: ast.Dict) -> Value:
    made = calls.library_call(frame, dicts.dict_)
    for key, value in zip(node.keys, node.values):
        if key is None:
            calls.library_call(frame, dicts.spread, made, expressions.evaluate(frame, value))
        else:
            index = expressions.evaluate(frame, key)
            subscripts.assign(frame, made, index, expressions.evaluate(frame, value))
    return made


def with_keywords(frame: Frame, named: dict[str, Value]) -> Value:
    """The dict that keywords stand for, as in `Counter(gold=2)`."""
    made = calls.library_call(frame, dicts.dict_)
    for name, value in named.items():
        subscripts.assign(frame, made, known(name), value)
    return made
