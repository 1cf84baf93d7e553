"""Drop discs into an upright grid. The first to line up four wins."""

from workbench.kit import *

ROWS, COLUMNS = 6, 7


class Rules(Parameters):
    line: int = param("Discs in a winning line", 2, 7, default=4)
    """Along a row, up a column or on a diagonal."""


class Rule(RuleNames):
    DROP = "Dropping a disc"
    LINE = "Winning"
    FULL = "A full grid"


class Hole(Square):
    disc: Player | None


class State(Tabletop):
    board: Grid[Hole] = square_grid(ROWS, COLUMNS)


async def play_game(state: State, rules: Rules) -> None:
    for me in state.each_turn():
        column = await me.choose(
            range(1, COLUMNS + 1), "Drop a disc into a column.",
            name="drop", unless=is_full, label="Column {}", click=lambda x: landing(state, x),
        )  # fmt: skip
        hole = landing(state, column)
        hole.disc = me
        say(Rule.DROP, f"The disc lands in row {hole.row}.")
        measure("centre_discs", column == (COLUMNS + 1) // 2, me)
        measure("full_columns", hole.row == 1)
        if longest_line(me, hole) >= rules.line:
            say(Rule.LINE, f"{me} has {rules.line} in a line.")
            state.win(me)
        elif all(hole.disc for hole in state.board):
            say(Rule.FULL, "The grid is full.")
            state.end_in_draw()


def is_full(me: Player, column: int) -> Refusal:
    return refuse(Rule.DROP, "That column is full.") if me.state.board[1, column].disc else ALLOWED


def landing(state: State, column: int) -> Hole:
    """The lowest empty hole of a column, or the top one if it is full."""
    hole = state.board[1, column]
    for below in hole.ray(Compass.SOUTH, lambda below: below.disc is None):
        hole = below
    return hole


def longest_line(me: Player, hole: Hole) -> int:
    """The longest line through a hole, if the player has a disc there."""
    return hole.longest_line(lambda other: other.disc == me)
