"""Reads the code of one function, or some of it, for anything that may change the game."""

from __future__ import annotations

import ast
import collections
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from workbench import kit
from workbench.compiler.source import Source
from workbench.compiler.values.kinds import CannotCompileError
from workbench.compiler.values.operands import UNKNOWN
from workbench.kit.parts import grids

if TYPE_CHECKING:
    from .check import Narration

MAKE_SOMETHING_NEW: dict[Any, type] = {
    **{cls: cls for cls in (list, dict, set, collections.Counter, collections.defaultdict)},
    sorted: list, kit.scratch: list, kit.scratch_pile: kit.Pile,
}  # fmt: skip
SPEAKING = (kit.say, kit.whisper, kit.refuse, kit.award, print)
READING_METHODS = {
    *(name for cls in (str, tuple, frozenset, int, float) for name in dir(cls) if name[0] != "_"),
    "copy", "get", "keys", "values", "items", "most_common", "elements", "total", "_replace",
    "_asdict",
}  # fmt: skip
_DISPLAYS: dict[type, type] = {
    ast.List: list, ast.ListComp: list, ast.Dict: dict, ast.DictComp: dict, ast.Set: set,
    ast.SetComp: set,
}  # fmt: skip
_PARTS = "workbench.kit.parts."
_LEAVING = (ast.Return, ast.Yield, ast.YieldFrom, ast.Break, ast.Continue)
_TAKE_A_FUNCTION = {
    "map": 0, "filter": 0, "starmap": 0, "takewhile": 0, "dropwhile": 0, "filterfalse": 0,
    "defaultdict": 0, "groupby": 1, "accumulate": 1,
}  # fmt: skip
_TAKE_FITS = {"ray": 1, "line": 1, "within": 1, "longest_line": 0, "area": 0, "areas": 0}
"""The methods of grids that call `fits`. It is read where it is handed to them."""


class MayChangeError(Exception):
    """Its text is the piece of code that is in doubt."""


class Reader:
    """Reads some of the code of one function."""

    def __init__(self, narration: Narration, source: Source, nodes: Sequence[ast.AST]) -> None:
        self._narration, self._source, self._nodes = narration, source, nodes

    def check_part(self, to_the_end: bool) -> None:
        """Part of a function that is otherwise compiled must leave the rest as it finds it."""
        for node in (node for top in self._nodes for node in _leaving(top)):
            if not (to_the_end and isinstance(node, ast.Return) and node.value is None):
                raise MayChangeError(ast.unparse(node))
        for name in self.check():
            if name in self._names_read_in_play() or name in self._source.captured:
                raise MayChangeError(f"{name} = …")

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
                        raise MayChangeError(f"{ast.unparse(node)} = …")
                    changed.add(ast.unparse(node.value))
                case ast.AugAssign(ast.Name() as name, _, ast.List() | ast.ListComp() | ast.Set()):
                    if not self._is_own(name):
                        raise MayChangeError(ast.unparse(node))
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
                    raise MayChangeError(ast.unparse(node).splitlines()[0])
        return changed

    def _check_call(self, node: ast.Call) -> set[str]:
        handed = [x.value for x in node.keywords if x.arg in ("key", "func", "fits")]
        target = self._resolved(node.func)
        if target is getattr and self._source.function.__module__.startswith(_PARTS):
            return set()  # The kit's parts read only stored fields and columns that way.
        if target is getattr:
            self._narration.check_properties()
            return set()
        if getattr(target, "__name__", "") in _TAKE_A_FUNCTION:
            handed += node.args[_TAKE_A_FUNCTION[target.__name__] :][:1]
        elif isinstance(node.func, ast.Attribute) and node.func.attr in _TAKE_FITS:
            handed += node.args[_TAKE_FITS[node.func.attr] :][:1]
        return {
            name
            for callee in (node.func, *handed)
            for name in self._check_callee(callee, ast.unparse(node))
        }

    def _check_callee(self, callee: ast.expr, text: str) -> Iterator[str]:
        in_grids = self._source.function.__module__ == grids.__name__
        # A grid's `keep` is given no state to change.
        if in_grids and ast.unparse(callee) in ("fits", "keep"):
            return
        if (target := self._resolved(callee)) is not UNKNOWN:
            self._narration.check_callable(target, text)
        elif isinstance(callee, ast.Attribute) and self._is_own(callee.value):
            if callee.attr in ("shuffle", "move_all_to"):
                raise MayChangeError(text)
            if not any(hasattr(cls, callee.attr) for cls in self._classes(callee.value) if cls):
                raise CannotCompileError(
                    f"`{text}` calls a method that does not exist. Correct its name"
                )
            yield from [ast.unparse(callee.value)] * (callee.attr not in READING_METHODS)
        elif isinstance(callee, ast.Attribute):
            self._narration.check_member(callee.attr, text, called=True)
        elif not isinstance(callee, ast.Lambda | ast.Constant) and not self._is_nested_function(
            callee
        ):
            raise MayChangeError(text)

    def _resolved(self, node: ast.expr) -> Any:
        return self._narration.resolved(self._source, node, set(self._source.bindings))

    def _is_own(self, node: ast.expr) -> bool:
        """Whether a variable only ever holds a list, dict or set that this function made."""
        return None not in self._classes(node)

    def _classes(self, node: ast.expr) -> set[type | None]:
        """Of what a variable holds. None stands for anything that is not new."""
        given = self._source.bindings.get(node.id) if isinstance(node, ast.Name) else None
        return {cls for value in given or [None] for cls in self._made(value)}

    def _made(self, node: ast.AST | None) -> list[type | None]:
        if isinstance(node, ast.IfExp):
            return self._made(node.body) + self._made(node.orelse)
        if isinstance(node, ast.Call):
            called = self._resolved(node.func)
            return [cls for maker, cls in MAKE_SOMETHING_NEW.items() if called is maker] or [None]
        return [_DISPLAYS.get(type(node.left if isinstance(node, ast.BinOp) else node))]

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
            elif isinstance(node, ast.Call) and self._is_call_of(node, *SPEAKING):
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
