"""How much room a player has left. It decides nothing, but shows how the game stands."""

from collections.abc import Iterable

from workbench.kit import *

from .lines import HEADINGS, free_run, may_start, ways_from
from .parameters import Rules
from .state import Colour, Rule, Space, State, is_free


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
