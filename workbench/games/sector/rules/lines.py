"""Where a line may lie, and so how much room a player has left."""

from collections.abc import Iterable

from workbench.kit import *

from .parameters import Rules
from .state import Colour, Rule, Space, State, is_free

HEADINGS = ("up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left")


def is_anchor(me: Colour, square: Space | None) -> bool:
    """Whether a player's line may start from the piece on this square."""
    if square is None or square.owner != me:
        return False
    return me.rules.anchor == "any" or square == me.line_end


def may_start(me: Colour, first: Space) -> bool:
    """Whether the first piece of a line may go on this square, if the square is free."""
    if not me.started:
        return any(first.step(way) is None for way in me.state.board.sides)
    return any(is_anchor(me, first.step(way)) for way in me.rules.directions)


def ways_from(me: Colour, first: Space) -> list[Compass]:
    """The directions in which a line may run, from a square where it may start."""
    if me.started and me.rules.line_start == "in-line":
        return [way for way in me.rules.directions if is_anchor(me, first.step(way.opposite))]
    return list(me.rules.directions)


def free_run(first: Space, way: Compass) -> list[Space]:
    """A free square, and those that follow it up to a piece or the edge."""
    return [first, *first.ray(way, is_free)]


def lines_from(me: Colour, first: Space) -> list[list[Space]]:
    """Each way to lay the roll from a free square where a line may start."""
    runs = [free_run(first, way) for way in ways_from(me, first)]
    return [run[: me.state.roll] for run in runs if len(run) >= me.state.roll]


def bad_start(me: Colour, first: Space) -> Refusal:
    if not is_free(first):
        return refuse(Rule.LINE, "That square is taken. A line begins on a free square.")
    if not may_start(me, first):
        if not me.started:
            return refuse(Rule.FIRST_LINE, "Your first line must begin on an edge square.")
        if me.rules.anchor == "latest":
            return refuse(Rule.ANCHOR, "A line must begin next to the end of your latest line.")
        return refuse(Rule.ANCHOR, "A line must begin next to one of your pieces.")
    if not lines_from(me, first):
        return refuse(Rule.LINE, too_short(first, ways_from(me, first)))
    return ALLOWED


def bad_end(me: Colour, first: Space, last: Space) -> Refusal:
    rows, columns = abs(last.row - first.row), abs(last.column - first.column)
    if rows and columns and rows != columns:
        return refuse(Rule.LINE, "A line must be straight. It cannot turn.")
    if rows and columns and not me.rules.diagonals:
        return refuse(Rule.LINE, "A line follows a row or a column, with no turn or diagonal.")
    length, roll = max(rows, columns) + 1, me.state.roll
    if length != roll:
        return refuse(Rule.LINE, f"That makes {plural(length, 'piece')}. You rolled {roll}.")
    if not may_start(me, first):
        # Only a tweak of the rules in the middle of the move can bring this about.
        return refuse(Rule.ANCHOR, "The line's first square no longer touches an anchor.")
    way = heading(first, last)
    if way not in ways_from(me, first):
        return refuse(Rule.ANCHOR, "A line must run directly away from its anchor.")
    if len(free_run(first, way)) < roll:
        return refuse(Rule.LINE, too_short(first, [way]))
    return ALLOWED


def heading(first: Space, last: Space) -> Compass:
    """The direction of a straight line of two squares or more."""
    return next(way for way in first.state.board.directions if last in first.ray(way))


def line_between(first: Space, last: Space) -> list[Space]:
    squares = [first, *first.ray(heading(first, last))]
    return squares[: squares.index(last) + 1]


def anchor_of(me: Colour, line: list[Space]) -> Space | None:
    """The piece that a line grows from: the one straight behind it, where that will do."""
    ways = [heading(line[0], line[-1])] if len(line) > 1 else []
    # A line that was settled before a tweak may have no anchor under the new values.
    touching = [line[0].step(way.opposite) for way in (*ways, *me.rules.directions, *Compass)]
    mine = [square for square in touching if square and square.owner == me]
    return max(mine, key=lambda square: is_anchor(me, square), default=None)


def too_short(first: Space, ways: list[Compass]) -> str:
    way = max(ways, key=lambda way: len(free_run(first, way)))
    run = free_run(first, way)
    stop = run[-1].step(way)
    return (
        f"You rolled {first.state.roll}, but going {HEADINGS[way]} there is room for only "
        f"{plural(len(run), 'piece')}: then {f'{stop} is taken' if stop else 'the board ends'}."
    )


def going(first: Space, last: Space) -> str:
    return HEADINGS[heading(first, last)]


def line_in_words(line: list[Space]) -> str:
    if len(line) == 1:
        return f"1 piece on {line[0]}"
    return f"{len(line)} pieces, going {going(line[0], line[-1])} from {line[0]} to {line[-1]}"


def longest_lines(me: Colour, squares: Iterable[Space]) -> list[tuple[list[Space], Compass]]:
    """From each of these where the player may start, the longest line each way, and that way."""
    state, rules = me.state, me.rules
    most = min(rules.die_sides, len(state.bag) + len(state.drawn))
    if me.out or most == 0:
        return []
    return [
        (free_run(first, way)[:most], way)
        for first in squares
        if is_free(first) and may_start(me, first)
        for way in ways_from(me, first)
    ]


def room(state: State, rules: Rules, me: Colour) -> int:
    """How many free squares a line from one of the player's pieces could cover."""
    lines = longest_lines(me, state.board) if me.started else []
    return len({square for line, _ in lines for square in line})


def highest_roll(state: State, rules: Rules, me: Colour) -> int:
    """The highest roll that a player could place on the board as it stands."""
    if me.out:
        say(Rule.OUT, f"{me} is out.")
        return 0
    if not me.started:
        say(Rule.FIRST_LINE, "No line has been laid yet, so it may begin on any free edge square.")
    highest, sides = 0, rules.die_sides
    if lines := longest_lines(me, state.board):
        line, way = max(lines, key=lambda each: len(each[0]))
        highest = len(line)
        say(Rule.LINE, f"A line of {highest} fits from {line[0]}, going {HEADINGS[way]}.")
    if (fatal := sides - highest) > 0:
        say(Rule.OUT, f"Out on a roll of {fatal_rolls(rules, highest)}: {fatal} in {sides}.")
    else:
        say(Rule.OUT, "Every roll fits.")
    return highest


def fatal_rolls(rules: Rules, highest: int) -> str:
    """The rolls above the highest that fits, such as "3–6"."""
    if highest + 1 < rules.die_sides:
        return f"{highest + 1}–{rules.die_sides}"
    return str(rules.die_sides) if highest < rules.die_sides else "none"
