"""The syntax tree of a function, from the very text that it was made from."""

import ast
import functools
import linecache
import os
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

KEPT_SOURCE = "__source__"
"""The global under which a module that was loaded by its path keeps its text."""
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class NoSourceError(Exception):
    pass


def definitions_of(function: FunctionType) -> list[Definition]:
    """All of its name that begin on its line. Only for a lambda can that be several."""
    code, names = function.__code__, function.__globals__
    kept = names.get(KEPT_SOURCE) if names.get("__file__") == code.co_filename else None
    for _ in range(2):
        text = kept or "".join(linecache.getlines(code.co_filename, names))
        if not text:
            raise NoSourceError(f"the source of {function.__qualname__} cannot be found")
        nodes, codes = _parsed(text)
        place = code.co_name, code.co_firstlineno
        # A notebook's cell cannot be edited behind our back, and is compiled in its own way.
        on_disk = os.path.isfile(code.co_filename)  # noqa: PTH113
        if place in nodes and (not on_disk or _essence(code) in codes.get(place, ())):
            return nodes[place]
        linecache.cache.pop(code.co_filename, None)
    raise NoSourceError(
        f"{code.co_filename} has changed since {function.__qualname__} was loaded from it"
    )


@functools.lru_cache(256)
def _parsed(text: str) -> tuple[dict[Any, list[Definition]], dict[Any, list[Any]]]:
    try:
        tree = ast.parse(text)
        module = compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError:
        return {}, {}
    nodes: dict[Any, list[Definition]] = {}
    codes: dict[Any, list[Any]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            nodes[node.name, min([node.lineno, *(x.lineno for x in node.decorator_list)])] = [node]
        elif isinstance(node, ast.Lambda):
            nodes.setdefault(("<lambda>", node.lineno), []).append(node)
    for code in _codes(module):
        codes.setdefault((code.co_name, code.co_firstlineno), []).append(_essence(code))
    return nodes, codes


def _codes(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _codes(inner)


def _essence(code: CodeType) -> tuple[Any, ...]:
    constants = [_essence(x) if isinstance(x, CodeType) else (type(x), x) for x in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, constants
