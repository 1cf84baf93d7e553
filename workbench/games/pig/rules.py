"""Roll as often as you dare. A 1 loses the turn's points, and holding banks them."""

from workbench.kit import *


class Rules(Parameters):
    players: int = param("Players", 2, 6, default=2, new_game=True)
    """They take turns with one die."""
    goal: int = param("Points to win", 1, 500, default=100)
    """The first player to bank so many wins."""
    sides: int = param("Sides of the die", 2, 20, default=6)
    """With more sides, a 1 is rarer and a roll is worth more."""


class Rule(RuleNames):
    ROLL = "Rolling"
    PIG = "Rolling a 1"
    HOLD = "Holding"
    GOAL = "Winning"


class Roller(Player):
    banked: int


class State(Tabletop):
    seats: Seats[Roller]
    turn_total: int


async def play_game(state: State, rules: Rules) -> None:
    for me in state.each_turn():
        await turn(state, rules, me)


async def turn(state: State, rules: Rules, me: Roller) -> None:
    while True:
        choice = await me.choose(
            ["Roll", "Hold"], "Roll the die, or hold and bank the turn total.",
            name="roll_or_hold", unless=nothing_to_bank, action=lambda choice: choice,
        )  # fmt: skip
        if choice == "Hold":
            hold(state, rules, me)
            return
        pips = state.dice.roll(rules.sides)
        if pips == 1:
            say(Rule.PIG, f"{me} rolls a 1 and loses {state.turn_total or 'the turn'}.")
            measure("busts", player=me)
            measure("points_lost", state.turn_total, me)
            state.turn_total = 0
            return
        state.turn_total += pips
        say(Rule.ROLL, f"{me} rolls {pips}: {state.turn_total} so far.")


def nothing_to_bank(me: Roller, choice: str) -> Refusal:
    if choice == "Hold" and me.state.turn_total == 0:
        return refuse(Rule.HOLD, "There is nothing to bank yet.")
    return ALLOWED


def hold(state: State, rules: Rules, me: Roller) -> None:
    me.banked += award(Rule.HOLD, state.turn_total, "banked")
    state.turn_total = 0
    if me.banked >= rules.goal:
        say(Rule.GOAL, f"{me} reaches {rules.goal}.")
        state.win(me)


def banked(state: State, rules: Rules, me: Roller) -> int:
    return me.banked
