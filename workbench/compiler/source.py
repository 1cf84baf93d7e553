"""A function's syntax tree, and a record of every name that the compiler took to be constant."""

import ast
import builtins
import collections
import dataclasses
import functools
import inspect
import linecache
import os
from collections.abc import Callable, Collection, Iterator
from types import CellType, CodeType, FunctionType
from typing import Any

from workbench.gamecode.editions import KEPT_SOURCE
from workbench.gamecode.guard import is_game_code

from .values.classes import MAPPINGS, SEQUENCES, field_names
from .values.kinds import CannotCompileError
from .values.operands import UNKNOWN
from .values.shapes import Known

Definition = ast.FunctionDef | ast.Lambda


@dataclasses.dataclass(frozen=True)
class Source:
    function: FunctionType
    node: Definition
    captured: tuple[str, ...] = ()
    """For a function that is made in play: the variables that it takes from those around it."""

    @property
    def parameters(self) -> tuple[str, ...]:
        return *self.signature.parameters, *self.captured

    @functools.cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function, follow_wrapped=False)

    @functools.cached_property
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
    def names_attributes(self) -> bool:
        names = (node.id for node in ast.walk(self.node) if isinstance(node, ast.Name))
        return not {"getattr", "setattr", "hasattr"}.isdisjoint(names)

    @functools.cached_property
    def shared(self) -> set[str]:
        """The variables that may be set after a nested function has taken them."""
        names, taken = set(self.function.__code__.co_cellvars), set[str]()
        steady = {x for x in self.signature.parameters if self._is_set_once(x)}
        for statement in self.body if names else ():
            taken |= taken_by_closures(statement)
            steady |= {x for x in _set_by(statement) - taken if self._is_set_once(x)}
        return (names & taken) - steady

    def _is_set_once(self, name: str) -> bool:
        stores = 0
        for node in (node for statement in self.body for node in ast.walk(statement)):
            match node:
                case ast.Name(x, ast.Store()) | ast.FunctionDef(x) | ast.MatchAs(_, x):
                    stores += x == name
                case ast.MatchStar(x):
                    stores += x == name
        return stores + (name in self.signature.parameters) == 1

    def nested(self, node: Definition, variables: Collection[str]) -> "Source":
        """A function that is defined within this one, where these variables are in sight."""
        outer = self.function
        around = outer.__code__.co_freevars
        code = _code_of(node, sorted({*around, *variables}), outer.__code__.co_filename)
        captured = tuple(name for name in code.co_freevars if name in variables)
        cells = dict(zip(around, outer.__closure__ or ())) | dict.fromkeys(
            captured, CellType(UNKNOWN)
        )
        closure = tuple(cells[name] for name in code.co_freevars)
        # Each default stands for itself as an expression, until the function is made in play.
        function = FunctionType(code, outer.__globals__, None, (*node.args.defaults,), closure)
        named = zip(node.args.kwonlyargs, node.args.kw_defaults)
        function.__kwdefaults__ = {x.arg: default for x, default in named if default}
        return Source(function, node, captured)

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


def _code_of(node: Definition, variables: list[str], filename: str) -> CodeType:
    """Python's own code for a nested function, which says what its variables are."""
    around: Any = ast.parse("def around(): pass")
    around.body[0].args.args = [ast.arg(name) for name in variables]
    around.body[0].body = [ast.Expr(node) if isinstance(node, ast.Lambda) else node]
    module = compile(ast.fix_missing_locations(around), filename, "exec", dont_inherit=True)
    # Its defaults and decorators may hold functions too, and come before it.
    return [x for x in next(_codes(module)).co_consts if isinstance(x, CodeType)][-1]


def taken_by_closures(top: ast.AST) -> set[str]:
    """The names in the functions within some code. A `key` that is used at once keeps none."""
    if isinstance(top, Definition):
        return {node.id for node in ast.walk(top) if isinstance(node, ast.Name)}
    inside = list(ast.iter_child_nodes(top))
    match top:
        case ast.Call(ast.Name("min" | "max" | "sorted") | ast.Attribute(_, "sort"), _, named):
            keys = [x for x in named if x.arg == "key" and isinstance(x.value, ast.Lambda)]
            inside = [x for x in inside if x not in keys]
    return {name for node in inside for name in taken_by_closures(node)}


def _set_by(statement: ast.stmt) -> set[str]:
    """The variables that are sure to have a value after a statement."""
    match statement:
        case ast.FunctionDef(name):
            return {name}
        case ast.Assign([target]) | ast.AnnAssign(target, _, ast.expr()):
            parts = target.elts if isinstance(target, ast.Tuple) else [target]
            return {part.id for part in parts if isinstance(part, ast.Name)}
    return set()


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
            raise CannotCompileError(
                f"the source of {function.__qualname__} cannot be found. Put it in a file"
            )
        nodes, codes = _parsed(text)
        node = _definition_of(code, nodes)
        # A notebook's cell cannot be edited behind our back, and is compiled in its own way.
        on_disk = os.path.isfile(code.co_filename)  # noqa: PTH113
        if node and (not on_disk or _essence(code) in codes.get(_place(code), ())):
            return Source(function, node)
        linecache.cache.pop(code.co_filename, None)
    raise CannotCompileError(
        f"{code.co_filename} has changed since {function.__qualname__} was loaded from it. "
        "Load it again"
    )


_ByPlace = dict[tuple[str, int], list[Any]]
"""By a function's name and first line."""


@functools.lru_cache(256)
def _parsed(text: str) -> tuple[_ByPlace, _ByPlace]:
    try:
        tree = ast.parse(text)
        module = compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError:
        return {}, {}
    codes: _ByPlace = {}
    for code in _codes(module):
        codes.setdefault(_place(code), []).append(_essence(code))
    return _definitions(tree), codes


def _place(code: CodeType) -> tuple[str, int]:
    return code.co_name, code.co_firstlineno


def _definitions(tree: ast.AST) -> _ByPlace:
    nodes: _ByPlace = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            nodes[node.name, min([node.lineno, *(x.lineno for x in node.decorator_list)])] = [node]
        elif isinstance(node, ast.Lambda):
            nodes.setdefault(("<lambda>", node.lineno), []).append(node)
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
        raise CannotCompileError("two lambdas share one line. Give each a line of its own")
    return best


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
