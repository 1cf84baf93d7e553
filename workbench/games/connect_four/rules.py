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
    grid: list[list[int]] = array(ROWS, COLUMNS, fill=NONE)
    heights: list[int] = array(COLUMNS)

    def landing_row(self, column: int) -> int:
        return ROWS - 1 - self.heights[column]


def set_up(state: State, rules: Rules) -> None:
    begin_turn(state, 0)


def begin_turn(state: State, player: int) -> None:
    state.begin_turn(player)
    state.ask(player, Drop)


class Drop(Step):
    """Drop a disc into a column."""

    def options(self, state: State, rules: Rules) -> range:
        return range(COLUMNS)

    def refusal(self, state: State, rules: Rules, column: int) -> Refusal:
        if state.heights[column] == ROWS:
            return refuse(Rule.DROP, "That column is full.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, column: int) -> None:
        player, row = state.player, state.landing_row(column)
        state.grid[row][column] = player
        state.heights[column] += 1
        say(Rule.DROP, f"The disc lands in row {row + 1}.")
        if longest_line(state, player, row, column) >= rules.line:
            say(Rule.LINE, f"{who(player)} has {rules.line} in a line.")
            state.win(player)
        elif state.turns == ROWS * COLUMNS:
            say(Rule.FULL, "The grid is full.")
            state.end_in_draw()
        else:
            begin_turn(state, state.after(player))

    def square(self, state: State, rules: Rules, column: int) -> int:
        return max(0, state.landing_row(column)) * COLUMNS + column

    def label(self, state: State, rules: Rules, column: int) -> str:
        return f"Column {column + 1}"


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
    row, column = row + down, column + right
    while 0 <= row < ROWS and 0 <= column < COLUMNS and state.grid[row][column] == player:
        discs += 1
        row, column = row + down, column + right
    return discs
