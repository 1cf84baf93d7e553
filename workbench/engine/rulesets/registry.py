"""Finds a game by its name, or by the path of a rule module that the user passes."""

import importlib
import inspect
import os
from pathlib import Path
from types import ModuleType

from workbench.errors import WorkbenchError, suggestion
from workbench.folders import shipped_folder
from workbench.gamecode.editions import Edition
from workbench.kit import Game

SHIPPED = (
    "sector-control",
    "corners",
    "sector",
    "galactic-expansion",
    "event-system",
    "pig",
    "connect-four",
    "harbour-whispers",
    "night-market",
    "guild-town",
    "flood-watch",
)

GameSource = str | os.PathLike[str] | Game
_own_games: dict[str, Game] = {}
_editions: dict[Game, Edition] = {}


def load_game(source: GameSource | Edition) -> Game:
    """The game that the user asked for. A path runs that module, so never pass a file's words."""
    if isinstance(source, Game):
        game = source
        if _is_other_edition(game, _own_games.get(game.name)):
            return game  # It may be older, or still on trial.
    elif isinstance(source, Edition):
        # An older edition, which a worker may be sent, does not take over the game's name.
        _own_games.setdefault((game := _game_of(source)).name, game)
        return game
    elif not isinstance(source, str | os.PathLike):
        raise WorkbenchError(f"A game is given by its name, its path or its Game, not {source!r}.")
    elif source in SHIPPED or not _is_path(source):
        return named_game(str(source))
    else:
        game = _game_of(Edition.read(Path(source).expanduser().resolve()))
    adopt(game)
    return game


def adopt(game: Game) -> None:
    """Make it the game that its name stands for."""
    if game.name not in SHIPPED:
        _own_games[game.name] = game


def named_game(name: str) -> Game:
    """A shipped game, or one that the user has already loaded. Safe for a name read from a file."""
    if name in SHIPPED:
        module = importlib.import_module(f"workbench.games.{name.replace('-', '_')}")
        return _game_in(module, name)
    if name in _own_games:
        return _own_games[name]
    hint = suggestion(name, [*SHIPPED, *_own_games, *filter(os.path.isfile, [f"{name}.py"])])
    raise WorkbenchError(
        f'No game is named "{name}". {hint} For a game of your own, pass the path of its module.'
    )


def source_of(game: Game) -> GameSource:
    """The name or the path that `load_game` finds a game by, as it then is."""
    if is_shipped(game):
        return game.name
    return _editions[game].path if game in _editions else game


def edition_of(game: Game) -> Edition | None:
    """The very texts that a game was loaded from, if it was loaded by its path."""
    return _editions.get(game)


def title_of(game: Game) -> str:
    return game.title or game.name


def name_title(name: str) -> str:
    """A title for a game that is known only by its name."""
    return name.replace("-", " ").replace("_", " ").title()


def is_shipped(game: Game) -> bool:
    return game.name in SHIPPED and named_game(game.name) is game


def shipped_package(name: str) -> Path:
    """The folder of a shipped game's code."""
    return Path(__file__).resolve().parents[2] / "games" / name.replace("-", "_")


def module_folder(game: Game) -> Path:
    """For a game in a notebook's cells, the notebook's own. For a `rules` package, its parent."""
    file = Path(inspect.unwrap(game.setup).__code__.co_filename)
    if file.parent.name == "rules" and (file.parent.parent / "__init__.py").is_file():
        return file.parent.parent
    return file.parent if file.is_file() else Path()


def data_folder(game: Game) -> Path | None:
    """Where a game's defaults, lessons and rulebook lie, if it has any."""
    if not game.data:
        return None
    beside = module_folder(game) / game.data
    for folder in (beside, shipped_folder("data") / game.data):
        if folder.is_dir():
            return folder
    raise WorkbenchError(f"{game.name} keeps its data in {beside}, which does not exist.")


def sheet_path(game: Game) -> Path:
    """A game's own sheet: in its data folder if it is there, and else beside its module."""
    folder = data_folder(game)
    if folder and sheet_file(folder / game.sheet).exists():
        return folder / game.sheet
    return module_folder(game) / game.sheet


def sheet_file(path: Path) -> Path:
    """Without the tab in "deck.xlsx#Draft 2"."""
    return path if path.exists() else path.parent / (path.name.rpartition("#")[0] or path.name)


def _is_path(source: str | os.PathLike[str]) -> bool:
    if not isinstance(source, str):
        return True
    return source.endswith(".py") or os.path.isfile(os.path.join(source, "__init__.py"))  # noqa: PTH113, PTH118


def _is_other_edition(game: Game, known: Game | None) -> bool:
    return known is not None and game in _editions and source_of(known) == source_of(game)


def _game_of(edition: Edition) -> Game:
    game = _game_in(edition.load(), str(edition.path))
    _editions[game] = edition
    return game


def _game_in(module: ModuleType, where: str) -> Game:
    game = getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise WorkbenchError(f"{where} is no rule module: it must end with `GAME = Game(...)`.")
    return game
