"""How the search bot judges a position in which it stops looking ahead."""

from ..rules.parameters import Rules
from ..rules.state import Colour, State, is_free
from .planner import CONTESTED, ENOUGH, safety
from .sketch import lanes_of

FULL_SAFETY = 1000
"""The prospects that unlimited lanes would give."""
PER_SQUARE, OUT, DECISIVE_LEAD = 2, -10 * FULL_SAFETY, 200


def prospects(state: State, rules: Rules, me: Colour) -> int:
    """The lanes that a player has now, and the land in which later lanes will be theirs."""
    if me.out:
        return OUT
    if not me.started:
        # They will do about as well as the first player has.
        me = state.seats[0]
    lanes = int(FULL_SAFETY * safety(lanes_of(me, CONTESTED), rules, ENOUGH))
    return lanes + PER_SQUARE * land(state, rules, me)


def land(state: State, rules: Rules, me: Colour) -> int:
    """How many free squares are a shorter walk from this player's pieces than from any rival's."""
    # The rivals walk first, so a square that is as near to both is theirs.
    walk = [(x, False) for x in state.board if x.owner and x.owner != me and not x.owner.out]
    walk += [(x, True) for x in state.board if x.owner == me and not me.out]
    reached, count = [not is_free(square) for square in state.board], 0
    for square, mine in walk:
        for way in rules.directions:
            if (beyond := square.step(way)) and not reached[beyond.cell]:
                reached[beyond.cell] = True
                walk.append((beyond, mine))
                count += mine
    return count
