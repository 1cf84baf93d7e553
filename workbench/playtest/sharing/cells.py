"""A rule module for a game that was written in a notebook's cells, or in a script."""

import ast
import contextlib
import linecache
import symtable
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from workbench.errors import WorkbenchError
from workbench.gamecode.editions import Edition, File
from workbench.kit import Game
from workbench.kit.flow.rewriting.parsing import syntax_tree

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_CHANGING = {*dir(list), *dir(dict), *dir(set)} - {*dir(tuple), *dir(frozenset), *dir(Mapping)}
"""The methods that change a list, a dict or a set."""


class _CellStatement(NamedTuple):
    node: ast.stmt
    text: str


def module_from_cells(game: Game) -> Edition:
    """The statement that made the game, after those that it relies on. No other cell goes along."""
    names = vars(sys.modules["__main__"])
    statements = [x for cell in _cells(names) for x in _statements(cell)]
    making = _making(game, statements, names)
    if making is None:
        raise WorkbenchError(
            f"The code of {game.name} cannot be found. Put it in a file that ends with "
            '`GAME = Game(...)`, and share wb.rules("that-file.py").'
        )
    place, made = making
    needed = _relied_on(made, place, statements)
    text = "\n\n\n".join([*(statements[x].text for x in needed), f"GAME = {ast.unparse(made)}\n"])
    path = Path.cwd() / "game_from_cells.py"
    return Edition.around(path, File(path, text.encode()))


def _cells(names: dict[str, Any]) -> list[str]:
    """IPython keeps them in the order in which they ran, with magics turned into calls."""
    return list(names.get("_ih") or ["".join(linecache.getlines(names.get("__file__", "")))])


def _statements(cell: str) -> Iterator[_CellStatement]:
    lines = cell.split("\n")
    with contextlib.suppress(SyntaxError, ValueError):
        for node in syntax_tree(cell).body:
            guard = isinstance(node, ast.If) and "__name__" in _read(node.test)
            for part in node.body if guard and isinstance(node, ast.If) else [node]:
                first = min(x.lineno for x in (part, *getattr(part, "decorator_list", ())))
                whole = "\n".join(lines[first - 1 : part.end_lineno])
                # The designer's comments stay where a statement has its lines to itself.
                yield _CellStatement(
                    part, whole if isinstance(node, _SCOPES) else ast.unparse(part)
                )


def _making(
    game: Game, statements: list[_CellStatement], names: dict[str, Any]
) -> tuple[int, ast.expr] | None:
    """The latest statement that gave a variable this game, or else that called `Game` for it."""
    holders = {name for name, value in names.items() if value is game}
    latest_first = list(enumerate(x.node for x in statements))[::-1]
    for place, node in latest_first:
        if isinstance(node, ast.Assign) and holders & _bound(node):
            return place, node.value
    for place, node in latest_first:
        for call in _at_top(node):
            if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("Game"):
                given = [*call.args, *(x.value for x in call.keywords)]
                if any(getattr(x, "value", None) == game.name for x in given):
                    return place, call
    return None


def _relied_on(made: ast.expr, place: int, statements: list[_CellStatement]) -> list[int]:
    """A statement has used each name as it then was. A function will use it as it is now."""
    needed: set[int] = set()
    waiting: list[tuple[ast.AST, int]] = [(made, place)]
    while waiting:
        node, place = waiting.pop()
        at_once = {x.id for x in _at_top(node, classes=True) if isinstance(x, ast.Name)}
        uses = [(name, place) for name in at_once & _read(node)]
        uses += [(name, len(statements)) for name in _read_later(node)]
        for name, before in uses:
            for found in set(_giving(name, statements[:before])) - needed:
                needed.add(found)
                waiting.append((statements[found].node, found))
    return sorted(needed)


def _giving(name: str, statements: list[_CellStatement]) -> Iterator[int]:
    """The last statement that bound a name, and any since that may have changed its value."""
    for place, (node, _) in reversed(list(enumerate(statements))):
        if name in _bound(node):
            yield place
            return
        if name in _changed(node) or (isinstance(node, ast.ImportFrom) and "*" in _bound(node)):
            yield place


def _at_top(node: ast.AST, classes: bool = False) -> Iterator[ast.AST]:
    """What runs with the statement itself, and so no function's body."""
    yield node
    hidden = isinstance(node, (*_SCOPES, ast.Lambda))
    hidden &= not (classes and isinstance(node, ast.ClassDef))
    for field, value in ast.iter_fields(node):
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, ast.AST) and not (hidden and field == "body"):
                yield from _at_top(part, classes)


def _read(node: ast.AST) -> set[str]:
    names = (x for x in ast.walk(node) if isinstance(x, ast.Name))
    return {x.id for x in names if isinstance(node, ast.AugAssign) or isinstance(x.ctx, ast.Load)}


def _read_later(node: ast.AST) -> set[str]:
    """The global names in a statement's functions. A variable of their own is none."""
    tables, found = [symtable.symtable(ast.unparse(node), "", "exec")], set[str]()
    while tables:
        tables += (table := tables.pop()).get_children()
        if isinstance(table, symtable.Function):
            found.update(table.get_globals())
    return found


def _bound(node: ast.stmt) -> set[str]:
    parts = list(_at_top(node))
    loops = {x for y in parts if isinstance(y, ast.comprehension) for x in ast.walk(y.target)}
    stored = (x for x in parts if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store))
    return {
        *(x.id for x in stored if x not in loops),
        *(x.name for x in parts if isinstance(x, _SCOPES)),
        *((x.asname or x.name).partition(".")[0] for x in parts if isinstance(x, ast.alias)),
    }


def _changed(node: ast.stmt) -> set[str]:
    """As `CARDS["Ace"] = 3` and `CARDS.append(ace)` change CARDS."""
    found: set[str] = set()
    for part in _at_top(node):
        match part:
            case ast.Subscript(owner, _, ast.Store() | ast.Del()):
                found |= _read(owner)
            case ast.Attribute(owner, _, ast.Store()):
                found |= _read(owner)
            case ast.Call(ast.Attribute(owner, method)) if method in _CHANGING:
                found |= _read(owner)
    return found
