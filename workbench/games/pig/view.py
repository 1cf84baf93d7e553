"""A score track for each player, in tenths of the goal."""

from workbench.draw import HEAT, PLAYER_COLORS, Board, Fact, Look, Scene, tint
from workbench.kit import who

from .rules import Rules, State

STAGES = 10


def board(rules: Rules) -> Board:
    return Board.grid(rules.players, STAGES)


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules), legend=[(tint(HEAT, 0.5), "At stake this turn")])
    at_stake = [state.turn_total * (player == state.player) for player in range(state.players)]
    for player, stake in enumerate(at_stake):
        banked = state.banked[player]
        for stage in range(STAGES):
            cell, begins = player * STAGES + stage, rules.goal * stage / STAGES
            if begins < banked:
                scene.fills[cell] = tint(PLAYER_COLORS[player], 0.7)
            elif begins < banked + stake:
                scene.fills[cell] = tint(HEAT, 0.5)
            scene.hover[cell].append(f"{who(player)}: {banked} banked + {stake} at stake")
        reached = min(STAGES - 1, max(0, banked - 1) * STAGES // rules.goal)
        scene.piece(scene.at(player * STAGES + reached), player, str(banked))
    scene.facts.append(Fact("Turn total", at_stake))
    return scene
