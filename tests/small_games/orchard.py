"""A game in order whose own counts can be worked out by hand.

Each turn a player picks a fruit from the tree, or rests, and then a die says whether it rains. The
standard bot picks the best fruit, so it never rests and never takes the Quince. The game has no
`named_rules`.
"""

from workbench import kit
from workbench.kit import (
    Bot,
    FaceUp,
    Game,
    Parameters,
    Player,
    Row,
    Seats,
    Tabletop,
    award,
    measure,
    param,
    say,
)

RESTS = "rests"


class Fruit(Row):
    count: int = param("Copies", 0, 20, default=20)
    points: int = param("Points", -5, 9, default=1)
    text: str = param("Text", default="")


class Rules(Parameters):
    players: int = param("Players", 2, 3, default=2, new_game=True)
    rounds: int = param("Rounds", 1, 6, default=3)
    rest_bonus: int = param("Points for a rest", 0, 9, default=0)
    wet: int = param("Days in a hundred with rain", 0, 100, default=25)
    rain_bonus: int = param("Points for rain", 0, 9, default=0)
    gift: int = param("Points that everyone starts with", 0, 9, default=0)
    seat: int = param("Whose harvest is counted again", -2, 5, default=0)
    cards: tuple[Fruit, ...] = param(
        "Cards",
        default=(
            Fruit(name="Quince", points=-1, count=5),
            Fruit(name="Apple", points=3),
            Fruit(name="Plum", points=2),
        ),
    )


class Picker(Player):
    basket: FaceUp
    points: int


class State(Tabletop):
    seats: Seats[Picker]
    tree: FaceUp


async def play_game(state: State, rules: Rules) -> None:
    state.tree.fill()
    measure("pickers", len(state.seats))
    for me in state.seats:
        me.points = rules.gift
    for me in state.each_turn(rounds=rules.rounds):
        fruit = await me.may_choose(state.tree, "Pick a fruit.", name="pick")
        measure(RESTS, fruit is None, player=me)
        if fruit:
            fruit.play(me.basket, quietly=True)
            me.points += award("Picking", fruit.points)
            kit.measure("harvest", fruit.points * state.rounds, me)
        else:
            say("Resting", f"{me} rests.")
            me.points += rules.rest_bonus
        weather(state, rules, me)
    measure("harvest", 100, rules.seat)
    state.highest_wins(lambda me: me.points)


def weather(state: State, rules: Rules, me: Picker) -> None:
    rains = state.dice.below(100) < rules.wet
    measure("wet_days" if rains else "dry_days")
    if rains:
        say("Rain", "It rains.")
        me.points += rules.rain_bonus
    if state.rounds > 50:
        measure("frosts")


class Glutton(Bot):
    def rate_pick(self, me: Picker, fruit) -> float:
        return 0 if fruit is None else fruit.points


def points(state: State, rules: Rules, me: Picker) -> int:
    return me.points


GAME = Game(
    "orchard", Rules, State, play_game, score=points,
    bots={"heuristic": Glutton()},
)  # fmt: skip
