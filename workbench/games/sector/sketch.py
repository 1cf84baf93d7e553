"""A bot's scratch copy of the board, which keeps count of each player's lanes.

A lane is an unbroken run of free squares. It belongs to the players whose pieces close its ends,
since they can lay a line along it. A piece changes only the lanes that pass through its square,
so a bot can try a line and rub it out again without counting the whole board anew.
"""

import itertools

from workbench.kit import NONE, Pile, Record, array, copy_into, fill, pile

from .grid import AROUND, ON_TRACK, bits_in, run_below, run_from, square_on
from .lines import is_anchor, reach
from .parameters import LARGEST_DIE, MOST_PLAYERS, Rules
from .state import FREE, State

WHOLE = 100
"""The worth of a lane that one player has alone."""
MOST_CHANGES = LARGEST_DIE * (1 + len(AROUND))
BORDER = MOST_PLAYERS
"""The border closes lanes as a player does, and is counted like one more. Nothing reads it."""
ENDS = BORDER + 1


class Sketch(Record):
    state: State
    """What is tried changes `owner` alone. `free` stays that of the real board."""
    contested: int
    """The worth of a lane whose other end a rival holds."""
    worths: list[list[int]] = array(ENDS, ENDS)
    """What a lane is worth to each of its ends, by who holds the two."""
    lanes: list[list[int]] = array(ENDS, LARGEST_DIE + 1)
    """For each player, the worth of their lanes by the highest roll that they take."""
    real_lanes: list[list[int]] = array(ENDS, LARGEST_DIE + 1)
    changed: Pile = pile(MOST_CHANGES)

    def begin(self, state: State, rules: Rules) -> None:
        """Copy the board and count its lanes."""
        copy_into(self.state, state)
        for one, other in itertools.product(range(ENDS), range(ENDS)):
            shared = self.is_playing(one) and self.is_playing(other)
            self.worths[one][other] = self.contested if shared else WHOLE
        for one in range(ENDS):
            # One lane, though the player holds both its ends.
            self.worths[one][one] = WHOLE // 2
        for place, axis in enumerate(rules.axes):
            for track, free in enumerate(state.free[place]):
                for bit in bits_in(free & ~(free << 1)):
                    first, length = square_on(axis, track, bit), run_from(free, bit)
                    one, other = self.holder(first - axis), self.holder(first + length * axis)
                    self.count(rules, one, other, length, 1)
        copy_into(self.real_lanes, self.lanes)

    def rub_out(self, state: State) -> None:
        for square in self.changed:
            self.state.owner[square] = state.owner[square]
        self.changed.clear()
        copy_into(self.lanes, self.real_lanes)

    def look(self, square: int, direction: int) -> tuple[int, int]:
        """How many free squares follow this one, and who holds the square after them."""
        run, ahead = 0, square + direction
        while self.state.owner[ahead] == FREE:
            run, ahead = run + 1, ahead + direction
        return run, self.holder(ahead)

    def holder(self, square: int) -> int:
        """The player, or the BORDER, on a square that is not free."""
        owner = self.state.owner[square]
        return owner if owner >= 0 else BORDER

    def count(self, rules: Rules, one: int, other: int, length: int, times: int) -> None:
        """Add a lane between the holders of its two ends. With `times` of -1, take it away."""
        roll, worth = min(length, rules.die_sides), times * self.worths[one][other]
        self.lanes[one][roll] += worth
        self.lanes[other][roll] += worth

    def is_playing(self, holder: int) -> bool:
        return holder != BORDER and not self.state.out[holder]

    def lay(self, rules: Rules, first: int, direction: int, length: int) -> None:
        """Try a line of the player's pieces on free squares, before anything else is tried."""
        step = abs(direction)
        low = min(first, first + (length - 1) * direction)
        for place, axis in enumerate(rules.axes):
            # The line fills part of one lane along it, and one square of each lane across it.
            lanes, filled = (1, length) if axis == step else (length, 1)
            for earlier in range(lanes):
                self.split(rules, low + earlier * step, place, filled)
        for earlier in range(length):
            self.mark(low + earlier * step)

    def split(self, rules: Rules, low: int, place: int, length: int) -> None:
        """Cut a lane along one of the axes in two, by filling `length` squares from `low` on."""
        track, bit = ON_TRACK[place][low]
        axis, free = rules.axes[place], self.state.free[place][track]
        before, onward = run_below(free, bit), run_from(free, bit)
        one, other = self.holder(low - (before + 1) * axis), self.holder(low + onward * axis)
        self.count(rules, one, other, before + onward, -1)
        self.count(rules, one, self.state.player, before, 1)
        self.count(rules, self.state.player, other, onward - length, 1)

    def convert(self, rules: Rules, square: int) -> None:
        """Try taking a rival's piece, and with it the lanes that end there."""
        for direction in rules.directions:
            length, beyond = self.look(square, direction)
            self.count(rules, self.state.owner[square], beyond, length, -1)
            self.count(rules, self.state.player, beyond, length, 1)
        self.mark(square)

    def mark(self, square: int) -> None:
        self.state.owner[square] = self.state.player
        self.changed.add(square)

    def count_from_line_end(self, rules: Rules, player: int) -> None:
        """Where only the latest line's end may anchor, no other lane is of use to a player."""
        state, lanes = self.state, self.lanes[player]
        fill(lanes, 0)
        end = state.line_end[player]
        if end == NONE or not is_anchor(state, rules, player, end):
            return
        for way in rules.directions:
            if state.owner[end + way] == FREE:
                for direction in rules.directions:
                    lanes[reach(state, rules, player, end + way, direction)] += WHOLE
