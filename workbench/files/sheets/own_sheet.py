"""The sheet that a game takes its default cards from."""

import functools
from pathlib import Path
from typing import Any

import pydantic

from workbench.engine.rulesets.registry import sheet_file
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.kit import Game, GameState, Parameters, param

from .cards import read_cards


def rows_in(game: Game, path: Path) -> dict[str, Any]:
    """A file is read again once it has been saved."""
    file = sheet_file(path)
    stamp = (file.stat().st_mtime_ns, file.stat().st_size) if file.exists() else None
    return dict(_read(game, path, stamp)["cards"])


@functools.lru_cache(32)
def _read(game: Game, path: Path, stamp: object) -> RuleSet:
    """Into rules that hold nothing else, as the game's own may not be valid without their cards."""
    table: Any = game.rules.model_fields[game.cards].annotation, param("Cards", default=())
    rules = pydantic.create_model("Sheet", __base__=Parameters, cards=table)
    empty = Game(game.name, rules, GameState, print, cards="cards", sheet=game.sheet)
    return read_cards(RuleSet(empty, rules()), path).rules
