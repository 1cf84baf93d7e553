"""Bots that keep long lanes open for themselves and cut those of their rivals."""

from workbench.kit import Bot, Pile

from .grid import AROUND, RIGHT, heading, shows
from .lines import fits
from .parameters import Rules
from .pieces import rivals_around
from .rules import DrawExtra, EndLine, Extra, PlaceExtra, PlaceSpecial, StartLine
from .sketch import WHOLE, Sketch
from .state import FREE, State

TIE_BREAK, TIE_GRADES = 0.001, 1000
"""Choices whose ratings are this close are chosen among at random."""
HOPELESS = -1e9
ENOUGH = 14 * WHOLE
CONTESTED = WHOLE // 5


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

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        if state.step is DrawExtra:
            return Extra.DRAW
        sketch = Sketch(contested=self.contested)
        sketch.begin(state, rules)
        best, best_rating = choices[0], HOPELESS
        for choice in choices:
            jitter = TIE_BREAK * self.dice.below(TIE_GRADES) / TIE_GRADES
            rating = self.rating(sketch, state, rules, choice) + jitter
            if rating > best_rating:
                best, best_rating = choice, rating
        return best

    def rating(self, sketch: Sketch, state: State, rules: Rules, choice: int) -> float:
        if state.step is StartLine:
            return self.rate_start(sketch, state, rules, choice)
        if state.step is EndLine:
            first = state.hand.line[0]
            return self.rate_line(sketch, state, rules, first, heading(first, choice))
        if state.step is PlaceExtra:
            return self.rate_line(sketch, state, rules, choice, RIGHT)
        if state.step is PlaceSpecial:
            return max(
                self.rate_special(sketch, state, rules, choice, drawing)
                for drawing in rules.drawings[state.hand.special]
            )
        return self.rate_special(sketch, state, rules, state.hand.places.top, choice)

    def rate_start(self, sketch: Sketch, state: State, rules: Rules, first: int) -> float:
        if state.roll == 1:
            return self.rate_line(sketch, state, rules, first, RIGHT)
        return max(
            self.rate_line(sketch, state, rules, first, direction)
            for direction in rules.directions
            if fits(state, rules, first, direction)
        )

    def rate_line(
        self, sketch: Sketch, state: State, rules: Rules, first: int, direction: int
    ) -> float:
        """The whole hand laid from `first`, each special piece where it converts the most."""
        length = state.hand.size
        last = try_line(sketch, rules, first, direction, length)
        converted = 0
        for pattern in state.hand.specials:
            square, drawing = greediest(sketch.state, rules, pattern, first, direction, length)
            converted += try_drawing(sketch, rules, square, drawing)
        rating = self.lead(sketch, rules) + self.conversion * converted
        if state.roll > 0 and earns_extra(sketch.state, rules, last):
            rating += self.extra_piece * rules.extra_pieces
        sketch.rub_out(state)
        return rating

    def rate_special(
        self, sketch: Sketch, state: State, rules: Rules, square: int, drawing: int
    ) -> float:
        """The line as chosen so far, with one more special piece settled in it."""
        hand = state.hand
        direction = heading(hand.line[0], hand.line.top) if hand.size > 1 else RIGHT
        try_line(sketch, rules, hand.line[0], direction, hand.size)
        for earlier in range(len(hand.drawings)):
            try_drawing(sketch, rules, hand.places[earlier], hand.drawings[earlier])
        converted = try_drawing(sketch, rules, square, drawing)
        rating = self.lead(sketch, rules) + (self.conversion + 2 * TIE_BREAK) * converted
        sketch.rub_out(state)
        return rating

    def lead(self, sketch: Sketch, rules: Rules) -> float:
        state = sketch.state
        mine, theirs, rivals = 0.0, 0.0, 0
        for player in range(state.players):
            if player == state.player:
                mine = safety(sketch, rules, player, self.enough)
            elif not state.out[player]:
                theirs += safety(sketch, rules, player, self.enough)
                rivals += 1
        fear = self.caution * risk(sketch, rules, state.player)
        return self.own * mine - self.rivals * theirs / max(1, rivals) - fear


def safety(sketch: Sketch, rules: Rules, player: int, enough: int) -> float:
    """From 0 to 1: how well a player's lanes provide for each roll, the high ones above all.

    A first lane for a roll matters far more than a tenth.
    """
    if rules.anchor == "latest":
        sketch.count_from_line_end(rules, player)
    safe, lanes, weights = 0.0, 0, 0
    for roll in range(rules.die_sides, 0, -1):
        lanes += sketch.lanes[player][roll]
        safe += roll * lanes / (lanes + enough)
        weights += roll
    return safe / weights


def risk(sketch: Sketch, rules: Rules, player: int) -> float:
    """The chance that a player's next roll has no lane."""
    highest = rules.die_sides
    while highest > 0 and sketch.lanes[player][highest] == 0:
        highest -= 1
    return 1 - highest / rules.die_sides


def try_line(sketch: Sketch, rules: Rules, first: int, direction: int, length: int) -> int:
    """Sketch a line or an extra piece, and return its last square."""
    state, last = sketch.state, first + (length - 1) * direction
    sketch.lay(rules, first, direction, length)
    if state.roll > 0:
        state.started[state.player] = True
        state.line_end[state.player] = last
    return last


def try_drawing(sketch: Sketch, rules: Rules, square: int, drawing: int) -> int:
    """Sketch a special piece's conversions, and return how many there are."""
    covered = drawing & rivals_around(sketch.state, square)
    for point, way in enumerate(AROUND):
        if shows(covered, point):
            sketch.convert(rules, square + way)
    return covered.bit_count()


def greediest(
    state: State, rules: Rules, pattern: int, first: int, direction: int, length: int
) -> tuple[int, int]:
    """The square of a line, and the turn of a pattern, that cover the most rival pieces."""
    best_square, best_drawing, most = first, 0, 0
    for square in range(first, first + length * direction, direction):
        rivals = rivals_around(state, square)
        for drawing in rules.drawings[pattern]:
            if (drawing & rivals).bit_count() > most:
                best_square, best_drawing, most = square, drawing, (drawing & rivals).bit_count()
    return best_square, best_drawing


def earns_extra(state: State, rules: Rules, last: int) -> bool:
    return last in rules.marked and any(state.owner[square] == FREE for square in rules.marked)


STYLES = {
    "heuristic": Planner(),
    # Keeps its own lanes open, and pays its rivals no heed.
    "settler": Planner(rivals=0),
    # Cuts its rivals' last long lanes, at almost any cost to its own.
    "blocker": Planner(own=25, caution=15, enough=3 * WHOLE, extra_piece=4),
    # Goes for special squares and conversions first.
    "raider": Planner(extra_piece=60, conversion=15),
}
