"""A function's syntax tree, and a record of every name that the compiler took to be constant."""

import ast
import builtins
import contextlib
import dataclasses
import functools
import inspect
import linecache
import os
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from .kinds import UNKNOWN, CannotCompileError


@dataclasses.dataclass(frozen=True)
class Source:
    function: FunctionType
    node: ast.FunctionDef | ast.Lambda

    @functools.cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function, follow_wrapped=False)

    @property
    def body(self) -> list[ast.stmt]:
        if isinstance(self.node, ast.FunctionDef):
            return self.node.body
        return [ast.copy_location(ast.Return(self.node.body), self.node)]

    @functools.cached_property
    def grows_lists(self) -> bool:
        attributes = (node.attr for node in ast.walk(self.node) if isinstance(node, ast.Attribute))
        return not {"append", "extend"}.isdisjoint(attributes)


def source_of(function: FunctionType) -> Source:
    """The source of the code that is running, which an edited file no longer holds."""
    code = function.__code__
    for _ in range(2):
        text = "".join(linecache.getlines(code.co_filename, function.__globals__))
        if not text:
            raise CannotCompileError(f"the source of {function.__qualname__} cannot be found")
        nodes, codes = _parsed(text)
        place = code.co_name, code.co_firstlineno
        # A notebook's cell cannot be edited behind our back, and is compiled in its own way.
        on_disk = os.path.isfile(code.co_filename)  # noqa: PTH113
        if len(nodes.get(place, ())) > 1:
            raise CannotCompileError("two lambdas share one line")
        if place in nodes and (not on_disk or codes.get(place) == _essence(code)):
            return Source(function, nodes[place][0])
        linecache.cache.pop(code.co_filename, None)
    raise CannotCompileError(
        f"{code.co_filename} has changed since {function.__qualname__} was loaded from it"
    )


@functools.lru_cache(256)
def _parsed(text: str) -> tuple[dict[tuple[str, int], list[Any]], dict[tuple[str, int], Any]]:
    try:
        tree = ast.parse(text)
        module = compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError:
        return {}, {}
    nodes: dict[tuple[str, int], list[Any]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            nodes[node.name, min([node.lineno, *(x.lineno for x in node.decorator_list)])] = [node]
        elif isinstance(node, ast.Lambda):
            nodes.setdefault(("<lambda>", node.lineno), []).append(node)
    return nodes, {(x.co_name, x.co_firstlineno): _essence(x) for x in _codes(module)}


def _codes(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _codes(inner)


def _essence(code: CodeType) -> tuple[Any, ...]:
    constants = [_essence(x) if isinstance(x, CodeType) else (type(x), x) for x in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, constants


class Lookups:
    """If any name has since been bound anew, or its list or dict changed, the program is stale."""

    def __init__(self) -> None:
        self._seen: dict[tuple[int, str], tuple[Callable[[], Any], Any]] = {}

    def unchanged(self) -> bool:
        try:
            return all(_equal(_snapshot(get()), seen) for get, seen in self._seen.values())
        except (AttributeError, ValueError):
            return False

    def attribute(self, holder: Any, name: str) -> Any:
        return self._note(holder, name, lambda: getattr(holder, name, UNKNOWN))

    def member(self, cls: type, name: str) -> Any:
        """A class's attribute as it was written: a property or a static method is not unwrapped."""
        return self._note(cls, f"static {name}", lambda: inspect.getattr_static(cls, name, UNKNOWN))

    def outer_name(self, function: FunctionType, name: str) -> Any:
        if name in function.__code__.co_freevars:
            cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
            return self.attribute(cells[name], "cell_contents")
        names = function.__globals__
        return self._note(names, name, lambda: names.get(name, getattr(builtins, name, UNKNOWN)))

    def _note(self, holder: Any, name: str, get: Callable[[], Any]) -> Any:
        value = get()
        if (id(holder), name) not in self._seen:
            self._seen[id(holder), name] = get, _snapshot(value)
        return value


def _snapshot(value: Any) -> Any:
    with contextlib.suppress(TypeError):
        hash(value)  # What can be hashed does not change.
        return value
    if isinstance(value, dict):
        return _snapshot(list(value.items()))
    return [_snapshot(item) for item in value] if isinstance(value, list | tuple | set) else value


def _equal(one: Any, other: Any) -> bool:
    return one is other or (type(one) is type(other) and bool(one == other))
