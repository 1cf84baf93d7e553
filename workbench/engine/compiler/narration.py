"""Makes sure that narration, which compiled code leaves out, does nothing but talk.

Narration may be any Python, so the classes of its values are not known. A method is therefore taken
to be every method of that name in the game. Whatever cannot be shown to change nothing is refused.
"""

from __future__ import annotations

import ast
import builtins
import collections
import dataclasses
import enum
import inspect
import sys
import types
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from workbench import kit
from workbench.engine.guard import is_game_code
from workbench.kit.narration import with_names

from . import classes
from .kinds import UNKNOWN, CannotCompileError, Kind, Known
from .shapes import within
from .source import Source

if TYPE_CHECKING:
    from .frame import Frame
    from .program import Program

_MAKE_SOMETHING_NEW = (
    list, dict, set, sorted, collections.Counter, collections.defaultdict, kit.scratch,
    kit.scratch_pile,
)  # fmt: skip
_SPEAKING = (kit.say, kit.whisper, kit.refuse, kit.award, print)
_BUILT_INS = """abs all any ascii bin bool chr divmod enumerate filter float format frozenset
hasattr hex int isinstance issubclass iter len map max min next oct ord pow range repr reversed
round str sum super tuple type zip""".split()  # noqa: SIM905
_HARMLESS = (
    *_MAKE_SOMETHING_NEW, *_SPEAKING, *(getattr(builtins, name) for name in _BUILT_INS),
    kit.who, kit.plural, kit.narrating, kit.suggestion, with_names,
)  # fmt: skip
_HARMLESS_MODULES = ("math", "itertools", "textwrap", "statistics", "string", "fractions")
_READING_METHODS = {
    *(name for cls in (str, tuple, frozenset, int, float) for name in dir(cls) if name[0] != "_"),
    "copy", "get", "keys", "values", "items", "most_common", "elements", "total", "_replace",
    "_asdict",
}  # fmt: skip
_CHANGING_METHODS = {*dir(list), *dir(dict), *dir(set), *dir(collections.deque)} - _READING_METHODS
_DISPLAYS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)
_LEAVING = (ast.Return, ast.Yield, ast.YieldFrom, ast.Break, ast.Continue)


class _MayChange(Exception):
    """Its text is the piece of code that is in doubt."""


