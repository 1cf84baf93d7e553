"""A score track for each player, in tenths of the goal."""

from workbench.draw import HEAT, PLAYER_COLORS, Board, Component, Fact, Look, Scene, tint

from .rules import Rules, State

STAGES = 10


def board(rules: Rules) -> Board:
    track = Board.grid(rules.players, STAGES)
    track.headings = {x: f"{rules.goal * x / STAGES:g}" for x in range(1, STAGES + 1)}
    return track


def components(rules: Rules) -> list[Component]:
    """The track is only for the screen: at a table, the scores are written down."""
    return [Component("board", "Score track", copies=0)]


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules), legend=[(tint(HEAT, 0.5), "At stake this turn")])
    scene.goal = rules.goal
    at_stake = [state.turn_total if me == state.current else 0 for me in state.seats]
    for me, stake in zip(state.seats, at_stake):
        for stage in range(STAGES):
            cell, begins = me.seat * STAGES + stage, rules.goal * stage / STAGES
            if begins < me.banked:
                scene.fills[cell] = tint(PLAYER_COLORS[me.seat], 0.7)
            elif begins < me.banked + stake:
                scene.fills[cell] = tint(HEAT, 0.5)
            scene.hover[cell].append(f"{me}: {me.banked} banked + {stake} at stake")
        reached = min(STAGES - 1, max(0, me.banked - 1) * STAGES // rules.goal)
        scene.piece(scene.at(me.seat * STAGES + reached), me.seat, str(me.banked))
    scene.facts.append(Fact("Turn total", at_stake))
    return scene
