"""What a state looks like: its scene, its scores, and how it stands, line by line."""

import enum
from collections.abc import Sequence
from typing import Any

from workbench.draw import Board, Card, Fact, Look, Scene, Tray
from workbench.gamecode.guard import guarded
from workbench.kit import GameState, Pile, Record, listening
from workbench.kit.narration import Event
from workbench.kit.records import clone, fields
from workbench.kit.secrets import hidden_fields, sees

from .bots.fortunes import score_of
from .rulesets.ruleset import RuleSet


def layers(rules: RuleSet) -> Sequence[str]:
    with guarded():
        return list(rules.game.layers(rules.values)) if rules.game.layers else []


def scores(rules: RuleSet, state: GameState) -> list[int]:
    return [score_of(rules.game, state, rules.values, player) for player in range(state.players)]


def standing(rules: RuleSet, state: GameState) -> list[tuple[int, list[Event]]]:
    """For each player: the game's `standing`, or else the score, and the lines that explain it."""
    game, found = rules.game, []
    for player in range(state.players):
        with guarded(), listening() as events:
            if game.standing:
                value = game.standing.value(state, rules.values, player)
            else:
                value = score_of(game, state, rules.values, player)
        found.append((int(value), events))
    return found


def scene(rules: RuleSet, state: GameState, look: Look | None = None) -> Scene:
    """The game's view, with the score and the standing first among its facts."""
    game, look, names = rules.game, look or Look(), layers(rules)
    if names and look.layer not in names:
        look = Look(names[0], look.viewers)
    with guarded():
        seen = game.view(state, rules.values, look) if game.view else _plain(rules, state, look)
        facts = [Fact(game.score_title, scores(rules, state))] if game.score else []
    if game.standing:
        facts.append(Fact(game.standing.title, [value for value, _ in standing(rules, state)]))
    titles = {fact.title for fact in seen.facts}
    seen.facts[:0] = [fact for fact in facts if fact.title not in titles]
    return seen


def scene_under(rules: RuleSet, state: GameState, look: Look) -> Scene:
    """How a position would look if other values were in force."""
    other = clone(state)
    with guarded():
        other.refresh(rules.values)
    return scene(rules, other, look)


def _plain(rules: RuleSet, state: GameState, look: Look) -> Scene:
    """For a game with no view: each field of the state as a row of cards."""
    made = Scene(rules.game.board(rules.values) if rules.game.board else Board([]))

    def visible(name: str, index: int = 0) -> bool:
        if look.viewers is None or name not in hidden_fields(type(state)):
            return True
        return any(sees(state, viewer, name, index) for viewer in look.viewers)

    def tray(title: str, value: Any, shown: bool) -> Tray:
        items = list(value) if isinstance(value, list) else [value]
        return (
            Tray(title, [Card(_text(x)) for x in items]) if shown else Tray(title, (), len(items))
        )

    for name in fields(type(state)):
        if name in fields(GameState):
            continue
        title, value = name.replace("_", " ").capitalize(), getattr(state, name)
        if isinstance(value, Pile) or not isinstance(value, list):
            made.trays.append(tray(title, value, visible(name)))
        elif value and isinstance(value[0], list):
            made.trays += [
                tray(f"{title} {n + 1}", x, visible(name, n)) for n, x in enumerate(value)
            ]
        else:
            cards = [Card(_text(x) if visible(name, n) else "?") for n, x in enumerate(value)]
            made.trays.append(Tray(title, cards))
    return made


def _text(value: Any) -> str:
    if isinstance(value, Record):
        return ", ".join(f"{name} {_text(part)}" for name, part in vars(value).items())
    return value.name.capitalize() if isinstance(value, enum.Enum) else str(value)