class Narration:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._met: dict[int, Any] = {}
        self._members: dict[str, list[Any]] = collections.defaultdict(list)
        """Everything of each name in the classes that have been met."""
        self._implicit: list[Any] = []
        """Their special methods, which any expression may call."""
        self._harmless: set[Any] = set()

    def meet(self, kinds: Iterable[Kind]) -> None:
        """Learn of the classes that such values lead to."""
        for part in (part for kind in kinds for part in within(kind)):
            self._meet(part.value if isinstance(part, Known) else getattr(part, "cls", None))
            self._meet(getattr(part, "choices", None))

    def require_talk(self, frame: Frame, nodes: Sequence[ast.AST]) -> None:
        """Refuse code of the function at hand unless leaving it out changes nothing."""
        source, scope, waiting = frame.scope.source, frame.scope, set(frame.scope.code)
        while scope.outer:
            scope = scope.outer
            waiting |= set(scope.code)
        self._meet(source.function)
        reader = _Reader(self, source, nodes)
        try:
            for node in (node for top in nodes for node in ast.walk(top)):
                if isinstance(node, ast.Name) and node.id in waiting:
                    raise _MayChange(node.id)
            reader.check_part()
            while self._implicit:
                self.check_callable(method := self._implicit[0], method.__qualname__)
                del self._implicit[0]
        except _MayChange as doubt:
            raise CannotCompileError(
                f"`{doubt}` may change the game, and compiled code leaves narration out. "
                "Do it on a line of its own, before the text"
            ) from None

    def require_talking_statement(self, frame: Frame) -> None:
        """`narrating()` may only choose between ways of talking."""
        scope = frame.scope
        if scope.outer or scope.statement is None:
            raise CannotCompileError("`narrating()` is compiled only in a statement that talks")
        body, statement = scope.source.body, scope.statement
        match statement:
            case ast.If(body=[ast.Return(None)]) if statement in body and not scope.consume:
                self.require_talk(frame, [*body[body.index(statement) :], ast.Return(None)])
            case _:
                self.require_talk(frame, [statement])

    def changes_nothing(self, function: Any) -> bool:
        try:
            self.check_callable(function, "")
        except _MayChange:
            return False
        return True

    def check_callable(self, target: Any, text: str) -> None:
        for wrapped in ("__func__", "fget"):
            target = getattr(target, wrapped, target)
        if hasattr(type(target), "cache_info"):
            target = target.__wrapped__
        module = getattr(target, "__module__", None)
        if any(target is x for x in _HARMLESS) or module in _HARMLESS_MODULES:
            return
        if isinstance(target, type):
            self._check_class(target, text)
        elif not isinstance(target, types.FunctionType) or target is kit.used:
            raise _MayChange(text)
        elif target not in self._harmless and target.__code__.co_filename != enum.__file__:
            self._check_function(target, text)

    def check_member(self, name: str, text: str, called: bool) -> None:
        members = self._members.get(name, [])
        for member in list(members):
            if isinstance(member, property) or (
                called and (_is_method(member) or callable(member))
            ):
                self.check_callable(member, text)
        known = name in _READING_METHODS or any(map(_is_method, members))
        if called and (name in _CHANGING_METHODS or not known):
            raise _MayChange(text)

    def resolved(self, source: Source, node: ast.expr, local: set[str]) -> Any:
        """What a global, or a name in a module or a class, stands for."""
        if isinstance(node, ast.Name) and node.id not in local:
            return self._program.lookups.outer_name(source.function, node.id)
        if isinstance(node, ast.Attribute):
            holder = self.resolved(source, node.value, local)
            if isinstance(holder, types.ModuleType | type):
                return self._program.lookups.attribute(holder, node.attr)
        return UNKNOWN

    def _check_class(self, cls: type, text: str) -> None:
        self._meet(cls)
        ordinary = issubclass(cls, enum.Enum | kit.Record | kit.Step | tuple | BaseException)
        making = ("__init__", "__new__", "__post_init__", "__call__")
        own = any(name in making for name, _ in classes.own_methods(cls))
        if not (ordinary or dataclasses.is_dataclass(cls)) or (
            own and not issubclass(cls, enum.Enum)
        ):
            raise _MayChange(text)

    def _check_function(self, function: types.FunctionType, text: str) -> None:
        before = set(self._harmless)
        self._harmless.add(function)
        try:
            self._meet(function)
            source = self._program.source(function)
            _Reader(self, source, source.body).check()
        except (_MayChange, CannotCompileError) as doubt:
            # Those that call it back were passed on the strength of its being harmless.
            self._harmless = before
            # The innermost line of the game's own code says the most.
            own = isinstance(doubt, _MayChange) and is_game_code(function.__code__.co_filename)
            raise _MayChange(str(doubt) if own else text) from None

    def _meet(self, value: Any) -> None:
        waiting = [value]
        while waiting:
            if id(value := waiting.pop()) not in self._met:
                self._met[id(value)] = value
                waiting += self._leads(value)

    def _leads(self, value: Any) -> Iterable[Any]:
        if isinstance(value, types.FunctionType):
            return value.__globals__.values() if is_game_code(value.__code__.co_filename) else ()
        if isinstance(value, types.ModuleType):
            return (
                vars(value).values()
                if is_game_code(vars(value).get("__file__") or "<frozen")
                else ()
            )
        if isinstance(value, kit.Game):
            return vars(value).values()
        if not isinstance(value, type):
            return [type(value)]
        functions = [x for x in vars(value).values() if isinstance(x, types.FunctionType)]
        written = [x for x in functions if is_game_code(x.__code__.co_filename)]
        file = getattr(sys.modules.get(value.__module__), "__file__", None)
        own = is_game_code(file) if file else value.__module__ not in sys.stdlib_module_names
        if not (own or value.__module__.startswith("workbench.kit.")):
            return ()
        for name, member in vars(value).items():
            self._members[name].append(member)
        self._implicit += [
            x for x in written if x.__name__ in _IMPLICIT and x.__code__.co_filename != "<string>"
        ]
        return [*value.__bases__, *written]


_IMPLICIT = {
    "__str__", "__repr__", "__format__", "__bool__", "__len__", "__iter__", "__next__",
    "__getitem__", "__contains__", "__getattr__", "__eq__", "__ne__", "__lt__", "__le__", "__gt__",
    "__ge__", "__hash__", "__int__", "__index__", "__float__", "__add__", "__sub__", "__mul__",
}  # fmt: skip


def _is_method(member: Any) -> bool:
    return inspect.isroutine(member) or isinstance(member, staticmethod | classmethod)


