"""A game whose figures can be found by counting. Each player takes one prize, and the most wins.

A gem is worth 2 and a stone 0, and everyone also rolls a die of `sides` at set-up, in the open, or
at the end. With the defaults nobody rolls, and the bots that take gems share the win.
"""

from typing import Literal

from workbench.draw import Board
from workbench.kit import (
    ALLOWED,
    RULING,
    Bot,
    Game,
    GameState,
    Parameters,
    Presence,
    Row,
    RuleNames,
    Start,
    Step,
    array,
    param,
    refuse,
    say,
    used,
)

GEM, STONE, CROWN = 0, 1, 2
PRIZES = ("Gem", "Stone", "Crown")
NASTY = "<b>Ace</b></script> & $x$ Ünï"


class Rule(RuleNames):
    TAKE = "Taking"
    EARTHQUAKE = "Earthquake"
    CROWN = "No crowns"


class Card(Row):
    count: int = param("Copies", 0, 9, default=1)
    bonus: int = param("Points for the first player", 0, 9, default=0)


class Rules(Parameters):
    players: int = param("Players", 2, 3, default=2, new_game=True, origin=RULING)
    sides: int = param("Sides of the die", 1, 6, default=1)
    early: bool = param("The die is rolled at set-up", default=False)
    gem: int = param("A gem's worth", -2, 2, default=2)
    favour: int = param("What the first player gains if all take gems", 0, 9, default=0)
    ties: Literal["shared", "first"] = param("Ties", default="shared", origin=RULING)
    encore: bool = param("An idle last turn", default=False, origin=RULING)
    unread: bool = param("Nothing reads this", default=False, origin=RULING)
    broken: bool = param("Half written", default=False, origin=RULING)
    cards: tuple[Card, ...] = param(
        "Cards", length=(1, 9), default=(Card(name=NASTY), Card(name="Spare"))
    )


class State(GameState):
    totals: list[int] = array(3)
    taken: list[int] = array(3)
    rolls: list[int] = array(3)


def set_up(state: State, rules: Rules) -> None:
    for player in range(state.players):
        state.rolls[player] = state.setup_dice.roll(rules.sides) if rules.early else 1
    for card in rules.cards:
        state.totals[0] += card.count * card.bonus
    state.begin_turn(0)
    state.ask(0, Take)


class Take(Step):
    """Take a prize."""

    def options(self, state: State, rules: Rules) -> range:
        return range(len(PRIZES))

    def refusal(self, state: State, rules: Rules, choice: int):
        return refuse(Rule.CROWN, "Not for you.") if choice == CROWN else ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        say(Rule.TAKE, "A prize is taken.")
        if state.turns > 100:
            say(Rule.EARTHQUAKE, "The ground shakes.")
        if rules.broken:
            raise ValueError("not written yet")
        used(0)
        state.taken[state.player] = choice
        roll = state.rolls[state.player] if rules.early else state.dice.roll(rules.sides)
        state.totals[state.player] += roll + (rules.gem if choice == GEM else 0)
        if state.player + 1 < state.players:
            state.begin_turn(state.player + 1)
            state.ask(state.active, Take)
        else:
            finish(state, rules)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return PRIZES[choice]

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice

    label = action


def finish(state: State, rules: Rules) -> None:
    if rules.encore:
        state.begin_turn(0)
    if sum(state.taken) == GEM:
        state.totals[0] += rules.favour
    best = max(state.totals[player] for player in range(state.players))
    for player in range(state.players):
        if state.totals[player] == best and (rules.ties == "shared" or not any(state.winners)):
            state.win(player)


class Taker(Bot):
    gems: int
    """In how many games out of four it wants a gem."""

    def choose(self, state: State, rules: Rules, choices) -> int:
        return GEM if self.dice.below(4) < self.gems else STONE


def total(state: State, rules: Rules, player: int) -> int:
    return state.totals[player]


def first_roll(state: State, rules: Rules, player: int) -> int:
    return int(state.rolls[player] > 1)


def holds(state: State, rules: Rules, player: int, cell: int) -> int:
    return int(state.taken[player] == cell)


GAME = Game(
    "duel", Rules, State, set_up, named_rules=Rule, score=total, cards="cards", actions=PRIZES[:2],
    bots={"heuristic": Taker(gems=4), "keen": Taker(gems=3), "idle": Taker(gems=0)},
    board=lambda rules: Board.grid(1, 3), presence=Presence("Prizes", holds),
    start=Start("Roll", lambda rules: ("Low", "High"), first_roll),
)  # fmt: skip
