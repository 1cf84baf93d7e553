"""What a state looks like: its scene, its scores, and how it stands, line by line."""

import operator
from collections.abc import Sequence

from workbench.draw import Board, Fact, Look, Scene
from workbench.gamecode.guard import guarded
from workbench.kit import GameState, listening
from workbench.kit.derived.steps_view import steps_view
from workbench.kit.narration import Event, with_names
from workbench.kit.records import clone

from .bots.fortunes import score_of
from .rulesets.ruleset import RuleSet


def layers(rules: RuleSet) -> Sequence[str]:
    with guarded():
        return list(rules.game.layers(rules.values)) if rules.game.layers else []


def layer_named(rules: RuleSet, name: str) -> str:
    """A heatmap by its name, with "Player 1" for a player's own. "" if there is none such."""
    wanted = with_names(name).casefold()
    return next((x for x in layers(rules) if with_names(x).casefold() == wanted), "")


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
        look = Look(layer_named(rules, look.layer) or names[0], look.viewers)
    with guarded():
        seen = game.view(state, rules.values, look) if game.view else _plain(rules, state, look)
        facts, titles = [], {fact.title for fact in seen.facts}
        if game.score and game.score_title not in titles:
            facts.append(Fact(game.score_title, scores(rules, state)))
    if game.standing and game.standing.title not in titles:
        facts.append(Fact(game.standing.title, [value for value, _ in standing(rules, state)]))
    seen.facts[:0] = facts
    return seen


def scene_under(rules: RuleSet, state: GameState, look: Look) -> Scene:
    """How a position would look if other values were in force."""
    other = clone(state)
    with guarded():
        other.refresh(rules.values)
    return scene(rules, other, look)


def _plain(rules: RuleSet, state: GameState, look: Look) -> Scene:
    game, values = rules.game, rules.values
    rows = operator.attrgetter(game.cards)(values) if game.cards else ()
    return steps_view(state, values, look, game.board(values) if game.board else Board([]), rows)
