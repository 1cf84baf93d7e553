"""The syntax tree of a function, from the very text that it was made from."""

import ast
import collections
import functools
import io
import linecache
import os
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from .parsing import syntax_tree

KEPT_SOURCE = "__source__"
"""The global under which a module that was loaded by its path keeps its text."""
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class NoSourceError(Exception):
    pass


def definition_of(function: FunctionType) -> Definition:
    """The source of the code that is running, which an edited file no longer holds."""
    code = function.__code__
    # A module that was loaded by its path keeps the text that it was made from.
    names = function.__globals__
    kept = names.get(KEPT_SOURCE) if names.get("__file__") == code.co_filename else None
    for _ in range(2):
        text = kept or "".join(linecache.getlines(code.co_filename, names))
        if not text:
            raise NoSourceError(
                f"the source of {function.__qualname__} cannot be found. Put it in a file"
            )
        nodes, codes = _parsed(text)
        node: Definition | None = _definition_of(code, nodes)
        # A notebook's cell cannot be edited behind our back, and is compiled in its own way.
        on_disk = os.path.isfile(code.co_filename)  # noqa: PTH113
        if node and (not on_disk or _essence(code) in codes.get(_place(code), ())):
            return node
        linecache.cache.pop(code.co_filename, None)
    raise NoSourceError(
        f"{code.co_filename} has changed since {function.__qualname__} was loaded from it. "
        "Load it again"
    )


_ByPlace = dict[tuple[str, int], list[Any]]
"""By a function's name and first line."""


@functools.lru_cache(256)
def _parsed(text: str) -> tuple[_ByPlace, _ByPlace]:
    try:
        tree = syntax_tree(text)
        module = compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError:
        return {}, {}
    codes: _ByPlace = {}
    for code in codes_in(module):
        codes.setdefault(_place(code), []).append(_essence(code))
    return _definitions(tree, text), codes


def _place(code: CodeType) -> tuple[str, int]:
    return code.co_name, code.co_firstlineno


def _reaches(node: ast.expr, lines: list[int]) -> bool:
    return any(node.lineno <= line <= (node.end_lineno or line) for line in lines)


def _definitions(tree: ast.AST, text: str) -> _ByPlace:
    """Expressions are most of a tree, and only those on a line with a lambda are looked into."""
    nodes: _ByPlace = {}
    lines = [number for number, line in enumerate(io.StringIO(text, None), 1) if "lambda" in line]
    waiting = collections.deque([tree])
    while waiting:
        node: Any = waiting.popleft()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            nodes[node.name, min([node.lineno, *(x.lineno for x in node.decorator_list)])] = [node]
        elif isinstance(node, ast.Lambda):
            nodes.setdefault(("<lambda>", node.lineno), []).append(node)
        if not isinstance(node, ast.expr) or _reaches(node, lines):
            waiting.extend(ast.iter_child_nodes(node))
    return nodes


def _definition_of(code: CodeType, nodes: _ByPlace) -> Any:
    """Of the lambdas on one line, it is the innermost whose body holds the code's instructions."""
    found = nodes.get(_place(code), [])
    if len(found) < 2:
        return next(iter(found), None)
    spans: list[Any] = [x for x in code.co_positions() if None not in x and x[2:] != (0, 0)]

    def held(node: Any) -> int:
        start = node.body.lineno, node.body.col_offset
        end = node.body.end_lineno, node.body.end_col_offset
        return sum(start <= (x[0], x[2]) and (x[1], x[3]) <= end for x in spans)

    if not held(best := max(reversed(found), key=held)):
        raise NoSourceError("two lambdas share one line. Give each a line of its own")
    return best


def codes_in(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from codes_in(inner)


def _essence(code: CodeType) -> tuple[Any, ...]:
    constants = [_essence(x) if isinstance(x, CodeType) else (type(x), x) for x in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, constants
