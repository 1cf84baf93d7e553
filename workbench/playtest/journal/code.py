"""A designer's own code as the journal keeps it: what was edited, and the way back to it."""

import ast
import contextlib
import difflib
import io
import tokenize
from collections.abc import Sequence
from pathlib import Path

import pydantic

from workbench.engine.rulesets.registry import edition_of, is_shipped, shipped_package
from workbench.errors import WorkbenchError, some
from workbench.files.atomic import FilePath, as_path, write_atomic
from workbench.files.validation import FileTable
from workbench.gamecode.editions import Edition, File, is_part
from workbench.kit import Game
from workbench.kit.flow.rewriting.parsing import syntax_tree

_MOST_LINES, _MOST_NAMED = 400, 5
_PACKAGE = "__init__.py"


class KeptFile(FileTable):
    """`module` is its name in an `Edition`, and `path` starts beside the rule module."""

    module: str
    path: str
    text: str

    @pydantic.field_validator("path")
    @classmethod
    def _leads_nowhere_else(cls, path: str) -> str:
        steps = path.split("/")
        if {"", ".", ".."} & set(steps) or set(path) & set("\\:\0") or not path.endswith(".py"):
            raise ValueError("it must name a .py file in or under the game's folder")
        return path

    @property
    def data(self) -> bytes:
        """The bytes that it was read from."""
        with contextlib.suppress(SyntaxError, UnicodeError, LookupError):
            return self.text.encode(_encoding(self.text.encode()))
        return self.text.encode()


Code = tuple[KeptFile, ...]


class CodeEdit(FileTable):
    """`parts` are the functions, classes and constants that it touches."""

    file: str
    parts: tuple[str, ...]
    diff: str

    @property
    def words(self) -> str:
        return f"{self.file} edited" + f": {some(self.parts, _MOST_NAMED)}" * bool(self.parts)


def kept_code(game: Game) -> Code:
    """Nothing for a shipped game, nor for one that was not loaded by its path."""
    edition = edition_of(game)
    return _kept(edition) if edition else ()


def shown_code(game: Game) -> Code:
    """As `kept_code`, but a shipped game has its own, for a copy to be set against."""
    return _kept(Edition.read(shipped_package(game.name))) if is_shipped(game) else kept_code(game)


def same_code(one: Code, other: Code) -> bool:
    return {x.module: x.text for x in one} == {x.module: x.text for x in other}


def edits(old: Code, new: Code) -> tuple[CodeEdit, ...]:
    """One for each file that differs. A side whose code is not known gives none."""
    before, after = ({file.module: file for file in side} for side in (old, new))
    found = []
    for module, file in (before | after).items() if old and new else ():
        was, now = (x[module].text.splitlines() if module in x else [] for x in (before, after))
        if was != now:
            lines = list(difflib.unified_diff(was, now, n=2, lineterm=""))[2:]
            if (more := len(lines) - _MOST_LINES) > 0:
                lines[_MOST_LINES:] = [f"… and {more:,} more lines"]
            found.append(CodeEdit(file=file.path, parts=_touched(was, now), diff="\n".join(lines)))
    return tuple(found)


def edition_beside(code: Code, game: Game) -> Edition:
    """Kept code as if it lay where the game does, so that it finds the game's data.

    Nothing is written, and nothing runs until the edition is loaded.
    """
    today = edition_of(game)
    folder, known = (today.path.parent, today.files) if today else (Path.cwd(), {})
    root = _root(code)
    files = {}
    for file in code:
        elsewhere = file.module in known and not is_part(file.module)
        path = known[file.module].path if elsewhere else folder / file.path
        files[file.module] = File(path, file.data)
    return Edition(folder / root, files)


def write_code(code: Code, folder: FilePath) -> Path:
    """Write the files in a folder that holds nothing yet, and return the rule module's path."""
    target = as_path(folder)
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise WorkbenchError(f"{folder} already exists, and was left as it is. Name a new one.")
    except OSError as error:
        raise WorkbenchError(f"Cannot write {folder}: {error.strerror}.") from None
    for file in code:
        write_atomic(target / file.path, file.data)
    return target / _root(code)


def _root(code: Code) -> str:
    return next(file.path for file in code if not file.module).removesuffix(f"/{_PACKAGE}")


def laid_out(edition: Edition) -> dict[str, str]:
    """By module, where each file must lie if the game is to load from one folder."""

    def place(module: str, file: File) -> str:
        if is_part(module):
            return file.path.relative_to(edition.path.parent).as_posix()
        return module.replace(".", "/") + (f"/{_PACKAGE}" if file.is_package else ".py")

    return {module: place(module, file) for module, file in sorted(edition.files.items())}


def _kept(edition: Edition) -> Code:
    return tuple(
        KeptFile(module=module, path=path, text=_text(edition.files[module].text))
        for module, path in laid_out(edition).items()
    )


def _encoding(data: bytes) -> str:
    """A byte order mark stays in the text, so that the bytes can be made again."""
    return tokenize.detect_encoding(io.BytesIO(data).readline)[0].removesuffix("-sig")


def _text(data: bytes) -> str:
    with contextlib.suppress(SyntaxError, UnicodeError):
        return data.decode(_encoding(data))
    return data.decode(errors="replace")  # A stray file in the package, which nothing imports.


def _touched(was: Sequence[str], now: Sequence[str]) -> tuple[str, ...]:
    before, after = _parts(was), _parts(now)
    return tuple(name for name in after | before if before.get(name) != after.get(name))


def _parts(lines: Sequence[str]) -> dict[str, str]:
    """Each name that a module defines, with its meaning. Comments and layout are no part of it."""
    found = {}
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in syntax_tree("\n".join(lines).lstrip("\ufeff")).body:
            match node:
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                    found[name] = ast.dump(node)
                case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                    found[name] = ast.dump(node)
    return found
