"""A position of Connect Four: the grid, row by row from the top."""

from typing import Literal, Self

from workbench.kit import NONE, Position, WorkbenchError

from .rules import COLUMNS, ROWS, Rules, State, longest_line

SIGNS = {".": NONE, "1": 0, "2": 1}
DROP, TAKE = "Drop a disc", "Take the top disc"


class Grid(Position):
    """Rows that are left out are the empty ones at the top."""

    board: tuple[str, ...] = ()
    turn: Literal[1, 2] = 1

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        inside = [list(row)[1:-1] for row in list(state.grid)[1:-1]]
        rows = ("".join("." if x == NONE else str(x + 1) for x in row) for row in inside)
        return cls(board=tuple(rows), turn=1 if state.player == 0 else 2)

    def rows(self) -> list[str]:
        if len(self.board) > ROWS or any(len(row) > COLUMNS for row in self.board):
            raise WorkbenchError(f"The grid has {ROWS} rows of {COLUMNS} squares.")
        if strange := set("".join(self.board)) - set(SIGNS):
            raise WorkbenchError(f'A square is ".", "1" or "2", not "{min(strange)}".')
        return [row.ljust(COLUMNS, ".") for row in [""] * (ROWS - len(self.board)) + [*self.board]]

    def stage(self, state: State, rules: Rules) -> None:
        for row, signs in reversed(list(enumerate(self.rows(), 1))):
            for column, sign in enumerate(signs, 1):
                if SIGNS[sign] == NONE:
                    continue
                if state.landing_row(column) != row:
                    raise WorkbenchError(f"The disc on ({row}, {column}) would fall.")
                state.grid[row][column] = SIGNS[sign]
                state.heights[column] += 1
                if longest_line(state, SIGNS[sign], row, column) >= rules.line:
                    state.win(SIGNS[sign])
        # The rules tell a full grid by the count of turns.
        state.turns = sum(state.heights) + 1
        state.rounds = (state.turns + 1) // 2
        state.active = state.player = self.turn - 1
        if state.turns > ROWS * COLUMNS and not state.over:
            state.end_in_draw()

    def misfits(self, state: State, rules: Rules) -> list[str]:
        return ["Only one player can have a winning line."] if sum(state.winners) > 1 else []

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [DROP, TAKE]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        rows, column = [list(row) for row in self.rows()], cell % COLUMNS
        empty = sum(row[column] == "." for row in rows)
        if empty == (0 if tool == DROP else ROWS):
            raise WorkbenchError(f"That column is {'full' if tool == DROP else 'empty'}.")
        row, sign = (empty - 1, str(player + 1)) if tool == DROP else (empty, ".")
        rows[row][column] = sign
        return self.model_copy(update={"board": tuple(map("".join, rows))})
