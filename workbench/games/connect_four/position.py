"""A position of Connect Four: the grid, row by row from the top."""

import textwrap
from typing import Literal, Self

from pydantic import Field

from workbench.kit import Position, WorkbenchError, enter

from .rules import COLUMNS, ROWS, Rules, State, landing, longest_line

DROP, TAKE = "Drop a disc", "Take the top disc"
LEGEND = {".": "no disc", "1": "player 1", "2": "player 2"}


class Discs(Position):
    """Rows that are left out are the empty ones at the top."""

    board: tuple[str, ...] = ()
    turn: Literal[1, 2] = Field(1, title="Whose turn")

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        rows = (state.board.row(row) for row in range(1, ROWS + 1))
        board = ("".join(str(x.disc.seat + 1) if x.disc else "." for x in row) for row in rows)
        return cls(board=tuple(board), turn=1 if state.player == 0 else 2)

    def signs(self) -> list[str]:
        whole = self.but(board=[""] * (ROWS - len(self.board)) + [*self.board])
        return whole.signs_in("board", ROWS, COLUMNS, LEGEND, ".")

    def stage(self, state: State, rules: Rules) -> None:
        signs = zip(state.board, self.signs())
        discs = [(hole, state.seats[int(sign) - 1]) for hole, sign in signs if sign != "."]
        for hole, me in sorted(discs, key=lambda disc: -disc[0].row):
            if landing(state, hole.column) != hole:
                raise WorkbenchError(f"The disc on {hole} would fall.")
            hole.disc = me
            if longest_line(me, hole) >= rules.line:
                state.win(me)
        state.turns, state.rounds = len(discs) + 1, len(discs) // 2 + 1
        state.active = state.player = self.turn - 1
        if len(discs) == ROWS * COLUMNS and not state.over:
            state.end_in_draw()
        if not state.over:
            enter(state, "drop")

    def misfits(self, state: State, rules: Rules) -> list[str]:
        return ["Only one player can have a winning line."] if sum(state.winners) > 1 else []

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [DROP, TAKE]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        signs, column = self.signs(), cell % COLUMNS
        empty = signs[column::COLUMNS].count(".")
        if empty == (0 if tool == DROP else ROWS):
            raise WorkbenchError(f"That column is {'full' if tool == DROP else 'empty'}.")
        row, sign = (empty - 1, str(player + 1)) if tool == DROP else (empty, ".")
        signs[row * COLUMNS + column] = sign
        return self.but(board=textwrap.wrap("".join(signs), COLUMNS))
