"""Tells what kind of file a designer has handed over, and finds the variants in a folder."""

import contextlib
import itertools
import os
import re
from pathlib import Path

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import Game

from .atomic import FilePath, as_path
from .formats import game_of, parse, reading
from .positions import POSITION
from .saved_games import SAVED_GAME
from .text import SHEET_FORMATS, is_json, read_bytes, read_text
from .variants import VARIANT, read_variant

SHEET = "sheet"
_MOST_FILES = 100
_ENDINGS = (".toml", ".json", ".xlsx", ".csv", ".tsv", ".ods")
_HEAD = 4096
_LIKE_JSON = re.compile(rb'\W*\{\s*"')
_OUR_KEYS = re.compile(rb'"(?:format_version|moments)"|"saved game"')
_LIKE_TOML = re.compile(rb"""(?m)^(?:\xef\xbb\xbf)?[ \t]*(?:format|game) *= *["']""")


def file_meant(path: FilePath) -> FilePath:
    """The file that was saved under this name, which may have been given an ending."""
    file = as_path(path)
    found = [name for ending in _ENDINGS if os.path.isfile(name := f"{file}{ending}")]  # noqa: PTH113
    if not found or os.path.isfile(file):  # noqa: PTH113  Path's own raises on a long name.
        return path
    if len(found) > 1:
        raise WorkbenchError(f"{path} could be {' or '.join(found)}. Type its ending too.")
    return found[0]


def kind_of(path: FilePath, game: Game) -> str:
    """`SHEET`, or the name of a format. `game` serves for a typed file that names none."""
    suffix = as_path(path).suffix.lower()
    with reading(path):
        # The contents go before the ending, which a name such as "balance v1.2" lacks.
        contents = read_bytes(path, SAVED_GAME.limit)
        head = contents[:_HEAD]
        if suffix != ".toml" and not _LIKE_TOML.search(head):
            if not _OUR_KEYS.search(contents) and is_json(contents.decode("utf-8-sig", "replace")):
                raise WorkbenchError(f"This is JSON, but no saved game. {SHEET_FORMATS}")
            return SAVED_GAME.name if suffix == ".json" or _LIKE_JSON.match(head) else SHEET
        data = parse(read_text(path, VARIANT.limit))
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
