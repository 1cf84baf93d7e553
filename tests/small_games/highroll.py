"""A game whose figures can be found by counting: roll twice, and the highest total wins."""

from workbench.draw import Board
from workbench.kit import Game, GameState, Parameters, Presence, Start, Step, array, param

ROUNDS = 2
HILL, MARSH = 0, 1


class Rules(Parameters):
    players: int = param("Players", 2, 4, default=3, new_game=True)
    sides: int = param("Sides of the die", 2, 6, default=3, new_game=True)
    head_start: int = param("The first player's head start", 0, 6, default=0)
    hill: int = param("Points for starting on the hill", 0, 6, default=0)
    worth: int = param("Points a pip", 1, 2**31, default=1)
    shared: bool = param("Ties are shared, not drawn", default=True)
    stalls: int = param("Games in a thousand that never end", 0, 1000, default=0)
    burnt: int = param("Dice rolled and ignored at set-up", 0, 1000, default=0)
    unused: float = param("Nothing reads this", 0, 1, default=0.5)
    prizes: tuple[int, ...] = param("Nor these", 0, 9, default=(3, 2, 1))


class State(GameState):
    totals: list[int] = array(4)
    homes: list[int] = array(4)
    last: list[int] = array(4)
    stalled: bool


def set_up(state: State, rules: Rules) -> None:
    for _ in range(rules.burnt):
        state.dice.roll()
        state.setup_dice.roll()
    state.stalled = state.card_dice.below(1000) < rules.stalls
    for player in range(state.players):
        state.homes[player] = state.setup_dice.below(2)
        state.totals[player] = rules.hill if state.homes[player] == HILL else 0
    state.totals[0] += rules.head_start
    state.begin_turn(0)
    state.ask(0, Roll)


class Roll(Step):
    """Roll the die."""

    def options(self, state: State, rules: Rules) -> range:
        return range(1)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        pips = state.dice.roll(rules.sides)
        state.last[state.player] = pips
        state.totals[state.player] += pips * rules.worth
        if state.turns == ROUNDS * state.players and not state.stalled:
            finish(state, rules)
        else:
            state.begin_turn(state.after(state.player))
            state.ask(state.active, Roll)


def finish(state: State, rules: Rules) -> None:
    best = max(state.totals)
    if not rules.shared and sum(total == best for total in state.totals) > 1:
        state.end_in_draw()
        return
    for player in range(state.players):
        if state.totals[player] == best:
            state.win(player)


def total(state: State, rules: Rules, player: int) -> int:
    return state.totals[player]


def home(state: State, rules: Rules, player: int) -> int:
    return state.homes[player]


def marker(state: State, rules: Rules, player: int, cell: int) -> int:
    """Each player's marker stands on their last roll, and a head start adds some on the first."""
    return int(state.last[player] == cell + 1) + (rules.head_start if player == cell == 0 else 0)


GAME = Game(
    "highroll", Rules, State, set_up,
    score=total, decision_cap=20, board=lambda rules: Board.grid(1, rules.sides),
    start=Start("Home", lambda rules: ("<b>Hill</b>", "Marsh"), home),
    presence=Presence("Markers", marker),
)  # fmt: skip
