"""The arguments that commands share, and the rules that they add up to.

def simulate(game: GameName, variant: Variant = None, cards: Cards = None,
             players: Players = None, sets: Sets = None, as_json: AsJson = False) -> None:
    rules = tweaked(game, variant, cards, players, sets)
"""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.engine.rulesets.keys import split_assignment
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help=f"{', '.join(SHIPPED)}, or the path of a rule module.")
]

Variant = Annotated[
    Path | None, typer.Option("--rules", metavar="VARIANT.toml", help="Start from a variant.")
]
Cards = Annotated[
    Path | None,
    typer.Option(
        "--cards",
        metavar="SHEET",
        help="Take the cards from a spreadsheet. deck.xlsx#Tab picks a tab.",
    ),
]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.")]
Sets = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change a value. `workbench rules` lists them."
    ),
]

Games = Annotated[int, typer.Option("--games", metavar="N", help="How many games to play.")]
Bots = Annotated[
    str,
    typer.Option(
        "--bots", metavar="LIST", help="random, heuristic, search[:N] or a style; or one a seat."
    ),
]
Seed = Annotated[
    int, typer.Option("--seed", metavar="N", help="The same seed gives the same games.")
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", metavar="N", help="Cores to use. By default, all.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="DASK_ADDRESS", help="Run on a Dask cluster.")
]

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
Port = Annotated[
    int | None, typer.Option("--port", metavar="N", min=1, max=65535, help="The port to listen on.")
]


def tweaked(
    game: str,
    variant: Path | None = None,
    cards: Path | None = None,
    players: int | None = None,
    sets: Sequence[str] | None = None,
) -> RuleSet:
    """A game's rules with the tweaks applied in this order, however they were typed."""
    rules = RuleSet.default(game)
    if variant:
        from workbench.files.variants import load_variant

        rules = load_variant(variant, rules.game)
    if cards:
        from workbench.files.sheets import read_cards

        sheet = read_cards(rules, cards)
        remark(str(sheet))
        rules = sheet.rules
    changes = as_changes([*[f"players={players}"] * (players is not None), *(sets or ())])
    return rules.tweak(changes) if changes else rules


def as_changes(sets: Sequence[str] | None) -> dict[str, str]:
    """One tweak, whose values are checked together, so one may rely on another that follows it."""
    changes: dict[str, str] = {}
    for key, value in map(split_assignment, sets or ()):
        changes.pop(key, None)
        changes[key] = value
    return changes


def remark(text: str) -> None:
    """Anything that is not the result goes to standard error."""
    print(text, file=sys.stderr)


def print_json(result: Mapping[str, Any]) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))
