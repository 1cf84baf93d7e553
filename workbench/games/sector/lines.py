"""Where a line may lie, and how much room that leaves a player."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, narrating, plural, refuse, say, scratch, who

from .grid import (
    ALONG_ROWS,
    HEADINGS,
    SQUARES,
    bits_in,
    column_of,
    heading,
    named,
    offset,
    row_of,
    square_at,
)
from .parameters import Rules
from .state import FREE, OFF_BOARD, Rule, State


def on_edge(rules: Rules, square: int) -> bool:
    row, column = row_of(square), column_of(square)
    return min(row, column) == 1 or max(row, column) == rules.board_size


def is_anchor(state: State, rules: Rules, player: int, square: int) -> bool:
    """Whether a player's line may start from the piece on this square."""
    if state.owner[square] != player:
        return False
    return rules.anchor == "any" or square == state.line_end[player]


def may_start(state: State, rules: Rules, player: int, first: int) -> bool:
    """Whether the first piece of a line may go on this square, if the square is free."""
    if not state.started[player]:
        return on_edge(rules, first)
    return any(is_anchor(state, rules, player, first - way) for way in rules.directions)


def frontier(state: State, rules: Rules, player: int) -> Iterator[int]:
    """The free squares that are worth asking `may_start` about, in reading order."""
    held = state.held[player]
    for row in range(1, rules.board_size + 1):
        squares = state.free[ALONG_ROWS][row]
        if state.started[player]:
            upright = held[row - 1] | held[row + 1]
            sideways = held[row] | upright if rules.diagonals else held[row]
            squares &= upright | sideways << 1 | sideways >> 1
        for column in bits_in(squares):
            yield square_at(row, column)


def may_head(state: State, rules: Rules, player: int, first: int, direction: int) -> bool:
    """Whether a line that may start on `first` may run in this direction."""
    if state.started[player] and rules.line_start == "in-line":
        return is_anchor(state, rules, player, first - direction)
    return True


def free_run(state: State, first: int, direction: int, most: int) -> int:
    """How many squares in a row are free, from `first` on, counting no further than `most`."""
    run = 0
    while run < most and state.owner[first + run * direction] == FREE:
        run += 1
    return run


def fits(state: State, rules: Rules, first: int, direction: int) -> bool:
    """Whether the roll can be laid in this direction from a square where it may start."""
    return (
        may_head(state, rules, state.player, first, direction)
        and free_run(state, first, direction, state.roll) == state.roll
    )


def start_refusal(state: State, rules: Rules, first: int) -> Refusal:
    """Why the line just rolled cannot begin on this square."""
    if state.owner[first] != FREE:
        return refuse(Rule.LINE, "That square is taken. A line begins on a free square.")
    if not may_start(state, rules, state.player, first):
        if not state.started[state.player]:
            return refuse(Rule.FIRST_LINE, "Your first line must begin on an edge square.")
        if rules.anchor == "latest":
            return refuse(Rule.ANCHOR, "A line must begin next to the end of your latest line.")
        return refuse(Rule.ANCHOR, "A line must begin next to one of your pieces.")
    if not any(fits(state, rules, first, direction) for direction in rules.directions):
        return refuse(Rule.LINE, too_short(state, first, roomiest(state, rules, first)))
    return ALLOWED


def end_refusal(state: State, rules: Rules, first: int, last: int) -> Refusal:
    """Why the line that begins on `first` cannot end on `last`."""
    down, right = offset(first, last)
    if down != 0 and right != 0:
        if abs(down) != abs(right):
            return refuse(Rule.LINE, "A line must be straight. It cannot turn.")
        if not rules.diagonals:
            return refuse(Rule.LINE, "A line follows a row or a column, with no turn or diagonal.")
    length, direction = max(abs(down), abs(right)) + 1, heading(first, last)
    if length != state.roll:
        return refuse(Rule.LINE, f"That makes {plural(length, 'piece')}. You rolled {state.roll}.")
    if not may_start(state, rules, state.player, first):
        # Only a tweak of the rules in the middle of the move can bring this about.
        return refuse(Rule.ANCHOR, "The line's first square no longer touches an anchor.")
    if not may_head(state, rules, state.player, first, direction):
        return refuse(Rule.ANCHOR, "A line must run directly away from its anchor.")
    if not fits(state, rules, first, direction):
        return refuse(Rule.LINE, too_short(state, first, direction))
    return ALLOWED


