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
from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from workbench import kit
from workbench.compiler.source import Source
from workbench.compiler.values import classes
from workbench.compiler.values.inference import within
from workbench.compiler.values.kinds import CannotCompileError, Kind, holdings_in, holds_generator
from workbench.compiler.values.operands import UNKNOWN
from workbench.compiler.values.shapes import Known
from workbench.gamecode.guard import is_game_code
from workbench.kit.narration import used_by, with_names
from workbench.kit.parts.handles import handle, rules_of

from ..library.dicts import DefaultDict
from .purity import MAKE_SOMETHING_NEW, READING_METHODS, SPEAKING, MayChangeError, Reader

if TYPE_CHECKING:
    from ..frame import Frame
    from ..program import Program

_BUILT_INS = """abs all any ascii bin bool chr divmod enumerate filter float format frozenset
hasattr hex int isinstance issubclass iter len map max min next oct ord pow range repr reversed
round str sum super tuple type zip""".split()  # noqa: SIM905
_HARMLESS = (
    *MAKE_SOMETHING_NEW, *SPEAKING, *(getattr(builtins, name) for name in _BUILT_INS),
    kit.who, kit.plural, kit.narrating, kit.suggestion, with_names, kit.listed, handle, rules_of,
    kit.prize, kit.leaders, kit.ranking,
)  # fmt: skip
_COUNTING = kit.used, used_by, kit.measure
_HARMLESS_MODULES = ("math", "itertools", "textwrap", "statistics", "string", "fractions")
_CHANGING_METHODS = {*dir(list), *dir(dict), *dir(set), *dir(collections.deque)} - READING_METHODS
_IMPLICIT = {
    "__str__", "__repr__", "__format__", "__bool__", "__len__", "__iter__", "__next__",
    "__getitem__", "__contains__", "__getattr__", "__eq__", "__ne__", "__lt__", "__le__", "__gt__",
    "__ge__", "__hash__", "__int__", "__index__", "__float__", "__add__", "__sub__", "__mul__",
}  # fmt: skip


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

    def require_talk(
        self, frame: Frame, nodes: Sequence[ast.AST], to_the_end: bool = False
    ) -> None:
        """Refuse code of the function at hand unless leaving it out changes nothing."""
        source = frame.scope.source
        self._meet(source.function)
        reader = Reader(self, source, nodes)
        try:
            for node in (node for top in nodes for node in ast.walk(top)):
                if isinstance(node, ast.Name) and _changes_as_it_is_read(frame, node, nodes):
                    raise MayChangeError(node.id)
            reader.check_part(to_the_end)
            while self._implicit:
                self.check_callable(method := self._implicit[0], method.__qualname__)
                del self._implicit[0]
        except MayChangeError as doubt:
            raise CannotCompileError(
                f"`{doubt}` may change the game, and compiled code leaves narration out. "
                "Do it on a line of its own, before the text"
            ) from None

    def require_talking_statement(self, frame: Frame) -> None:
        """`narrating()` may only choose between ways of talking."""
        scope = frame.scope
        body, statement = scope.source.body, scope.statement
        is_argument = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
        if scope.outer or statement is None or is_argument:
            raise CannotCompileError(
                "`narrating()` is compiled only in a statement that talks. Write `if narrating():`"
            )
        match statement:
            case ast.If(body=[ast.Return(None)]) if statement in body and not scope.consume:
                self.require_talk(frame, body[body.index(statement) :], to_the_end=True)
            case _:
                self.require_talk(frame, [statement])

    def changes_nothing(self, function: Any) -> bool:
        try:
            self.check_callable(function, "")
        except MayChangeError:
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
        elif not isinstance(target, types.FunctionType) or target in _COUNTING:
            raise MayChangeError(text)
        elif target not in self._harmless and target.__code__.co_filename != enum.__file__:
            self._check_function(target, text)

    def check_member(self, name: str, text: str, called: bool) -> None:
        members = self._members.get(name, [])
        for member in list(members):
            if isinstance(member, property) or (
                called and (_is_method(member) or callable(member))
            ):
                self.check_callable(member, text)
        known = name in READING_METHODS or any(map(_is_method, members))
        if called and (name in _CHANGING_METHODS or not known):
            raise MayChangeError(text)

    def check_properties(self) -> None:
        """`getattr` only reads, but it may read any property that the game has written."""
        for member in [x for members in self._members.values() for x in members]:
            code = getattr(member.fget, "__code__", None) if isinstance(member, property) else None
            if code and is_game_code(code.co_filename):
                self.check_callable(member, code.co_qualname)

    def resolved(self, source: Source, node: ast.expr, local: Container[str]) -> Any:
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
            raise MayChangeError(text)

    def _check_function(self, function: types.FunctionType, text: str) -> None:
        before = set(self._harmless)
        self._harmless.add(function)
        try:
            self._meet(function)
            source = self._program.source(function)
            Reader(self, source, source.body).check()
        except (MayChangeError, CannotCompileError) as doubt:
            # Those that call it back were passed on the strength of its being harmless.
            self._harmless = before
            # The innermost line of the game's own code says the most.
            own = isinstance(doubt, MayChangeError) and is_game_code(function.__code__.co_filename)
            raise MayChangeError(str(doubt) if own else text) from None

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


def _changes_as_it_is_read(frame: Frame, name: ast.Name, code: Sequence[ast.AST]) -> bool:
    """A generator is used up, and a `defaultdict` gains a key, unless only its methods are used."""
    kind = frame.inference.kinds.get((frame.scope.home_of(name.id).key, name.id), Known(None))
    kinds = [kind, *filter(None, map(frame.held_by, holdings_in(kind)))]
    if any(getattr(part, "cls", None) is DefaultDict for x in kinds for part in within(x)):
        holders = (x.value for top in code for x in ast.walk(top) if isinstance(x, ast.Attribute))
        return name not in holders
    return holds_generator(kind)


def _is_method(member: Any) -> bool:
    return inspect.isroutine(member) or isinstance(member, staticmethod | classmethod)
