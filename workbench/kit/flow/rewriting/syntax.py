"""Small helpers for reading and writing syntax trees."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

FLOW = "<flow>"
"""The name by which lowered rules reach `running`. No designer's name can be spelt so."""
VISIT = "_visit_"
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class CannotPauseError(Exception):
    def __init__(self, node: ast.AST, message: str) -> None:
        super().__init__(message)
        self.line: int = getattr(node, "lineno", 0)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """A node and all within it, but not the insides of functions and classes."""
    yield node
    if not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from own_nodes(child)


def waits(*nodes: ast.AST | None) -> bool:
    return any(isinstance(x, ast.Await) for node in nodes if node for x in own_nodes(node))


def reads(node: ast.AST) -> set[str]:
    """The variables of the function that a node may read."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Store) else {node.id}
    found = {name for child in ast.iter_child_nodes(node) for name in reads(child)}
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        found.add(node.target.id)
    if isinstance(node, COMPREHENSIONS):
        found -= {name for clause in node.generators for name in sets(clause.target)}
        found |= reads(node.generators[0].iter)
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        inside = [x for part in ast.iter_child_nodes(node) for x in own_nodes(part)]
        shared = {name for x in inside if isinstance(x, ast.Nonlocal) for name in x.names}
        own = {x.arg for x in inside if isinstance(x, ast.arg)} | {
            name for part in ast.iter_child_nodes(node) for name in sets(part)
        }
        found = found - own | shared | reads(node.args)
    return found


def sets(node: ast.AST) -> set[str]:
    """The variables of the function that a node may set."""
    match node:
        case ast.Name(name, ast.Store() | ast.Del()):
            return {name}
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return {name} | {
                y for x in ast.walk(node) if isinstance(x, ast.Nonlocal) for y in x.names
            }
        case ast.Lambda():
            return set()
        case ast.comprehension(_, items, tests):
            return {name for part in (items, *tests) for name in sets(part)}
        case ast.alias(name, other):
            return {other or name.partition(".")[0]}
    bound = getattr(node, "rest" if isinstance(node, ast.MatchMapping) else "name", None)
    found = {name for child in ast.iter_child_nodes(node) for name in sets(child)}
    return found | {bound} if isinstance(bound, str) else found


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def assign(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def flow(function: str, *arguments: Any) -> ast.Call:
    """A call of a function of `running`. Whatever is no node is a constant."""
    nodes = [x if isinstance(x, ast.expr) else ast.Constant(x) for x in arguments]
    return ast.Call(ast.Attribute(load(FLOW), function, ast.Load()), nodes, [])


def later(value: ast.expr) -> ast.Lambda:
    """`lambda: value`."""
    return ast.copy_location(
        ast.Lambda(ast.arguments([], [], None, [], [], None, []), value), value
    )


def located(nodes: list[ast.stmt], at: ast.AST) -> list[ast.stmt]:
    """New statements, with the line of the one that they stand for wherever they have none."""
    for node in (x for top in nodes for x in ast.walk(top)):
        if "lineno" in node._attributes and not hasattr(node, "lineno"):
            node.lineno = node.end_lineno = at.lineno  # type: ignore[attr-defined]
            node.col_offset = node.end_col_offset = 0  # type: ignore[attr-defined]
    return nodes


def renamed(node: Any, names: dict[str, str]) -> Any:
    made = copy.deepcopy(node)
    for inner in ast.walk(made):
        if isinstance(inner, ast.Name) and inner.id in names:
            inner.id = names[inner.id]
        elif isinstance(inner, ast.arg) and inner.arg in names:
            inner.arg = names[inner.arg]
    return made
