"""Roll as often as you dare. A 1 loses the turn's points, and holding banks them."""

from enum import IntEnum

from workbench.kit import (
    ALLOWED,
    GameState,
    Parameters,
    Refusal,
    RuleNames,
    Step,
    array,
    award,
    param,
    refuse,
    say,
    who,
)


class Rules(Parameters):
    players: int = param("Players", 2, 6, default=2, new_game=True)
    goal: int = param("Points to win", 1, 500, default=100)
    sides: int = param("Sides of the die", 2, 20, default=6)


class Rule(RuleNames):
    ROLL = "Rolling"
    PIG = "Rolling a 1"
    HOLD = "Holding"
    GOAL = "Winning"


class State(GameState):
    banked: list[int] = array(6)
    turn_total: int


class Option(IntEnum):
    ROLL = 0
    HOLD = 1


def set_up(state: State, rules: Rules) -> None:
    begin_turn(state, 0)


def begin_turn(state: State, player: int) -> None:
    state.turn_total = 0
    state.begin_turn(player)
    state.ask(player, RollOrHold)


class RollOrHold(Step):
    """Roll the die, or hold and bank the turn total."""

    def options(self, state: State, rules: Rules) -> tuple[Option, ...]:
        return Option.ROLL, Option.HOLD

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == Option.HOLD and state.turn_total == 0:
            return refuse(Rule.HOLD, "There is nothing to bank yet.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == Option.ROLL:
            roll(state, rules)
        else:
            hold(state, rules)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "Roll" if choice == Option.ROLL else "Hold"

    label = action


def roll(state: State, rules: Rules) -> None:
    pips = state.dice.roll(rules.sides)
    if pips == 1:
        say(Rule.PIG, f"{who(state.player)} rolls a 1 and loses {state.turn_total}.")
        begin_turn(state, state.after(state.player))
    else:
        state.turn_total += pips
        say(Rule.ROLL, f"{who(state.player)} rolls {pips}: {state.turn_total} so far.")
        state.ask(state.player, RollOrHold)


def hold(state: State, rules: Rules) -> None:
    state.banked[state.player] += award(Rule.HOLD, state.turn_total, "banked")
    if state.banked[state.player] >= rules.goal:
        say(Rule.GOAL, f"{who(state.player)} reaches {rules.goal}.")
        state.turn_total = 0
        state.win(state.player)
    else:
        begin_turn(state, state.after(state.player))


def banked(state: State, rules: Rules, player: int) -> int:
    return state.banked[player]