class _Reader:
    """Reads some of the code of one function."""

    def __init__(self, narration: Narration, source: Source, nodes: Sequence[ast.AST]) -> None:
        self._narration, self._source, self._nodes = narration, source, nodes

    def check_part(self) -> None:
        """Part of a function that is otherwise compiled must leave the rest as it finds it."""
        to_the_end = any(
            isinstance(x, ast.Return) and not hasattr(x, "lineno") for x in self._nodes
        )
        for node in (node for top in self._nodes for node in _leaving(top)):
            if not (to_the_end and isinstance(node, ast.Return) and node.value is None):
                raise _MayChange(ast.unparse(node))
        for name in self.check():
            if name in self._names_read_in_play():
                raise _MayChange(f"{name} = …")

    def check(self) -> set[str]:
        """Returns the variables that are set, or whose lists are changed."""
        changed: set[str] = set()
        for node in (node for top in self._nodes for node in _walk(top)):
            match node:
                case ast.Name(name, ast.Store() | ast.Del()):
                    changed.add(name)
                case (
                    ast.Attribute(ctx=ast.Store() | ast.Del())
                    | ast.Subscript(ctx=ast.Store() | ast.Del())
                ):
                    if not self._is_own(node.value) or isinstance(node, ast.Attribute):
                        raise _MayChange(f"{ast.unparse(node)} = …")
                    changed.add(ast.unparse(node.value))
                case ast.AugAssign(ast.Name() as name, _, ast.List() | ast.ListComp() | ast.Set()):
                    if not self._is_own(name):
                        raise _MayChange(ast.unparse(node))
                case ast.Attribute(_, name):
                    self._narration.check_member(name, ast.unparse(node), called=False)
                case ast.Call():
                    changed |= self._check_call(node)
                case (
                    ast.Global()
                    | ast.Nonlocal()
                    | ast.With()
                    | ast.ClassDef()
                    | ast.Import()
                    | ast.ImportFrom()
                ):
                    raise _MayChange(ast.unparse(node).splitlines()[0])
        return changed

    def _check_call(self, node: ast.Call) -> set[str]:
        handed = [keyword.value for keyword in node.keywords if keyword.arg in ("key", "func")]
        target = self._resolved(node.func)
        if getattr(target, "__name__", "") in _TAKE_A_FUNCTION:
            handed += node.args[_TAKE_A_FUNCTION[target.__name__] :][:1]
        return {
            name
            for callee in (node.func, *handed)
            for name in self._check_callee(callee, ast.unparse(node))
        }

    def _check_callee(self, callee: ast.expr, text: str) -> Iterator[str]:
        if (target := self._resolved(callee)) is not UNKNOWN:
            self._narration.check_callable(target, text)
        elif isinstance(callee, ast.Attribute) and self._is_own(callee.value):
            if callee.attr in ("shuffle", "move_all_to"):
                raise _MayChange(text)
            yield from [ast.unparse(callee.value)] * (callee.attr not in _READING_METHODS)
        elif isinstance(callee, ast.Attribute):
            self._narration.check_member(callee.attr, text, called=True)
        elif not isinstance(callee, ast.Lambda | ast.Constant) and not self._is_nested_function(
            callee
        ):
            raise _MayChange(text)

    def _resolved(self, node: ast.expr) -> Any:
        return self._narration.resolved(self._source, node, set(self._source.bindings))

    def _is_own(self, node: ast.expr) -> bool:
        """Whether a variable only ever holds a list, dict or set that this function made."""
        given = self._source.bindings.get(node.id) if isinstance(node, ast.Name) else None
        return bool(given) and all(self._is_new(value) for value in given or ())

    def _is_new(self, node: ast.AST | None) -> bool:
        if isinstance(node, ast.IfExp):
            return self._is_new(node.body) and self._is_new(node.orelse)
        if isinstance(node, ast.Call):
            return any(self._resolved(node.func) is maker for maker in _MAKE_SOMETHING_NEW)
        return isinstance(node.left if isinstance(node, ast.BinOp) else node, _DISPLAYS)

    def _is_nested_function(self, node: ast.expr) -> bool:
        """Its code is read with the rest, if it is part of the narration."""
        given = self._source.bindings.get(node.id) if isinstance(node, ast.Name) else None
        read = {inner for top in self._nodes for inner in ast.walk(top)}
        return bool(given) and all(
            isinstance(x, ast.FunctionDef | ast.Lambda) and x in read for x in given or ()
        )

    def _names_read_in_play(self) -> set[str]:
        """The variables that the function reads outside all of its narration."""
        found, waiting = set(), list[ast.AST](self._source.body)
        while waiting:
            node = waiting.pop()
            if any(node is x for x in self._nodes):
                continue
            inside: Sequence[ast.AST] = list(ast.iter_child_nodes(node))
            if isinstance(node, ast.If) and self._is_call_of(node.test, kit.narrating):
                inside = list(node.orelse)
            elif isinstance(node, ast.Call) and self._is_call_of(node, *_SPEAKING):
                points = [x.value for x in node.keywords if x.arg == "points"]
                inside = node.args[:1] + points + node.args[1:2] * self._is_call_of(node, kit.award)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                found.add(node.id)
            elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                found.add(node.target.id)
            waiting += inside
        return found

    def _is_call_of(self, node: ast.expr, *functions: Any) -> bool:
        target = self._resolved(node.func) if isinstance(node, ast.Call) else None
        return any(target is function for function in functions)


_TAKE_A_FUNCTION = {
    "map": 0, "filter": 0, "starmap": 0, "takewhile": 0, "dropwhile": 0, "filterfalse": 0,
    "defaultdict": 0, "groupby": 1, "accumulate": 1,
}  # fmt: skip


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    """All but annotations, and the variables of comprehensions, which are theirs alone."""
    yield node
    for field, inner in ast.iter_fields(node):
        private = isinstance(node, ast.comprehension) and field == "target"
        for child in inner if isinstance(inner, list) else [inner]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield from (x for x in _walk(child) if not (private and isinstance(x, ast.Name)))


def _leaving(node: ast.AST, in_loop: bool = False) -> Iterator[ast.AST]:
    """The statements that would carry control out of a piece of code."""
    if isinstance(node, _LEAVING) and not (in_loop and isinstance(node, ast.Break | ast.Continue)):
        yield node
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            looping = isinstance(node, ast.For | ast.While) and child in node.body
            yield from _leaving(child, in_loop or looping)
