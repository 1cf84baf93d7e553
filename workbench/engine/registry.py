"""Finds a game by its name, or by the path of a rule module that the user passes."""

import hashlib
import importlib
import importlib.util
import inspect
import linecache
import os
import sys
from pathlib import Path
from types import ModuleType

from workbench.errors import WorkbenchError, suggestion
from workbench.kit import Game

from .guard import guarded

SHIPPED = (
    "sector-control",
    "corners",
    "sector",
    "galactic-expansion",
    "event-system",
    "pig",
    "connect-four",
)

GameSource = str | os.PathLike[str] | Game
_own_games: dict[str, Game] = {}
_paths: dict[Game, Path] = {}


def load_game(source: GameSource) -> Game:
    """The game that the user asked for. A path runs that module, so never pass a file's words."""
    if isinstance(source, Game):
        game = source
    elif not isinstance(source, str | os.PathLike):
        raise WorkbenchError(f"A game is given by its name, its path or its Game, not {source!r}.")
    elif source in SHIPPED or not _is_path(source):
        return named_game(str(source))
    else:
        game = _load_path(Path(source).expanduser().resolve())
    if game.name not in SHIPPED:
        _own_games[game.name] = game
    return game


def named_game(name: str) -> Game:
    """A shipped game, or one that the user has already loaded. Safe for a name read from a file."""
    if name in SHIPPED:
        module = importlib.import_module(f"workbench.games.{name.replace('-', '_')}")
        return _game_in(module, name)
    if name in _own_games:
        return _own_games[name]
    hint = suggestion(name, [*SHIPPED, *_own_games])
    raise WorkbenchError(
        f'No game is named "{name}". {hint} For a game of your own, pass the path of its module.'
    )


def source_of(game: Game) -> GameSource:
    """What another process passes to `load_game` to get the same game."""
    if game.name in SHIPPED and named_game(game.name) is game:
        return game.name
    return _paths.get(game, game)


def shipped_folder(name: str) -> Path:
    """The `data` or `notebooks` folder, inside the wheel or at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "shipped" / name
    return installed if installed.is_dir() else package.parent / name


def shipped_package(name: str) -> Path:
    """The folder of a shipped game's code."""
    return Path(__file__).resolve().parents[1] / "games" / name.replace("-", "_")


def data_folder(game: Game) -> Path | None:
    """Where a game's defaults, lessons and rulebook lie, if it has any."""
    if not game.data:
        return None
    beside = Path(inspect.unwrap(game.setup).__code__.co_filename).parent / game.data
    for folder in (beside, shipped_folder("data") / game.data):
        if folder.is_dir():
            return folder
    raise WorkbenchError(f"{game.name} keeps its data in {beside}, which does not exist.")


def _is_path(source: str | os.PathLike[str]) -> bool:
    if not isinstance(source, str):
        return True
    return source.endswith(".py") or os.path.isfile(os.path.join(source, "__init__.py"))  # noqa: PTH113, PTH118


def _load_path(path: Path) -> Game:
    if path.name == "__init__.py":
        path = path.parent
    entry = path / "__init__.py" if path.is_dir() else path
    if not entry.is_file() or entry.suffix != ".py":
        raise WorkbenchError(f"There is no rule module at {path}.")
    sources = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    # The module is named after its text, so an edited file is always loaded anew.
    digest = hashlib.sha256(os.fsencode(path))
    for source in sources:
        try:
            digest.update(source.read_bytes())
        except OSError as error:
            raise WorkbenchError(f"Cannot read {source}: {error.strerror}.") from None
    name = f"workbench_game_{digest.hexdigest()[:16]}"
    if name not in sys.modules:
        for source in sources:
            linecache.cache.pop(str(source), None)
        _run_module(name, entry)
    game = _game_in(sys.modules[name], str(path))
    _paths[game] = path
    return game


def _run_module(name: str, entry: Path) -> None:
    spec = importlib.util.spec_from_file_location(name, entry)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Cached bytecode would miss an edit that keeps the file's size, made within a second.
    writes, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with guarded(seconds=60):
            exec(compile(entry.read_bytes(), str(entry), "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    finally:
        sys.dont_write_bytecode = writes


def _game_in(module: ModuleType, where: str) -> Game:
    game = getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise WorkbenchError(f"{where} is no rule module: it must end with `GAME = Game(...)`.")
    return game
