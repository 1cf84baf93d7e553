"""The game that ends a course, against a bot that plays well and now and then slips."""

import dataclasses
import random

from workbench.engine.match import Match
from workbench.engine.rules import RuleSet
from workbench.engine.thinking import Thought
from workbench.errors import WorkbenchError

from .lessons import Finale
from .templates import fill_data, values_of


def finale_rules(finale: Finale, variant: RuleSet) -> RuleSet:
    """The variant with the finale's own values, if it can take them."""
    seats = {} if finale.players is None else {"players": finale.players}
    try:
        return variant.tweak({**seats, **fill_data(finale.set, values_of(variant))})
    except WorkbenchError:
        return variant


def gentle_thought(match: Match, slips: float) -> Thought:
    """The heuristic's choice, but a random one for this share of decisions."""
    thought = match.think("heuristic")
    dice = random.Random(f"{match.seed} {match.now.decisions}")
    if dice.random() < slips:
        return dataclasses.replace(thought, value=dice.choice(match.choices).value)
    return thought
