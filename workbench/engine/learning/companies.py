"""Whom a bot plays with while it learns."""

from collections.abc import Iterator

from workbench.compiler import CannotCompileError
from workbench.errors import WorkbenchError

from ..bots.compiled import Native, engine_for
from ..bots.learnt.minds import with_learning
from ..bots.learnt.net import marker
from ..bots.recipes import LEARNT, Recipe, recipes_in
from ..bots.search import tree_size
from ..bots.table import laid_table
from ..checks import second_opinion
from ..rulesets.registry import is_shipped
from ..rulesets.ruleset import RuleSet
from .batches import Company
from .pupil import CRITICS

_DEALS = -(2**62)
"""Training's seeds lie far from those that anyone runs, so a bot is never tested on its lessons."""


def companies(rules: RuleSet, recipe: Recipe) -> Iterator[Company]:
    """Self-play alone breeds habits that work only against itself, so half is against chance."""
    everyone, together = (1 << rules.players) - 1, rules.sides.together
    itself = Company(table_for(rules, recipe, everyone), everyone, CRITICS[0])
    for seats in rules.sides.members:
        if together or not recipe.against:
            yield itself
        if not together:
            pupils = sum(1 << seat for seat in seats)
            yield Company(table_for(rules, recipe, pupils), pupils, CRITICS[1])


def table_for(rules: RuleSet, recipe: Recipe, pupils: int) -> Native:
    game, rival = with_learning(rules.game), recipe.against or "random"
    learning = [bool(pupils >> seat & 1) for seat in range(rules.players)]
    table = laid_table(game, [LEARNT if x else rival for x in learning], _DEALS + recipe.seed)
    for style, is_pupil in zip(table.styles, learning):
        if is_pupil or recipes_in(game, [rival]):
            style._net = marker(0 if is_pupil else 1)
    try:
        if not is_shipped(rules.game):
            second_opinion.give(
                plain := engine_for(rules.game), rules, ["heuristic"] * rules.players
            )
            if plain.code is None:
                raise CannotCompileError(plain.obstacle)
        size = tree_size(max(seat.simulations for seat in table.seats))
        return engine_for(game).load(table, rules.values, size)
    except CannotCompileError as error:
        raise too_slow(rules, error) from None


def too_slow(rules: RuleSet, obstacle: CannotCompileError) -> WorkbenchError:
    return WorkbenchError(
        f"A bot cannot learn {rules.game.name}, because that takes many thousands of games and "
        f"these rules run as plain Python. {obstacle}."
    )
