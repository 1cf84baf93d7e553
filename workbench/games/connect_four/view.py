"""The grid, with each empty square heated by the line that it would give the player to move."""

from workbench.draw import HEAT, Board, Look, Scene, heat, tint
from workbench.kit import NONE, who

from .rules import COLUMNS, ROWS, Rules, State, longest_line


def board(rules: Rules) -> Board:
    return Board.grid(ROWS, COLUMNS)


def owns(state: State, rules: Rules, player: int, cell: int) -> int:
    return int(state.grid[cell // COLUMNS + 1][cell % COLUMNS + 1] == player)


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules), legend=[(tint(HEAT, 1), f"A long line for {who(state.player)}")])
    for cell in scene.board.cells:
        row, column = cell // COLUMNS + 1, cell % COLUMNS + 1
        if state.grid[row][column] != NONE:
            scene.piece(scene.at(cell), state.grid[row][column])
            continue
        lines = [longest_line(state, player, row, column) for player in range(state.players)]
        scene.fills[cell] = heat(lines[state.player] - 1, rules.line - 1)
        scene.hover[cell] = [
            f"{who(player)} would have {n} in a line" for player, n in enumerate(lines)
        ]
    return scene
