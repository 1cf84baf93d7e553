"""A function's syntax tree, and a record of every name that the compiler took to be constant."""

import ast
import builtins
import collections
import dataclasses
import functools
import inspect
from collections.abc import Callable, Collection
from types import CellType, CodeType, FunctionType
from typing import Any

from workbench.gamecode.guard import is_game_code
from workbench.kit.flow.rewriting.definitions import NoSourceError, codes_in, definition_of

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
    def _nodes(self) -> list[ast.AST]:
        """The definition itself comes first."""
        return list(ast.walk(self.node))

    @functools.cached_property
    def names_attributes(self) -> bool:
        names = (node.id for node in self._nodes if isinstance(node, ast.Name))
        return not {"getattr", "setattr", "hasattr"}.isdisjoint(names)

    @functools.cached_property
    def shared(self) -> set[str]:
        """The variables that may be set after a nested function has taken them."""
        names, taken = set(self.function.__code__.co_cellvars), set[str]()
        steady = {x for x in self.signature.parameters if names and self._is_set_once(x)}
        for statement in self.body if names else ():
            taken |= taken_by_closures(statement)
            steady |= {x for x in _set_by(statement) - taken if self._is_set_once(x)}
        return (names & taken) - steady

    @functools.cached_property
    def never_set_anew(self) -> set[str]:
        """The parameters, and the variables that it has taken, which no statement sets."""
        given = set(self.signature.parameters)
        return {x for x in self.parameters if self._stores[x] == (x in given) and x != "_"}

    def _is_set_once(self, name: str) -> bool:
        return self._stores[name] == 1

    @functools.cached_property
    def _stores(self) -> collections.Counter[str | None]:
        stores = collections.Counter[str | None](list(self.signature.parameters))
        for node in self._nodes[1:]:
            match node:
                case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                    stores[name] += 1
                case ast.MatchAs() | ast.MatchStar():
                    stores[node.name] += 1
        return stores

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
        function.__qualname__ = f"{outer.__qualname__}.{code.co_name}"
        named = zip(node.args.kwonlyargs, node.args.kw_defaults)
        function.__kwdefaults__ = {x.arg: default for x, default in named if default}
        return Source(function, node, captured)

    @functools.cached_property
    def bindings(self) -> dict[str, list[ast.AST | None]]:
        """All that each variable is ever set to: an expression, a function, or None if unknown."""
        assigned: dict[ast.AST, ast.AST | None] = {}
        found: dict[str, list[ast.AST | None]] = collections.defaultdict(list)
        for node in self._nodes:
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
        names = (node for node in self._nodes if isinstance(node, ast.Name))
        return any(name.id == "_" and isinstance(name.ctx, ast.Load) for name in names)


def _code_of(node: Definition, variables: list[str], filename: str) -> CodeType:
    """Python's own code for a nested function, which says what its variables are."""
    around: Any = ast.parse("def around(): pass")
    around.body[0].args.args = [ast.arg(name) for name in variables]
    around.body[0].body = [ast.Expr(node) if isinstance(node, ast.Lambda) else node]
    module = compile(ast.fix_missing_locations(around), filename, "exec", dont_inherit=True)
    # Its defaults and decorators may hold functions too, and come before it.
    return [x for x in next(codes_in(module)).co_consts if isinstance(x, CodeType)][-1]


def taken_by_closures(top: ast.AST) -> set[str]:
    """The names in the functions within some code. One used at once, as a `key` is, keeps none."""
    if getattr(top, "used_at_once", False):
        return set()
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
    if lowered := vars(function).get("lowered"):
        return Source(function, lowered.node)
    try:
        node = definition_of(function)
    except NoSourceError as error:
        raise CannotCompileError(str(error)) from None
    if isinstance(node, ast.AsyncFunctionDef):
        raise CannotCompileError(f"{node.name} is an `async def`. Write `await` before its call")
    return Source(function, node)


class Lookups:
    """If any name has since been bound anew, or its list or dict changed, the program is stale."""

    def __init__(self) -> None:
        self._seen: dict[tuple[int, str], tuple[Callable[[], Any], Any, Any]] = {}
        """How to look again, the value if it can never change, and its contents."""

    def unchanged(self) -> bool:
        try:
            for get, fixed, contents in self._seen.values():
                if (now := get()) is not fixed and _contents(now) != contents:
                    return False
        except Exception:
            return False
        return True

    def attribute(self, holder: Any, name: str) -> Any:
        return self._note(holder, name, functools.partial(getattr, holder, name, UNKNOWN))

    def member(self, of: Any, name: str) -> Any:
        """An attribute as it was written: a property or a static method is not unwrapped."""
        return self._note(of, f"static {name}", functools.partial(_as_written, of, name))

    def outer_name(self, function: FunctionType, name: str) -> Any:
        if name in function.__code__.co_freevars:
            cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
            return self.attribute(cells[name], "cell_contents")
        names = function.__globals__
        return self._note(
            names, name, lambda: names[name] if name in names else getattr(builtins, name, UNKNOWN)
        )

    def _note(self, holder: Any, name: str, get: Callable[[], Any]) -> Any:
        value = get()
        if (id(holder), name) not in self._seen:
            fixed = value if _is_fixed(value) else self
            self._seen[id(holder), name] = get, fixed, _contents(value)
        return value


def _as_written(of: Any, name: str) -> Any:
    """`getattr_static` is slow, and every search asks this again for each member that it uses."""
    if not isinstance(of, type):
        return inspect.getattr_static(of, name, UNKNOWN)
    for base in (*of.__mro__, *inspect.getmro(type(of))):
        if name in base.__dict__:
            return base.__dict__[name]
    return UNKNOWN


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
