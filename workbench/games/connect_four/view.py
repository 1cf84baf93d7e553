"""The grid, with each empty square heated by the line that it would give the player to move."""

from workbench.draw import HEAT, Look, Scene, heat, tint

from .rules import Rules, State, longest_line


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(state.board.drawn, legend=[(tint(HEAT, 1), f"A long line for {state.current}")])
    for hole in state.board:
        if hole.disc:
            scene.piece(scene.at(hole.cell), hole.disc.seat)
            continue
        lines = {me: longest_line(me, hole) for me in state.seats}
        scene.fills[hole.cell] = heat(lines[state.current] - 1, rules.line - 1)
        scene.hover[hole.cell] = [f"{me} would have {n} in a line" for me, n in lines.items()]
    return scene
