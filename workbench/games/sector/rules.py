"""A turn of Sector, in order: roll, choose the line, settle its special pieces, draw an extra."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from workbench.kit import ALLOWED, NONE, Pile, Refusal, Step, plural, refuse, say, who

from .grid import HEADINGS, column_of, heading, named, points_of, row_of, square_at
from .lines import end_refusal, frontier, start_refusal
from .parameters import Rules
from .pieces import (
    can_convert,
    draw_pieces,
    lay_pieces,
    remove_pieces,
    return_hand,
    rivals_around,
    victims,
)
from .state import DECLINE, FREE, Rule, State

ACTIONS = ("Convert", "Extra piece")
"""What a player may do or leave. Rolling and laying the line are compulsory."""


def set_up(state: State, rules: Rules) -> None:
    for square in rules.squares:
        state.owner[square] = FREE
    state.refresh(rules)
    state.bag.normals = rules.normal_pieces
    for pattern in rules.special_pieces:
        state.bag.specials.add(pattern)
    # Players are numbered in turn order, so the opening roll has already been made.
    say(Rule.FIRST_PLAYER, f"{who(0)} is whoever won the opening roll.")
    begin_turn(state, 0)


def begin_turn(state: State, player: int) -> None:
    state.roll = state.extras = 0
    state.begin_turn(player)
    state.ask(player, Roll)


def end_turn(state: State) -> None:
    """Pass the die to the next player who is still in. The last one left wins at once."""
    player = state.after(state.player)
    while state.out[player]:
        player = state.after(player)
    if sum(state.out) == state.players - 1:
        say(Rule.WIN, f"{who(player)} is the last player left.")
        state.roll = 0
        state.win(player)
    else:
        begin_turn(state, player)


class Roll(Step):
    """Roll the die, and draw that many pieces."""

    def options(self, state: State, rules: Rules) -> range:
        return range(1)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        state.roll = state.dice.roll(rules.die_sides)
        say(Rule.ROLL, f"{who(state.player)} rolls {state.roll}.")
        draw_pieces(state, rules, min(state.roll, state.bag.size))
        face_the_roll(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Roll"

    card = label


def face_the_roll(state: State, rules: Rules) -> None:
    """A player who can lay the roll must. One who cannot is out."""
    if state.hand.size < state.roll:
        say(Rule.OUT, f"The bag has too few pieces, so {who(state.player)} is out.")
        go_out(state, rules)
    elif all(
        bool(start_refusal(state, rules, first)) for first in frontier(state, rules, state.player)
    ):
        say(Rule.OUT, f"No line of {state.roll} fits, so {who(state.player)} is out.")
        go_out(state, rules)
    else:
        state.then(StartLine)


def go_out(state: State, rules: Rules) -> None:
    state.out[state.player] = True
    return_hand(state)
    if rules.dead_pieces == "remove":
        remove_pieces(state, rules, state.player)
    end_turn(state)


class SquareStep(Step):
    """A decision whose choices are squares."""

    def square(self, state: State, rules: Rules, square: int) -> int:
        return square

    def shortlist(self, state: State, rules: Rules) -> Iterable[int]:
        """The options, in order, less any that are sure to be refused. Bots try only these."""
        return self.options(state, rules)

    def list_legal(self, state: State, rules: Rules, choices: Pile) -> None:
        for square in self.shortlist(state, rules):
            if not self.refusal(state, rules, square):
                choices.add(square)


class StartLine(SquareStep):
    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return rules.squares

    def shortlist(self, state: State, rules: Rules) -> Iterator[int]:
        for square in frontier(state, rules, state.player):  # noqa: UP028
            yield square

    def refusal(self, state: State, rules: Rules, first: int) -> Refusal:
        return start_refusal(state, rules, first)

    def apply(self, state: State, rules: Rules, first: int) -> None:
        state.hand.line.add(first)
        if state.roll == 1:
            settle_specials(state, rules)
        else:
            state.then(EndLine)

    def label(self, state: State, rules: Rules, first: int) -> str:
        return f"Start at {named(first)}"

    def prompt(self, state: State, rules: Rules) -> str:
        if state.roll == 1:
            return "You rolled 1. Choose the square for your piece."
        return f"You rolled {state.roll}. Choose the first square of your line."


class EndLine(SquareStep):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        """Every square near enough, so that a bent or short line gets its reason."""
        first = state.hand.line[0]
        for row in within_roll(state, rules, row_of(first)):
            for column in within_roll(state, rules, column_of(first)):
                yield square_at(row, column)

    def shortlist(self, state: State, rules: Rules) -> Iterator[int]:
        first, away = state.hand.line[0], state.roll - 1
        for row in range(row_of(first) - away, row_of(first) + state.roll, away):
            for column in range(column_of(first) - away, column_of(first) + state.roll, away):
                if min(row, column) >= 1 and max(row, column) <= rules.board_size:
                    yield square_at(row, column)

    def refusal(self, state: State, rules: Rules, last: int) -> Refusal:
        return end_refusal(state, rules, state.hand.line[0], last)

    def apply(self, state: State, rules: Rules, last: int) -> None:
        line = state.hand.line
        direction = heading(line[0], last)
        while line.top != last:
            line.add(line.top + direction)
        settle_specials(state, rules)

    def label(self, state: State, rules: Rules, last: int) -> str:
        return f"End at {named(last)}"

    def detail(self, state: State, rules: Rules, last: int) -> str:
        way = HEADINGS[heading(state.hand.line[0], last)]
        return f"{way}, to a special square" if last in rules.marked else way

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Choose the last square of your line of {state.roll}."


def within_roll(state: State, rules: Rules, middle: int) -> range:
    """The rows, or the columns, that the line could get to from this one."""
    return range(max(1, middle - state.roll + 1), min(rules.board_size + 1, middle + state.roll))


def settle_specials(state: State, rules: Rules) -> None:
    """Ask about each special piece that could convert, and then lay the hand."""
    hand = state.hand
    while len(hand.drawings) < len(hand.specials):
        places = [square for square in hand.line if square not in hand.places]
        if not any(threatens(state, rules, square) for square in places):
            # With nothing to convert, the places of the remaining pieces make no difference.
            hand.places.add(places[0])
            hand.drawings.add(DECLINE)
        elif len(places) == 1:
            place_special(state, rules, places[0])
            return
        else:
            state.then(PlaceSpecial)
            return
    finish_laying(state, rules)


def threatens(state: State, rules: Rules, square: int) -> bool:
    """Whether any special piece still to be settled could convert from this square."""
    hand = state.hand
    waiting = range(len(hand.drawings), len(hand.specials))
    return any(can_convert(state, rules, hand.specials[place], square) for place in waiting)


def place_special(state: State, rules: Rules, square: int) -> None:
    state.hand.places.add(square)
    if can_convert(state, rules, state.hand.special, square):
        state.then(Convert)
    else:
        state.hand.drawings.add(DECLINE)
        settle_specials(state, rules)


class PlaceSpecial(SquareStep):
    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return rules.squares

    def shortlist(self, state: State, rules: Rules) -> list[int]:
        return sorted(state.hand.line)

    def refusal(self, state: State, rules: Rules, square: int) -> Refusal:
        if square not in state.hand.line:
            return refuse(Rule.SPECIAL_PIECE, "A special piece is one of the pieces in your line.")
        if square in state.hand.places:
            return refuse(Rule.SPECIAL_PIECE, "Another special piece has that place in the line.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, square: int) -> None:
        place_special(state, rules, square)

    def label(self, state: State, rules: Rules, square: int) -> str:
        return f"Special piece on {named(square)}"

    def detail(self, state: State, rules: Rules, square: int) -> str:
        drawings = rules.drawings[state.hand.special]
        most = max(len(victims(state, square, drawing)) for drawing in drawings)
        return f"can convert {most or 'nothing'}"

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Choose where in the line your {rules.patterns[state.hand.special].name} goes."


class Convert(Step):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        for drawing in rules.drawings[state.hand.special]:  # noqa: UP028
            yield drawing
        yield DECLINE

    def refusal(self, state: State, rules: Rules, drawing: int) -> Refusal:
        if drawing != DECLINE and drawing & rivals_around(state, state.hand.places.top) == 0:
            return refuse(Rule.CONVERT, "Turned that way, the pattern covers no rival's piece.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, drawing: int) -> None:
        state.hand.drawings.add(drawing)
        settle_specials(state, rules)

    def square(self, state: State, rules: Rules, drawing: int) -> int:
        covered = victims(state, state.hand.places.top, drawing)
        return covered[0] if len(covered) > 0 else NONE

    def action(self, state: State, rules: Rules, drawing: int) -> str:
        return "" if drawing == DECLINE else "Convert"

    def label(self, state: State, rules: Rules, drawing: int) -> str:
        return "Do not convert" if drawing == DECLINE else f"Convert {' '.join(points_of(drawing))}"

    card = label

    def detail(self, state: State, rules: Rules, drawing: int) -> str:
        return ", ".join(map(named, victims(state, state.hand.places.top, drawing)))

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Turn your {rules.patterns[state.hand.special].name} to convert, or decline."


def finish_laying(state: State, rules: Rules) -> None:
    last = state.hand.line.top
    lay_pieces(state, rules)
    # Only a line earns extra pieces. An extra piece on its special square earns no more.
    if state.roll > 0:
        state.roll = 0
        state.started[state.player] = True
        state.line_end[state.player] = last
        if last in rules.marked and rules.extra_pieces > 0:
            state.extras = rules.extra_pieces
            say(Rule.SPECIAL_SQUARE, f"Ending on {named(last)} earns {extras_earned(state)}.")
    offer_extra(state, rules)


def extras_earned(state: State) -> str:
    return plural(state.extras, "extra piece")


def offer_extra(state: State, rules: Rules) -> None:
    if state.extras == 0:
        end_turn(state)
    elif all(state.owner[square] != FREE for square in rules.marked):
        say(Rule.EXTRA, "No special square is free, so nothing is drawn.")
        end_turn(state)
    elif state.bag.size == 0:
        say(Rule.EXTRA, "The bag is empty, so nothing is drawn.")
        end_turn(state)
    else:
        state.ask(state.player, DrawExtra)


class Extra(IntEnum):
    DRAW = 0
    DECLINE = 1


class DrawExtra(Step):
    """Draw an extra piece for a free special square, or end your turn."""

    def options(self, state: State, rules: Rules) -> tuple[Extra, ...]:
        return Extra.DRAW, Extra.DECLINE

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == Extra.DRAW:
            state.extras -= 1
            draw_pieces(state, rules, 1)
            state.then(PlaceExtra)
        else:
            say(Rule.EXTRA, f"{who(state.player)} declines the extra piece.")
            end_turn(state)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "Extra piece" if choice == Extra.DRAW else ""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Draw an extra piece" if choice == Extra.DRAW else "No extra piece"

    card = label


class PlaceExtra(SquareStep):
    """Choose a free special square for the extra piece."""

    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return rules.squares

    def shortlist(self, state: State, rules: Rules) -> tuple[int, ...]:
        return rules.marked

    def refusal(self, state: State, rules: Rules, square: int) -> Refusal:
        if state.owner[square] != FREE:
            return refuse(Rule.EXTRA, "That square is taken.")
        if square not in rules.marked:
            return refuse(Rule.EXTRA, "The extra piece must go on a special square.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, square: int) -> None:
        state.hand.line.add(square)
        settle_specials(state, rules)

    def label(self, state: State, rules: Rules, square: int) -> str:
        return f"Extra piece on {named(square)}"
