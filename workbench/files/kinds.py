"""Tells what kind of file a designer has handed over, and finds the variants in a folder."""

import contextlib
import itertools
from pathlib import Path

from workbench.engine.rules import RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import Game

from .atomic import FilePath, as_path
from .documents import game_of, parse, reading
from .positions import POSITION
from .saved import SAVED_GAME
from .text import decode, read_bytes
from .variants import VARIANT, read_variant

SHEET = "sheet"
_MOST_FILES = 100


def kind_of(path: FilePath, game: Game) -> str:
    """`SHEET`, or the name of a format. `game` serves for a typed file that names none."""
    suffix = as_path(path).suffix.lower()
    if suffix != ".toml":
        return SAVED_GAME.name if suffix == ".json" else SHEET
    with reading(path):
        data = parse(decode(read_bytes(path, VARIANT.limit))[0])
        if "format" in data:
            return str(data["format"])[:60]
        game = game if data.get("game", game.name) == game.name else game_of(data)
    pieces = set(game.position.model_fields if game.position else ()) - set(game.rules.model_fields)
    return POSITION.name if pieces & set(data) else VARIANT.name


def variants_in(folder: Path, game: Game) -> dict[Path, RuleSet]:
    """A game's variants in a folder and in its `variants` folder, but for any with a warning."""
    found = {}
    paths = itertools.chain(folder.glob("*.toml"), folder.glob("variants/*.toml"))
    for path in sorted(itertools.islice(paths, _MOST_FILES)):
        with contextlib.suppress(WorkbenchError):
            rules, notices = read_variant(path, game)
            if not notices:
                found[path] = rules
    return found
