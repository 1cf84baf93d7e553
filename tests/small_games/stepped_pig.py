"""Pig written with Steps, so that tests of a match can run on both kinds of rules."""

from workbench.kit import (
    ALLOWED,
    Bot,
    Game,
    GameState,
    Parameters,
    RuleNames,
    Step,
    array,
    award,
    param,
    refuse,
)

ROLL, HOLD = 0, 1


class Rules(Parameters):
    players: int = param("Players", 2, 6, default=2, new_game=True)
    goal: int = param("Points to win", 1, 500, default=100)
    sides: int = param("Sides of the die", 2, 20, default=6)


class Rule(RuleNames):
    HOLD = "Holding"


class State(GameState):
    banked: list[int] = array(6)
    turn_total: int


def begin_turn(state, player):
    state.turn_total = 0
    state.begin_turn(player)
    state.ask(player, RollOrHold)


class RollOrHold(Step):
    def options(self, state, rules):
        return ROLL, HOLD

    def refusal(self, state, rules, choice):
        if choice == HOLD and state.turn_total == 0:
            return refuse(Rule.HOLD, "There is nothing to bank yet.")
        return ALLOWED

    def apply(self, state, rules, choice):
        if choice == HOLD:
            state.banked[state.player] += award(Rule.HOLD, state.turn_total, "banked")
        elif (pips := state.dice.roll(rules.sides)) > 1:
            state.turn_total += pips
            state.ask(state.player, RollOrHold)
            return
        if choice == HOLD and state.banked[state.player] >= rules.goal:
            state.win(state.player)
        else:
            begin_turn(state, state.after(state.player))

    def label(self, state, rules, choice):
        return "Roll" if choice == ROLL else "Hold"


def set_up(state, rules):
    begin_turn(state, 0)


def banked(state, rules, player):
    return state.banked[player]


class Timid(Bot):
    def rate(self, state, rules, choice):
        return choice == HOLD


GAME = Game(
    "stepped-pig", Rules, State, set_up, named_rules=Rule, score=banked, bots={"heuristic": Timid()}
)
