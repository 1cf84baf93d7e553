"""Bots that keep long lanes open and cut their rivals', and how the search judges a position."""

from collections.abc import Callable
from typing import TypeVar

from workbench.kit import Bot, styled

from ..rules.lines import line_between, lines_from
from ..rules.parameters import Drawing, Pattern, Rules
from ..rules.specials import to_convert, victims
from ..rules.state import Colour, Space, State, free_special_squares, is_free
from .sketch import WHOLE, lanes_of, sketch_of

T = TypeVar("T")
Outcome = tuple[list[Space], list[Space], float]
"""A line, the pieces that it converts, and what a bot likes about it besides its lanes."""
TIE_BREAK, TIE_GRADES = 0.001, 1000
"""Choices whose ratings are this close are chosen among at random."""
ENOUGH, CONTESTED = 14 * WHOLE, WHOLE // 5
FULL_SAFETY = 1000
"""The prospects that unlimited lanes would give."""
PER_SQUARE, OUT, DECISIVE_LEAD = 2, -10 * FULL_SAFETY, 200


class Planner(Bot):
    """Tries each choice on a sketch, and weighs its own safety there against its rivals'."""

    honest = True

    own: int = 100
    rivals: int = 120
    """How much its rivals' safety counts, shared among them."""
    caution: int = 60
    """How much it fears a next roll that would not fit."""
    enough: int = ENOUGH
    """The worth of lanes at which a roll feels half safe."""
    contested: int = CONTESTED
    """The worth of a lane whose other end a rival holds."""
    extra_piece: int = 12
    """Its taste for ending a line on a special square."""
    conversion: int = 0
    """Its taste for each piece converted, beyond the lanes that it brings."""

    def choose_start(self, me: Colour, squares: list[Space]) -> Space:
        return self.best(me, squares, lambda x: [self.laying(me, y) for y in lines_from(me, x)])

    def choose_end(self, me: Colour, squares: list[Space], first: Space) -> Space:
        return self.best(me, squares, lambda last: [self.laying(me, line_between(first, last))])

    def choose_place_special(
        self, me: Colour, squares: list[Space], line: list[Space], pattern: Pattern
    ) -> Space:
        return self.best(
            me, squares, lambda x: [self.converting(me, line, x, y) for y in pattern.drawings]
        )

    def choose_convert(
        self, me: Colour, drawings: list[Drawing | None], line: list[Space], place: Space
    ) -> Drawing | None:
        return self.best(me, drawings, lambda drawing: [self.converting(me, line, place, drawing)])

    def rate_draw_extra(self, me: Colour, option: str | None) -> float:
        return option is not None

    def choose_place_extra(self, me: Colour, squares: list[Space]) -> Space:
        return self.best(me, squares, lambda square: [self.laying(me, [square])])

    def laying(self, me: Colour, line: list[Space]) -> Outcome:
        """All that was drawn laid there, each special piece where it converts the most."""
        taken: list[Space] = []
        for piece in me.state.specials_drawn:
            drawings = me.rules.patterns[piece].drawings
            each = [victims(me, square, drawing) for square in line for drawing in drawings]
            each = [[victim for victim in covered if victim not in taken] for covered in each]
            taken.extend(max(each, key=lambda covered: len(covered)))
        earns = me.state.roll > 0 and line[-1].is_special
        earns = earns and any(square not in line for square in free_special_squares(me.state))
        extras = me.rules.extra_pieces if earns else 0
        return line, taken, self.conversion * len(taken) + self.extra_piece * extras

    def converting(self, me: Colour, line: list[Space], at: Space, ways: Drawing | None) -> Outcome:
        """The line with its special pieces as they are settled so far, and one more."""
        taken = [victim for square in line for victim in to_convert(me, square)]
        more = [victim for victim in victims(me, at, ways) if victim not in taken] if ways else []
        return line, taken + more, (self.conversion + 2 * TIE_BREAK) * len(more)

    def best(self, me: Colour, options: list[T], outcomes: Callable[[T], list[Outcome]]) -> T:
        sketch = sketch_of(me.state, self.contested)

        def rating(option: T) -> float:
            return TIE_BREAK * self.dice.below(TIE_GRADES) / TIE_GRADES + max(
                self.lead(me, sketch.lanes_after(me, line, taken)) + liking
                for line, taken, liking in outcomes(option)
            )

        return max(options, key=rating)

    def lead(self, me: Colour, lanes: list[list[int]]) -> float:
        rules = me.rules
        theirs = [safety(lanes[rival.seat], rules, self.enough) for rival in me.rivals]
        highest = max((length for length, total in enumerate(lanes[me.seat]) if total), default=0)
        fear = self.caution * (1 - highest / rules.die_sides)
        mine = self.own * safety(lanes[me.seat], rules, self.enough)
        return mine - self.rivals * sum(theirs) / max(1, len(theirs)) - fear


def safety(lanes: list[int], rules: Rules, enough: int) -> float:
    """From 0 to 1: how well a player's lanes provide for each roll, the high ones above all.

    A first lane for a roll matters far more than a tenth.
    """
    safe, fitting, weights = 0.0, 0, 0
    for roll in range(rules.die_sides, 0, -1):
        fitting += lanes[roll]
        safe += roll * fitting / (fitting + enough)
        weights += roll
    return safe / weights


STYLES = {
    "heuristic": Planner(),
    "settler": styled(Planner(rivals=0), "Keeps its own lanes open, and pays its rivals no heed."),
    "blocker": styled(
        Planner(own=25, caution=15, enough=3 * WHOLE, extra_piece=4),
        "Cuts its rivals' last long lanes, at almost any cost to its own.",
    ),
    "raider": styled(
        Planner(extra_piece=60, conversion=15), "Goes for special squares and conversions first."
    ),
}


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
