"""The arguments that commands share. `Tweaks` and `RunOptions` each stand for several."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.balance import GAMES
from workbench.engine.rulesets.keys import split_assignment
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from .plumbing import option, remark, switch

Sets = Annotated[
    list[str] | None, option("--set", "KEY=VALUE", "Change a value. `workbench rules` lists them.")
]
Lineup = Annotated[
    str,
    option("--bots", "LIST", "random, heuristic, search[:N], learnt or a style; or a list."),
]
Seed = Annotated[int, option("--seed", "N", "The same seed gives the same games.")]
AsJson = Annotated[bool, switch("--json", "Print one JSON object and nothing else.")]
Lessons = Annotated[Path | None, option("--lessons", "FILE", "A course of your own.")]
GAME = typer.Argument(metavar="GAME", help=f"{', '.join(SHIPPED)}, or the path of a rule module.")
_SHEET = "Take the cards from a spreadsheet. deck.xlsx#Tab picks a tab."
_ANSWER = "Answer a question about a sheet. It is remembered for that file."


@dataclasses.dataclass(frozen=True)
class Tweaks:
    """GAME and TWEAKS in docs/cli.md."""

    game: Annotated[str, GAME]
    variant: Annotated[Path | None, option("--rules", "VARIANT.toml", "Start from a variant.")] = (
        None
    )
    cards: Annotated[Path | None, option("--cards", "SHEET", _SHEET)] = None
    players: Annotated[int | None, option("--players", "N", "How many play.")] = None
    sets: Sets = None
    answers: Annotated[list[str] | None, option("--answer", "KEY=ANSWER", _ANSWER)] = None

    def rules(self) -> RuleSet:
        """The tweaks apply in this order, however they were typed."""
        rules = RuleSet.default(self.game)
        if self.variant:
            from workbench.files.variants import load_variant

            rules = load_variant(self.variant, rules.game)
        if self.cards:
            from workbench.files.sheets import read_cards

            sheet = read_cards(rules, self.cards, answers=as_answers(self.answers))
            remark(str(sheet))
            rules = sheet.rules
        elif self.answers:
            raise WorkbenchError("--answer is for a question about a sheet, and none is given.")
        seats = [] if self.players is None else [f"players={self.players}"]
        changes = as_changes([*seats, *(self.sets or ())])
        return rules.tweak(changes) if changes else rules


@dataclasses.dataclass(frozen=True)
class RunOptions:
    """RUN in docs/cli.md. The Python functions take each by the same name: `**vars(run)`."""

    games: Annotated[int, option("--games", "N", "How many games to play.")] = GAMES
    bots: Lineup = "heuristic"
    seed: Seed = 0
    jobs: Annotated[int | None, option("--jobs", "N", "Cores to use. By default, all.")] = None
    scheduler: Annotated[
        str | None, option("--scheduler", "DASK_ADDRESS", "Run on a Dask cluster.")
    ] = None


def as_changes(sets: Sequence[str] | None) -> dict[str, str]:
    """One tweak, whose values are checked together, so one may rely on another that follows it."""
    changes: dict[str, str] = {}
    for key, value in map(split_assignment, sets or ()):
        changes.pop(key, None)
        changes[key] = value
    return changes


def as_answers(given: Sequence[str] | None) -> dict[str, str]:
    """A key quotes the sheet, so it may hold an equals sign itself."""
    if wrong := [text for text in given or () if "=" not in text]:
        raise WorkbenchError(f'`{wrong[0]}` needs the form KEY=ANSWER, as in "column Qty=count".')
    return {key: answer for key, _, answer in (text.rpartition("=") for text in given or ())}


def print_json(result: Mapping[str, Any]) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))
