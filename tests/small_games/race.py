"""A tiny game, which tests edit as a designer would."""

RACE = """
from workbench.kit import *

STRIDE = 1


class Rules(Parameters):
    goal: int = param("Goal", 1, 99, default=12)


class State(GameState):
    total: int
    secret: int = hidden(among=range(2))


def stride(state):
    return STRIDE


def set_up(state, rules):
    state.secret = state.setup_dice.below(2)
    state.begin_turn(0)
    state.ask(0, Walk)


class Walk(Step):
    def options(self, state, rules):
        return [0, 1]

    def apply(self, state, rules, choice):
        state.total += stride(state)
        if state.total >= rules.goal:
            state.win(state.player)
            return
        state.begin_turn(state.after(state.player))
        state.ask(state.active, Walk)


GAME = Game("race", Rules, State, set_up, decision_cap=50)
"""
RETURN_LINE = RACE.splitlines().index("    return STRIDE") + 1
