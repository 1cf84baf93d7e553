"""How the search bot judges a position in which it stops looking ahead."""

from workbench.kit import NONE, scratch, scratch_pile

from .bots import CONTESTED, ENOUGH, safety
from .grid import SQUARES
from .parameters import Rules
from .sketch import Sketch
from .state import FREE, State

FULL_SAFETY = 1000
"""The prospects that unlimited lanes would give."""
PER_SQUARE = 2
OUT = -10 * FULL_SAFETY
DECISIVE_LEAD = 200


def prospects(state: State, rules: Rules, player: int) -> int:
    """The lanes that a player has now, and the land in which later lanes will be theirs."""
    if state.out[player]:
        return OUT
    if not state.started[player]:
        # They will do about as well as the first player has.
        player = 0
    sketch = Sketch(contested=CONTESTED)
    sketch.begin(state, rules)
    lanes = int(FULL_SAFETY * safety(sketch, rules, player, ENOUGH))
    return lanes + PER_SQUARE * land(state, rules, player)


def land(state: State, rules: Rules, player: int) -> int:
    """How many free squares are a shorter walk from this player's pieces than from any rival's."""
    nearest, steps, reached = scratch(SQUARES), scratch(SQUARES), scratch_pile(SQUARES)
    for square in rules.squares:
        if state.owner[square] != FREE and not state.out[state.owner[square]]:
            nearest[square] = state.owner[square]
            reached.add(square)
    count, place = 0, 0
    while place < len(reached):
        square, place = reached[place], place + 1
        count += steps[square] > 0 and nearest[square] == player
        for direction in rules.directions:
            beyond = square + direction
            if state.owner[beyond] != FREE:
                continue
            if steps[beyond] == 0:
                steps[beyond], nearest[beyond] = steps[square] + 1, nearest[square]
                reached.add(beyond)
            elif steps[beyond] > steps[square] and nearest[beyond] != nearest[square]:
                nearest[beyond] = NONE
    return count
