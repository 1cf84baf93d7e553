"""Positions: what is on the table, in a TOML file that can be typed from a photo of a playtest."""

from collections.abc import Mapping
from typing import Any

from workbench.engine.play.match import Match
from workbench.engine.rulesets.registry import GameSource
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.errors import WorkbenchError
from workbench.gamecode.guard import guarded
from workbench.kit import Game, GameState, Position, listening

from . import toml
from .atomic import FilePath
from .formats import Format, game_of, read_document, reading, write_text
from .validation import refusal, refuse_keys, validated
from .variants import VariantHeading, rules_from, stated, take_heading, warn

POSITION = Format("position")


def load_position(
    path: FilePath, game: GameSource | None = None, *, changes: Mapping[str, Any] | None = None
) -> tuple[RuleSet, Position]:
    """Read a position and its rules, tweaked by any `changes`. An impossible one is refused."""
    rules, position, notices = read_position(path, game, changes)
    warn(path, notices)
    return rules, position


def read_position(
    path: FilePath, game: GameSource | None = None, changes: Mapping[str, Any] | None = None
) -> tuple[RuleSet, Position, list[str]]:
    """`load_position`, with its warnings as a list."""
    with reading(path):
        data = read_document(path, POSITION)
        found = game_of(data, game)
        own = [field.alias or name for name, field in position_class(found).model_fields.items()]
        known = [*own, "game", "players", *POSITION.header, *VariantHeading.model_fields]
        refuse_keys((key for key in data if key not in known), known)
        pieces = {key: data.pop(key) for key in own if key in data}
        heading = take_heading(data)
        rules, notices = rules_from(found, heading, data)
    rules = rules.tweak(changes) if changes else rules
    with reading(path):
        position = position_from_dict(rules, pieces)
        # What the workbench wrote, or what only the changes made impossible, still opens.
        if (found_wrong := misfits(rules, position)) and not (heading.defaults or changes):
            raise refusal(found_wrong)
        return rules, position, notices + found_wrong


def save_position(rules: RuleSet, position: Position, path: FilePath) -> None:
    """Write a position, with whatever its rules change from the defaults."""
    checked_rules(rules)
    if not isinstance(position, position_class(rules.game)):
        raise WorkbenchError(f"This needs a position of {rules.game.name}, not {position!r:.60}.")
    pieces = position_to_dict(position)
    position_from_dict(rules, pieces)
    top = {"game": rules.game.name, "name": rules.name or None, "notes": rules.notes or None}
    stamps, sections = stated(rules, without="players")
    lines = [toml.line([key], value) + "\n" for key, value in pieces.items()]
    text = toml.dumps({**POSITION.header, **top}) + f"{stamps}\nplayers = {rules.players}\n"
    write_text(path, POSITION, text + "".join(lines) + sections)


def position_from_dict(rules: RuleSet, data: Mapping[str, Any]) -> Position:
    """A position from a file's keys, checked by putting it on the table."""
    if not isinstance(data, Mapping):
        raise WorkbenchError(f"A position maps keys to values, and this is {data!r:.60}.")
    pieces = dict(data)
    if "game" in pieces:
        game_of(pieces, rules.game)
    if (players := pieces.pop("players", rules.players)) != rules.players:
        raise WorkbenchError(f"The position has {players!r} players, the rules {rules.players}.")
    position = validated(position_class(rules.game), pieces)
    Match(rules, position=position)
    return position


def misfits(rules: RuleSet, position: Position) -> list[str]:
    """What in a position these rules never give, though it can be put on the table."""
    state = Match(rules, position=position).state
    with guarded():
        return position.misfits(state, rules.values)


def position_to_dict(position: Position) -> dict[str, Any]:
    """The reverse of `position_from_dict`. What was not given stays so."""
    return position.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)


def position_of(rules: RuleSet, state: GameState) -> Position:
    """What is on the table in a game under way."""
    with guarded(), listening():
        return position_class(rules.game).of(state, rules.values)


def position_class(game: Game) -> type[Position]:
    if game.position is None:
        raise WorkbenchError(f"{game.name} has no positions: its Game gives no `position`.")
    return game.position
