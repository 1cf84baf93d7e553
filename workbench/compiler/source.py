"""A function's syntax tree, and a record of every name that the compiler took to be constant."""

import ast
import builtins
import collections
import dataclasses
import functools
import inspect
import linecache
import os
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from workbench.gamecode.editions import KEPT_SOURCE
from workbench.gamecode.guard import is_game_code

from .values.classes import MAPPINGS, SEQUENCES, field_names
from .values.kinds import CannotCompileError, Known
from .values.operands import UNKNOWN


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

    @property
    def is_generator(self) -> bool:
        return inspect.isgeneratorfunction(self.function)

    @functools.cached_property
    def is_game_code(self) -> bool:
        return is_game_code(self.function.__code__.co_filename)

    @functools.cached_property
    def grows_lists(self) -> bool:
        attributes = (node.attr for node in ast.walk(self.node) if isinstance(node, ast.Attribute))
        return not {"append", "extend"}.isdisjoint(attributes)

    @functools.cached_property
    def bindings(self) -> dict[str, list[ast.AST | None]]:
        """All that each variable is ever set to: an expression, a function, or None if unknown."""
        assigned: dict[ast.AST, ast.AST | None] = {}
        found: dict[str, list[ast.AST | None]] = collections.defaultdict(list)
        for node in ast.walk(self.node):
            match node:
                case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
                    assigned.update(zip(names, values))
                case ast.Assign([target], value) | ast.AnnAssign(target, _, value):
                    assigned[target] = value
                case ast.AugAssign(target):
                    assigned[target] = node
                case ast.Name(name, ast.Store()):
                    given = assigned.get(node)
                    found[name] += [] if isinstance(given, ast.AugAssign) else [given]
                case ast.FunctionDef(name) if node is not self.node:
                    found[name].append(node)
                case ast.arg(name) | ast.MatchAs(_, str(name)) | ast.MatchStar(str(name)):
                    found[name].append(None)
        return dict(found)

    @functools.cached_property
    def reads_underscore(self) -> bool:
        names = (node for node in ast.walk(self.node) if isinstance(node, ast.Name))
        return any(name.id == "_" and isinstance(name.ctx, ast.Load) for name in names)


def place_of(function: FunctionType, line: int = 0) -> str:
    code = function.__code__
    return f"{code.co_filename}, line {line or code.co_firstlineno}, in {code.co_name}"


def source_of(function: FunctionType) -> Source:
    """The source of the code that is running, which an edited file no longer holds."""
    code = function.__code__
    # A module that was loaded by its path keeps the text that it was made from.
    names = function.__globals__
    kept = names.get(KEPT_SOURCE) if names.get("__file__") == code.co_filename else None
    for _ in range(2):
        text = kept or "".join(linecache.getlines(code.co_filename, names))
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
        self._seen: dict[tuple[int, str], tuple[Callable[[], Any], Any, Any]] = {}
        """How to look again, the value if it can never change, and its contents."""

    def unchanged(self) -> bool:
        try:
            return all(
                (now := get()) is fixed or _contents(now) == contents
                for get, fixed, contents in self._seen.values()
            )
        except Exception:
            return False

    def attribute(self, holder: Any, name: str) -> Any:
        return self._note(holder, name, lambda: getattr(holder, name, UNKNOWN))

    def member(self, of: Any, name: str) -> Any:
        """An attribute as it was written: a property or a static method is not unwrapped."""
        return self._note(of, f"static {name}", lambda: inspect.getattr_static(of, name, UNKNOWN))

    def outer_name(self, function: FunctionType, name: str) -> Any:
        if name in function.__code__.co_freevars:
            cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
            return self.attribute(cells[name], "cell_contents")
        names = function.__globals__
        return self._note(names, name, lambda: names.get(name, getattr(builtins, name, UNKNOWN)))

    def _note(self, holder: Any, name: str, get: Callable[[], Any]) -> Any:
        value = get()
        if (id(holder), name) not in self._seen:
            fixed = value if _is_fixed(value) else self
            self._seen[id(holder), name] = get, fixed, _contents(value)
        return value


def _is_fixed(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _contents(value: Any) -> Any:
    """Equal for two values only if they hold the same things, of the same classes."""
    cls = type(value)
    if cls is int:
        return value
    if cls in MAPPINGS:
        return cls, _contents(list(value.items()))
    if isinstance(value, SEQUENCES) and cls is not range:
        return cls, [_contents(item) for item in value]
    if names := field_names(cls):
        return cls, [_contents(getattr(value, name)) for name in names]
    return Known(value)
