"""Finds the variables that are only read off the table, which a position need not give."""

import ast
import collections

from .syntax import own_nodes, reads, sets

_ONLY_READ = {
    "abs", "all", "any", "enumerate", "len", "list", "max", "min", "range", "reversed", "set",
    "sorted", "sum", "tuple", "zip", "listed", "plural", "leaders", "ranking", "count", "find",
    "starting_with", "within", "row", "column", "at",
}  # fmt: skip
_CHANGING = {
    "add",
    "append",
    "discard",
    "extend",
    "insert",
    "pop",
    "remove",
    "setdefault",
    "update",
}


def readings_of(body: list[ast.stmt], among: set[str]) -> dict[str, set[str]]:
    """Each variable that one line sets without changing anything, and the names that it reads."""
    nodes = [x for top in body for x in own_nodes(top) if isinstance(x, ast.stmt)]
    simple = [node for node in nodes if not hasattr(node, "body")]
    times = collections.Counter(name for node in simple for name in sets(node))
    # A list that is filled later holds more than its first line can tell.
    times.update(name for top in body for node in ast.walk(top) for name in _changed_by(node))
    found = {}
    for node in simple:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if value and name in among and times[name] == 1 and _only_reads(value):
                    found[name] = reads(value)
    return found


def _changed_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Subscript(ast.Name(name), _, ast.Store() | ast.Del()):
            return [name]
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _CHANGING:
            return [name]
    return []


def _only_reads(value: ast.expr) -> bool:
    called = [node.func for node in ast.walk(value) if isinstance(node, ast.Call)]
    is_answer = any(name.startswith("(") for name in reads(value))
    return not is_answer and all(
        getattr(x, "id", getattr(x, "attr", "")) in _ONLY_READ for x in called
    )