def roomiest(state: State, rules: Rules, first: int) -> int:
    """The direction in which a line from `first` gets furthest."""
    ways = [way for way in rules.directions if may_head(state, rules, state.player, first, way)]
    return max(ways, key=lambda way: free_run(state, first, way, state.roll))


def too_short(state: State, first: int, direction: int) -> str:
    run = free_run(state, first, direction, state.roll)
    stop = first + run * direction
    why = "the board ends" if state.owner[stop] == OFF_BOARD else f"{named(stop)} is taken"
    return (
        f"You rolled {state.roll}, but going {HEADINGS[direction]} there is room for only "
        f"{plural(run, 'piece')}: then {why}."
    )


def reach(state: State, rules: Rules, player: int, first: int, direction: int) -> int:
    """The highest roll that a player could lay this way, from a square where they may start."""
    if not may_head(state, rules, player, first, direction):
        return 0
    return free_run(state, first, direction, min(rules.die_sides, pieces_left(state)))


def pieces_left(state: State) -> int:
    """The pieces that are not on the board."""
    return state.bag.size + state.hand.size


def is_opening(state: State, rules: Rules, player: int, square: int) -> bool:
    """Whether a player could lay a line of some length from this square."""
    if state.out[player] or state.owner[square] != FREE:
        return False
    return may_start(state, rules, player, square)


def highest_roll(state: State, rules: Rules, player: int) -> int:
    """The highest roll that a player could place on the board as it stands."""
    highest, first, direction = 0, NONE, NONE
    for square in frontier(state, rules, player):
        if highest < rules.die_sides and is_opening(state, rules, player, square):
            for way in rules.directions:
                length = reach(state, rules, player, square, way)
                if length > highest:
                    highest, first, direction = length, square, way
    if narrating():
        tell_highest(state, rules, player, highest, first, direction)
    return highest


def tell_highest(
    state: State, rules: Rules, player: int, highest: int, first: int, direction: int
) -> None:
    if state.out[player]:
        say(Rule.OUT, f"{who(player)} is out.")
        return
    if not state.started[player]:
        say(Rule.FIRST_LINE, "No line has been laid yet, so it may begin on any free edge square.")
    if highest > 0:
        where = f"{named(first)}, going {HEADINGS[direction]}"
        say(Rule.LINE, f"A line of {highest} fits from {where}.")
    if highest == rules.die_sides:
        say(Rule.OUT, "Every roll fits.")
    else:
        rolls, sides = fatal_rolls(rules, highest), rules.die_sides
        say(Rule.OUT, f"Out on a roll of {rolls}: {sides - highest} in {sides}.")


def fatal_rolls(rules: Rules, highest: int) -> str:
    """The rolls above the highest that fits, such as "3–6"."""
    if highest + 1 < rules.die_sides:
        return f"{highest + 1}–{rules.die_sides}"
    return str(rules.die_sides) if highest < rules.die_sides else "none"


def survey(state: State, rules: Rules, player: int, longest: list[int]) -> None:
    """Note in `longest`, for each square, the longest line that the player could lay over it."""
    for first in frontier(state, rules, player):
        if is_opening(state, rules, player, first):
            for direction in rules.directions:
                length = reach(state, rules, player, first, direction)
                for square in range(first, first + length * direction, direction):
                    longest[square] = max(longest[square], length)


def room(state: State, rules: Rules, player: int) -> int:
    """How many free squares a line from one of the player's pieces could cover."""
    if not state.started[player]:
        return 0
    longest = scratch(SQUARES)
    survey(state, rules, player, longest)
    return sum(longest[square] > 0 for square in rules.squares)
