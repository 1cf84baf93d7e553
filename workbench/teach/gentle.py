"""The game that ends a course, against a bot that plays well and now and then slips."""

import dataclasses
import random

from workbench.engine.history import Moment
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


class GentleMatch(Match):
    """Its seats' bots make this share of their decisions at random. A named bot never slips."""

    def __init__(self, rules: RuleSet, seed: int, slips: float) -> None:
        super().__init__(rules, seed)
        self.slips = slips

    def think(self, bot: str = "", moment: Moment | None = None) -> Thought:
        thought, moment = super().think(bot, moment), moment or self.now
        dice = random.Random(f"{self.seed} {moment.decisions}")
        if bot or dice.random() >= self.slips:
            return thought
        legal = [choice.value for choice in moment.options if not choice.refusal]
        return dataclasses.replace(thought, value=dice.choice(legal))
