"""A bot's scratch copy of the board, which keeps count of each player's lanes.

A lane is an unbroken run of free squares. It belongs to the players whose pieces close its ends,
since they can lay a line along it. A piece changes only the lanes that pass through its square,
so a bot can try a line and rub it out again without counting the whole board anew.
"""

from workbench.kit import NONE, Pile, Record, array, copy_into, fill, pile

from .grid import AROUND
from .lines import is_anchor, reach
from .parameters import LARGEST_DIE, MOST_PLAYERS, Rules
from .state import FREE, State

WHOLE = 100
"""The worth of a lane that one player has alone."""
MOST_CHANGES = LARGEST_DIE * (1 + len(AROUND))


class Sketch(Record):
    state: State
    contested: int
    """The worth of a lane whose other end a rival holds."""
    lanes: list[list[int]] = array(MOST_PLAYERS, LARGEST_DIE + 1)
    """For each player, the worth of their lanes by the highest roll that they take."""
    real_lanes: list[list[int]] = array(MOST_PLAYERS, LARGEST_DIE + 1)
    changed: Pile = pile(MOST_CHANGES)

    def begin(self, state: State, rules: Rules) -> None:
        """Copy the board and count its lanes."""
        copy_into(self.state, state)
        for axis in rules.axes:
            for square in rules.squares:
                if state.owner[square] == FREE and state.owner[square - axis] != FREE:
                    length, beyond = self.look(square, axis)
                    self.count(rules, state.owner[square - axis], beyond, length + 1, 1)
        copy_into(self.real_lanes, self.lanes)

    def rub_out(self, state: State) -> None:
        for square in self.changed:
            self.state.owner[square] = state.owner[square]
        self.changed.clear()
        copy_into(self.lanes, self.real_lanes)

    def look(self, square: int, direction: int) -> tuple[int, int]:
        """How many free squares follow this one, and who owns the square after them."""
        run, ahead = 0, square + direction
        while self.state.owner[ahead] == FREE:
            run, ahead = run + 1, ahead + direction
        return run, self.state.owner[ahead]

    def count(self, rules: Rules, one: int, other: int, length: int, times: int) -> None:
        """Add a lane between the owners of its two ends. With `times` of -1, take it away."""
        roll = min(length, rules.die_sides)
        shared = one != other and self.is_playing(one) and self.is_playing(other)
        worth = times * (self.contested if shared else WHOLE)
        if one >= 0:
            self.lanes[one][roll] += worth
        if other >= 0 and other != one:
            self.lanes[other][roll] += worth

    def is_playing(self, owner: int) -> bool:
        return owner >= 0 and not self.state.out[owner]

    def lay(self, rules: Rules, first: int, direction: int, length: int) -> None:
        """Try a line of the player's pieces on free squares."""
        last = first + (length - 1) * direction
        for axis in rules.axes:
            if axis == abs(direction):
                self.split(rules, min(first, last), max(first, last), axis, length)
            else:
                for square in range(first, last + direction, direction):
                    self.split(rules, square, square, axis, 1)
        for square in range(first, last + direction, direction):
            self.mark(square)

    def split(self, rules: Rules, low: int, high: int, axis: int, length: int) -> None:
        """Cut a lane in two, by filling `length` of its squares from `low` to `high`."""
        before, one = self.look(low, -axis)
        after, other = self.look(high, axis)
        self.count(rules, one, other, before + length + after, -1)
        self.count(rules, one, self.state.player, before, 1)
        self.count(rules, self.state.player, other, after, 1)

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
