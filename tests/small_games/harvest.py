"""A game in which looking one move ahead is a trap, and whose best play is known.

Each turn a player sows, which adds 1 to every later harvest, or reaps. After s turns of sowing the
other turns pay 1 + s each, so with 7 rounds the best is to sow 3 times, for 16 points. Always to
reap pays 7. It has no bot of its own. A die is added to each score, and a rival's is hidden.
"""

from workbench.kit import *


class Rules(Parameters):
    rounds: int = param("Rounds", 1, 20, default=7)
    growth: int = param("What sowing adds", 0, 5, default=1)


class Farmer(Player):
    sown: int
    points: int
    luck: int = hidden(unless=owner, among=range(1, 4))


class State(Tabletop):
    seats: Seats[Farmer]


async def play_game(state: State, rules: Rules) -> None:
    for me in state.seats:
        me.luck = state.dice.roll(3)
    for me in state.each_turn(rounds=rules.rounds):
        if await me.choose(["Sow", "Reap"], "Sow or reap?", action=lambda x: x) == "Sow":
            me.sown += rules.growth
        else:
            me.points += 1 + me.sown
    state.highest_wins(lambda me: me.points + me.luck)


GAME = Game(
    "harvest", Rules, State, play_game,
    score=lambda state, rules, me: me.points, actions=["Sow", "Reap"],
)  # fmt: skip
