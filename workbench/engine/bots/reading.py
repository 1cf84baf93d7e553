"""Reads a game's rules without running them: the functions that they reach, and what those call."""

import ast
import contextlib
import dataclasses
import enum
import functools
import importlib.util
import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, get_args

from workbench.compiler.source import place_of
from workbench.gamecode.guard import is_game_code
from workbench.kit import Bot, Game, RuleNames, award, narrating, say, whisper
from workbench.kit.flow.rewriting.definitions import NoSourceError, codes_in, definition_of

UNKNOWN: Any = object()
"""What only play can tell."""
LOGGING = say, whisper, award
_PLAIN = frozenset((int, str, float, bool, type(None)))


@dataclasses.dataclass(frozen=True)
class RuleText:
    """One function of a game, with those that are written inside it."""

    function: FunctionType

    @functools.cached_property
    def node(self) -> ast.AST:
        return definition_of(self.function)

    @functools.cached_property
    def named(self) -> list[Any]:
        """All that its code names, outside itself."""
        function, names = self.function, _names_in(self.function.__code__)
        found = [function.__globals__[x] for x in names if x in function.__globals__]
        found += [*self._cells.values(), *(function.__defaults__ or ())]
        found += [*(function.__kwdefaults__ or {}).values()]
        found += [sys.modules[x] for x in names if x.startswith("workbench") and x in sys.modules]
        # A module may lead to another, as in `workbench.kit.measure`.
        seen = set[int]()
        for value in found:
            if isinstance(value, ModuleType) and id(value) not in seen:
                seen.add(id(value))
                found += [vars(value)[x] for x in names if x in vars(value)]
        return found

    @functools.cached_property
    def _cells(self) -> dict[str, Any]:
        found = {}
        for name, cell in zip(self.function.__code__.co_freevars, self.function.__closure__ or ()):
            with contextlib.suppress(ValueError):
                found[name] = cell.cell_contents
        return found

    @functools.cached_property
    def _variables(self) -> dict[str, Any]:
        """Its own variables, of which only those that it imports are known."""
        code = self.function.__code__
        found = dict.fromkeys(
            (x for it in (code, *codes_in(code)) for x in it.co_varnames + it.co_cellvars), UNKNOWN
        )
        for node in _calls_and_imports(self.node):
            if isinstance(node, ast.ImportFrom):
                name = "." * node.level + (node.module or "")
                package = self.function.__globals__.get("__package__")
                module = sys.modules.get(importlib.util.resolve_name(name, package or "."))
                found |= {x.asname or x.name: getattr(module, x.name, UNKNOWN) for x in node.names}
        return found

    def mentions(self, target: object) -> bool:
        return any(value is target for value in self.named)

    def value(self, node: ast.expr) -> Any:
        """What a constant, a global or a member of a module or class stands for, or `UNKNOWN`."""
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Name(name):
                outer = self._cells.get(name, self.function.__globals__.get(name, UNKNOWN))
                return self._variables.get(name, outer)
            case ast.Attribute(inner, name):
                if isinstance(holder := self.value(inner), ModuleType | type | enum.Enum):
                    return getattr(holder, name, UNKNOWN)
        return UNKNOWN

    def calls_of(self, target: Any) -> Iterator[tuple[ast.Call, dict[str, ast.expr]]]:
        """Each call of a function, with the expression given for each of its parameters."""
        parameters = inspect.signature(target).parameters
        for node in _calls_and_imports(self.node):
            if isinstance(node, ast.Call) and self.value(node.func) is target:
                named = {x.arg: x.value for x in node.keywords if x.arg}
                yield node, dict(zip(parameters, node.args)) | named

    def cited_by(self, call: ast.Call, *others: Any) -> str:
        """The title of the rule that a call logs, or that it hands to one of `others`, if any."""
        callee = self.value(call.func)
        given = [x.value for x in call.keywords if x.arg == "rule"]
        if any(callee is it for it in (*LOGGING, *others)):
            given += call.args[:1]
        elif isinstance(callee, FunctionType) and any(map(RuleText(callee).mentions, LOGGING)):
            given += [x for x in call.args if isinstance(self.value(x), RuleNames)]
        return next((str(x) for x in map(self.value, given) if isinstance(x, str)), "")

    def calls_in_play(self, code: ast.AST) -> Iterator[ast.Call]:
        """Those in some of its code, but for the narration that a simulation skips."""
        inside: Iterable[ast.AST] = ast.iter_child_nodes(code)
        match code:
            case ast.If(test=ast.Call(func=asked)) if self.value(asked) is narrating:
                inside = code.orelse
            case ast.Call():
                yield code
        for child in inside:
            yield from self.calls_in_play(child)

    def place(self, node: ast.expr) -> str:
        return place_of(self.function, node.lineno)


def rule_titles(game: Game) -> tuple[str, ...]:
    """The rules whose uses are counted: its `named_rules`, or else the titles that it logs."""
    if game.named_rules is not None:
        return tuple(game.named_rules)
    found = set[str]()
    for reading in rule_functions(game):
        with contextlib.suppress(NoSourceError):
            if any(map(reading.mentions, LOGGING)):
                found |= set(map(reading.cited_by, reading.calls_in_play(reading.node)))
    return tuple(sorted(found - {""}))


def rule_functions(game: Game) -> Iterator[RuleText]:
    """The game's own functions that its set-up, its state and its values lead to."""
    waiting: list[Any] = [getattr(game.setup, "given", game.setup), game.state, game.rules]
    seen: dict[int, Any] = {}
    for value in waiting:
        if type(value) in _PLAIN or id(value) in seen or isinstance(value, Game | Bot):
            continue
        seen[id(value)] = value
        if not isinstance(value, FunctionType):
            waiting += _leads(value)
        elif is_game_code(value.__code__.co_filename):
            yield (reading := RuleText(value))
            waiting += reading.named
        else:
            waiting.append(getattr(value, "__wrapped__", None))


def _leads(value: Any) -> Iterable[Any]:
    if isinstance(value, type):
        if not _is_own(value):
            return ()
        members = [x for name, x in vars(value).items() if not name.startswith("__pydantic")]
        return [*value.__bases__, *members, *_annotated(value)]
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset):
        return [type(value), *value]
    if isinstance(value, property):
        return value.fget, value.fset
    if isinstance(value, MethodType | staticmethod | classmethod):
        return value.__func__, getattr(value, "__self__", None)
    if isinstance(value, functools.partial):
        return value.func, value.args, value.keywords
    if _is_own(type(value)):
        return [type(value), *getattr(value, "__dict__", {}).values()]
    # An annotation such as `Seats[Master]` leads to a class, and a cache to its function.
    return [*get_args(value), inspect.getattr_static(value, "__wrapped__", None)]


def _annotated(cls: type) -> list[Any]:
    """The classes in annotations that are kept as text."""
    names = getattr(sys.modules.get(cls.__module__), "__dict__", {})
    texts = [x for x in inspect.get_annotations(cls).values() if isinstance(x, str)]
    return [names.get(word) for text in texts for word in re.findall(r"\w+", text)]


def _is_own(cls: type) -> bool:
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    return is_game_code(file) if file else cls.__module__ not in sys.stdlib_module_names


@functools.lru_cache(4096)
def _calls_and_imports(code: ast.AST) -> tuple[ast.AST, ...]:
    return tuple(x for x in ast.walk(code) if isinstance(x, ast.Call | ast.ImportFrom))


@functools.lru_cache(4096)
def _names_in(code: CodeType) -> tuple[str, ...]:
    return tuple(dict.fromkeys(x for it in (code, *codes_in(code)) for x in it.co_names))
