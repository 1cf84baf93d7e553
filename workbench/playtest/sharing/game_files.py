"""A game's own files as they lie in a page. No path of the designer's computer goes with them."""

import ast
import contextlib
import dataclasses
import inspect
import os
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from workbench.engine.rulesets.registry import (
    data_folder,
    edition_of,
    is_shipped,
    sheet_file,
    sheet_path,
)
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files import toml
from workbench.files.atomic import FilePath
from workbench.files.formats import reading
from workbench.files.text import MEGABYTE, read_bytes, read_text
from workbench.gamecode.editions import Edition
from workbench.gamecode.guard import is_game_code
from workbench.kit import Game
from workbench.kit.flow.rewriting.parsing import syntax_tree

from ..journal.code import laid_out
from .cells import module_from_cells
from .fetching import Files
from .parcel import CODE, DATA

_TEXTS = ("rulebook.md", "examples.toml", "lessons.toml")
_LARGEST = 5 * MEGABYTE


@dataclasses.dataclass(frozen=True)
class GameFiles:
    source: str
    """What the page loads the game by."""
    code: Files
    """Nothing for a shipped game, which is a part of the workbench."""
    data: Files

    @property
    def names(self) -> list[str]:
        """Those of the designer's own code, and of the files that it reads."""
        return [path.removeprefix(f"{CODE}/") for path in self.code]

    def imports(self, library: str) -> bool:
        """Anywhere, as an import inside a rule may come late in a game."""
        names = (
            name
            for node in _nodes(self.code)
            if isinstance(node, ast.Import | ast.ImportFrom)
            for name in (getattr(node, "module", None), *(alias.name for alias in node.names))
        )
        return any(name and name.partition(".")[0] == library for name in names)


def game_files(game: Game, lessons: FilePath | None) -> GameFiles:
    """The defaults go as values. A sheet may hold private notes, and needs its reader's answers."""
    folder = data_folder(game)
    found = {x: folder / x for x in _TEXTS if folder and (folder / x).is_file()}
    texts = found | ({"lessons.toml": lessons} if lessons else {})
    data = {f"{DATA}/{name}": read_text(path, _LARGEST).encode() for name, path in texts.items()}
    data[f"{DATA}/defaults.toml"] = toml.dumps(RuleSet.default(game).to_dict()).encode()
    if is_shipped(game):
        return GameFiles(game.name, {}, data)
    edition = edition_of(game) or _imported(game) or module_from_cells(game)
    places = {name: f"{CODE}/{place}" for name, place in laid_out(edition).items()}
    code = {places[name]: file.text for name, file in edition.files.items()}
    private = {sheet_file(sheet_path(game)).resolve()} if game.sheet else set()
    for name, file in edition.files.items():
        for path in _named_files(file.text, file.path.parent):
            if path.resolve() not in private:
                place = PurePosixPath(places[name]).parent / path.relative_to(file.path.parent)
                with reading(path):
                    code.setdefault(place.as_posix(), read_bytes(path, _LARGEST))
    return GameFiles(places[""], code, data)


def _imported(game: Game) -> Edition | None:
    """The module that holds the game, if the designer has imported it themselves."""
    for module in list(sys.modules.values()):
        names = vars(module) if inspect.ismodule(module) else {}
        file, is_script = names.get("__file__"), names.get("__name__") == "__main__"
        if names.get("GAME") is game and file and is_game_code(file) and not is_script:
            return Edition.read(Path(file).resolve())
    return None


def _named_files(source: bytes, folder: Path) -> Iterator[Path]:
    """Files beside or below a module that it names, as in `HERE / "maps" / "north.txt"`."""
    texts = (x.value for x in _nodes({".py": source}) if isinstance(x, ast.Constant))
    names = [x for x in dict.fromkeys(texts) if isinstance(x, str) and _stays_inside(x)]
    for base in (folder, *(folder / name for name in names)):
        for name in names if os.path.isdir(base) else ():  # noqa: PTH112  Path's own raises.
            if os.path.isfile(base / name):  # noqa: PTH113
                yield base / name


def _stays_inside(name: str) -> bool:
    path = Path(name)
    return bool(path.parts) and not path.anchor and not any(x[0] == "." for x in path.parts)


def _nodes(files: Files) -> Iterator[ast.AST]:
    for path, text in files.items():
        with contextlib.suppress(SyntaxError, ValueError):  # A stray file in the game's package.
            yield from ast.walk(syntax_tree(text)) if path.endswith(".py") else ()
