"""The sheet that a game takes its default cards from."""

import functools
from pathlib import Path
from typing import Any

import pydantic

from workbench.engine.rulesets.registry import sheet_file
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.kit import Game, GameState, Parameters, param

from ..reader.reading import SheetSource, split_tab
from .importing import CardImport, CardTable

_HOW = "Pass sheet_answers={} to the Game, or link the module in Files and answer there."


def rows_in(game: Game, path: Path) -> dict[str, Any]:
    """A file is read again once it has been saved, or a question about it has been answered."""
    file = sheet_file(path)
    stamp = (file.stat().st_mtime_ns, file.stat().st_size) if file.exists() else None
    source = _source(game, path)
    return dict(_read(source, (stamp, *source.remembered().items()))["cards"])


@functools.lru_cache(32)
def _source(game: Game, path: Path) -> SheetSource[CardImport]:
    """Into rules that hold nothing else, as the game's own may not be valid without their cards."""
    table: Any = game.rules.model_fields[game.cards].annotation, param("Cards", default=())
    rules = pydantic.create_model("Sheet", __base__=Parameters, cards=table)
    empty = Game(game.name, rules, GameState, print, cards="cards", sheet=game.sheet)
    subject = CardTable(RuleSet(empty, rules()))
    subject.how_to_answer = _HOW
    return SheetSource(subject, *split_tab(path), tuple(game.sheet_answers.items()))


@functools.lru_cache(32)
def _read(source: SheetSource[CardImport], stamp: object) -> RuleSet:
    return source.read().taken().rules
