"""Going on after a statement that is refused, so that all such statements are named at once."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from ..values.kinds import CannotCompileError
from . import frame as frames
from .syntax import statements

if TYPE_CHECKING:
    from .frame import Frame
    from .functions import Function

Enters = Callable[["Function"], bool]
"""Whether to look at what a function calls."""
RESULT = "return"
"""Among the spoiled variables, what a function returns."""


@contextlib.contextmanager
def noted(frame: Frame, where: str) -> Iterator[None]:
    """A stretch of code that ends where it is refused."""
    try:
        yield
    except (CannotCompileError, frames.Skipped) as error:
        note(frame, error, where)
        frame.emit.fail()


def note(frame: Frame, error: Exception, where: str) -> None:
    if isinstance(error, CannotCompileError):
        error.where = error.where or where
        frame.trail.append(error.with_traceback(None))


def pass_over(frame: Frame, statement: ast.stmt) -> None:
    """Look into the blocks of a refused statement. What it would have set is used by no other."""
    scope, emit, before = frame.scope, frame.emit, frame.emit.assigned
    blocks: list[list[ast.stmt]] = []
    for name in _names_set(statement, blocks):
        frame.spoiled.add((scope.home_of(name).key, name))
    scope.loops.append((emit.label(), emit.label()))
    for block in blocks:
        with emit.until(emit.label()):
            statements.run(frame, block)
        emit.assigned = before
    scope.loops.pop()
    if isinstance(statement, ast.Return):
        frame.spoiled.add((scope.key, RESULT))
        emit.fail()


def _names_set(node: ast.AST, blocks: list[list[ast.stmt]]) -> Iterator[str]:
    """Those outside the blocks of a statement, which are gathered instead."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
            return
        case ast.Name(name, ast.Store()) | ast.MatchAs(_, str(name)) | ast.MatchStar(str(name)):
            yield name
        case ast.AugAssign():
            return  # Its variable has a kind already.
        case ast.ExceptHandler(_, str(name)):
            yield name
        case ast.alias(name, other):
            yield other or name.partition(".")[0]
    for field, inner in ast.iter_fields(node):
        children = inner if isinstance(inner, list) else [inner]
        if children and isinstance(children[0], ast.stmt):
            blocks.append(children)
        elif not (isinstance(node, ast.comprehension) and field == "target"):
            for child in children:
                yield from _names_set(child, blocks) if isinstance(child, ast.AST) else ()


def _trail(
    roots: Iterable[Function], enters: Enters = bool
) -> Iterator[Function | CannotCompileError]:
    waiting: list[Function | CannotCompileError] = list(roots)[::-1]  # type: ignore[assignment]
    seen = set()
    while waiting:
        if (found := waiting.pop()) not in seen:
            seen.add(found)
            yield found
            if not isinstance(found, CannotCompileError) and enters(found):
                waiting += found.trail[::-1]


def reached(roots: Iterable[Function], enters: Enters = bool) -> Iterator[Function]:
    """These functions, and all that they call."""
    return (found for found in _trail(roots, enters) if not isinstance(found, CannotCompileError))


def require_none(root: Function) -> None:
    """Raise the first obstacle in a function or below it, with the first of each other line."""
    found: dict[str, CannotCompileError] = {}
    for error in _trail([root]):
        if isinstance(error, CannotCompileError):
            found.setdefault(error.where or str(error), error)
    if found:
        first, *others = found.values()
        first.others = tuple(others)
        raise first
