"""Whether rules in order play the same game if they do not pause at each decision.

A pause writes the rules' variables into the state, and the next visit reads them back. That is much
of the time of a simple game, and it is only rarely of any use in a simulation.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from workbench.kit.flow import asking, playing

from .. import conversions, obstacles
from ..functions import Function
from ..library import frames
from ..library.set_tables import SetTable

if TYPE_CHECKING:
    from ..program import Program

_POSED = ("player", "moves", "asked")
"""The fields that posing a decision sets. Its `unless=` and the like are worked out before that."""


def can_be_skipped(program: Program) -> bool:
    visits = [x for x in program.reached if x.source.function is playing.run]
    called = [x for made in visits for x in made.trail if isinstance(x, Function)]
    # A bot that plays on in a copy of the state needs the paused rules to be there.
    if any(made in visits or _keeps_a_set(made) for made in obstacles.reached(called)):
        return False
    posed = {f"{program.game.state.__name__}.{name}" for name in _POSED}
    rules = obstacles.reached(called, lambda made: made.source.function is not asking.consult)
    return not any(made.source.is_game_code and posed & made.effects.reads for made in rules)


def _keeps_a_set(made: Function) -> bool:
    """A set that is read back may give its items in another order."""
    return made.source.function is frames.items_of and issubclass(
        conversions.class_of(made.arguments[-1]), SetTable
    )
