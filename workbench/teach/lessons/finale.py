"""The game that ends a course, against a bot that plays well and now and then slips."""

import dataclasses
import operator
import random
from collections.abc import Collection
from typing import Any

from workbench.engine.play.history import Moment, Thought
from workbench.engine.play.match import Match
from workbench.engine.rulesets.keys import split_key
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from ..stage import fixed_values
from ..templates import values_of
from .course import Course, Finale


def course_rules(course: Course, variant: RuleSet) -> RuleSet:
    """The variant that a course teaches: the given one, with what the course was made under.

    Lessons made under a variant each fix its values, and the last has the latest. A course whose
    finale has a `set` of its own is not such a one.
    """
    lessons = course.lessons
    if not lessons or "set" in course.finale.model_fields_set:
        return variant
    seated = variant.players == RuleSet.default(variant.game).players
    players = lessons[-1].players if seated and all(x.players for x in lessons) else None
    return _with(variant, players, lessons[-1].set if all(x.set for x in lessons) else {})


def finale_rules(finale: Finale, variant: RuleSet) -> RuleSet:
    return _with(variant, finale.players, finale.set)


def _with(variant: RuleSet, players: int | None, values: dict[str, Any]) -> RuleSet:
    """The variant with more values, if it can take them. Those that it changes itself stay."""
    own = [split_key(change.new_key) for change in variant.changes()]
    try:
        free = {
            key: value
            for key, value in fixed_values(values, values_of(variant)).items()
            if not any(all(map(operator.eq, split_key(key), path)) for path in own)
        }
        return variant.tweak(free if players is None else {"players": players, **free})
    except WorkbenchError:
        return variant


class GentleMatch(Match):
    """The first seat's rivals make this share of their decisions at random.

    Its partners do their best, and a named bot never slips.
    """

    def __init__(self, rules: RuleSet, seed: int, slips: float) -> None:
        super().__init__(rules, seed)
        self.slips = slips

    def think(self, bot: str = "", moment: Moment | None = None) -> Thought:
        thought, moment = super().think(bot, moment), moment or self.now
        return thought if bot else slipping(thought, moment, self.seed, self.slips, [0])


def slipping(
    thought: Thought, moment: Moment, seed: int, slips: float, people: Collection[int]
) -> Thought:
    """A bot's choice or, for this share of them, a random one. People's partners never slip."""
    dice = random.Random(f"{seed} {moment.decisions}")
    sides, player = moment.rules.sides.of_seat, moment.state.player
    partner = player not in people and any(sides[player] == sides[x] for x in people)
    if partner or dice.random() >= slips:
        return thought
    legal = [choice.value for choice in moment.options if not choice.refusal]
    return dataclasses.replace(thought, value=dice.choice(legal))
