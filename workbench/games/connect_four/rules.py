"""Drop discs into an upright grid. The first to line up four wins."""

from workbench.kit import (
    ALLOWED,
    NONE,
    GameState,
    Parameters,
    Refusal,
    RuleNames,
    Step,
    array,
    param,
    refuse,
    say,
    who,
)

ROWS, COLUMNS = 6, 7
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Rules(Parameters):
    line: int = param("Discs in a winning line", 2, 7, default=4)


class Rule(RuleNames):
    DROP = "Dropping a disc"
    LINE = "Winning"
    FULL = "A full grid"


class State(GameState):
    grid: list[list[int]] = array(ROWS + 2, COLUMNS + 2, fill=NONE)
    """Rows and columns count from 1, inside a rim of squares that stay empty and end any line."""
    heights: list[int] = array(COLUMNS + 1)

    def landing_row(self, column: int) -> int:
        return ROWS - self.heights[column]


def set_up(state: State, rules: Rules) -> None:
    begin_turn(state, 0)


def begin_turn(state: State, player: int) -> None:
    state.begin_turn(player)
    state.ask(player, Drop)


class Drop(Step):
    """Drop a disc into a column."""

    def options(self, state: State, rules: Rules) -> range:
        return range(1, COLUMNS + 1)

    def refusal(self, state: State, rules: Rules, column: int) -> Refusal:
        if state.heights[column] == ROWS:
            return refuse(Rule.DROP, "That column is full.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, column: int) -> None:
        player, row = state.player, state.landing_row(column)
        state.grid[row][column] = player
        state.heights[column] += 1
        say(Rule.DROP, f"The disc lands in row {row}.")
        if longest_line(state, player, row, column) >= rules.line:
            say(Rule.LINE, f"{who(player)} has {rules.line} in a line.")
            state.win(player)
        elif state.turns == ROWS * COLUMNS:
            say(Rule.FULL, "The grid is full.")
            state.end_in_draw()
        else:
            begin_turn(state, state.after(player))

    def square(self, state: State, rules: Rules, column: int) -> int:
        return max(0, state.landing_row(column) - 1) * COLUMNS + column - 1

    def label(self, state: State, rules: Rules, column: int) -> str:
        return f"Column {column}"


def longest_line(state: State, player: int, row: int, column: int) -> int:
    """The longest line through a square, if the player has a disc there."""
    return max(
        1
        + run(state, player, row, column, down, right)
        + run(state, player, row, column, -down, -right)
        for down, right in DIRECTIONS
    )


def run(state: State, player: int, row: int, column: int, down: int, right: int) -> int:
    """How many of a player's discs follow a square in one direction."""
    discs = 0
    while state.grid[row + (discs + 1) * down][column + (discs + 1) * right] == player:
        discs += 1
    return discs
