"""Lanes, and a copy of the table on which a bot tries pieces to see what they do to them.

A lane is an unbroken run of free squares. It belongs to the players whose pieces close its ends,
since they can lay a line along it. A player's lanes are listed as their worth by length.
"""

from dataclasses import dataclass

from workbench.kit import Compass, Player, copy_into

from ..rules.lines import longest_lines
from ..rules.parameters import LARGEST_DIE
from ..rules.state import Colour, Space, State

WHOLE = 100
"""The worth of a lane that one player has alone."""


def look(square: Space, way: Compass) -> tuple[int, Player | None]:
    """How many free squares follow this one, and whose piece comes after them, if any."""
    length = 0
    for beyond in square.ray(way):
        if beyond.owner:
            return length, beyond.owner
        length += 1
    return length, None


def worth(player: Player, other_end: Player | None, contested: int) -> int:
    """Of a lane to one of its ends. Whoever holds both still has only one lane."""
    if other_end == player:
        return WHOLE // 2
    return contested if other_end and not other_end.out else WHOLE


def lanes_of(me: Colour, contested: int) -> list[int]:
    lanes = [0] * (LARGEST_DIE + 1)
    if me.rules.anchor == "latest":
        # Only the lines that begin there are of any use.
        for line, _ in longest_lines(me, me.line_end.around) if me.started and me.line_end else []:
            lanes[len(line)] += WHOLE
        return lanes
    for square in me.state.board:
        if square.owner == me:
            for way in me.rules.directions:
                length, other_end = look(square, way)
                lanes[min(length, me.rules.die_sides)] += worth(me, other_end, contested)
    return lanes


@dataclass(frozen=True)
class Sketch:
    """A piece changes only the lanes at its square, so the others are not counted again."""

    state: State
    contested: int
    lanes: list[list[int]]

    def lanes_after(self, me: Colour, line: list[Space], taken: list[Space]) -> list[list[int]]:
        """Each player's, once a line or an extra piece is down and has converted some pieces."""
        lanes, board = [list(each) for each in self.lanes], self.state.board
        for square in line + taken:
            self.take(lanes, board[square.cell], me)
        if me.rules.anchor == "latest":
            if me.state.roll:
                sketched = self.state.seats[me.seat]
                sketched.started, sketched.line_end = True, line[-1]
            lanes = [lanes_of(player, self.contested) for player in self.state.seats]
        for square in line + taken:
            board[square.cell].owner = square.owner
        return lanes

    def take(self, lanes: list[list[int]], square: Space, me: Colour) -> None:
        def count(one: Player | None, other: Player | None, length: int, times: int) -> None:
            roll = min(length, me.rules.die_sides)
            if one:
                lanes[one.seat][roll] += times * worth(one, other, self.contested)
            if other:
                lanes[other.seat][roll] += times * worth(other, one, self.contested)

        for way in (way for way in me.rules.directions if way < way.opposite):
            (ahead, one), (behind, other) = look(square, way), look(square, way.opposite)
            if square.owner:
                count(one, square.owner, ahead, -1)
                count(square.owner, other, behind, -1)
            else:
                count(one, other, ahead + 1 + behind, -1)
            count(one, me, ahead, 1)
            count(me, other, behind, 1)
        square.owner = me


def sketch_of(state: State, contested: int) -> Sketch:
    copy = State()
    copy_into(copy, state)
    return Sketch(copy, contested, [lanes_of(player, contested) for player in state.seats])
