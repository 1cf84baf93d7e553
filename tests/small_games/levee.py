"""Fill sandbags before the flood: alone, all together, or in two teams. Small enough to solve."""

from typing import Literal

from workbench.kit import RULING, Game, GameState, Parameters, Step, array, param

CARRY, GAMBLE, REST = range(3)
LOAD = 3


class Rules(Parameters):
    players: Literal[1, 2, 4, 6] = param("Players", default=2, new_game=True)
    goal: int = param("Sandbags needed", 1, 200, default=22)
    flood: int = param("Turns until the flood", 1, 40, default=6, origin=RULING)
    teams: bool = param("Two teams", default=False, origin=RULING)


class State(GameState):
    bags: list[int] = array(2)


def team(rules: Rules, seat: int) -> int:
    return seat % 2 if rules.teams else 0


def set_up(state: State, rules: Rules) -> None:
    state.begin_turn(0)
    state.ask(0, Work)


class Work(Step):
    """Carry three sandbags, gamble on a die, or rest."""

    def options(self, state: State, rules: Rules) -> range:
        return range(3)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return ("Carry", "Gamble", "Rest")[choice]

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "Gamble" if choice == GAMBLE else ""

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        own = team(rules, state.player)
        state.bags[own] += LOAD if choice == CARRY else state.dice.roll() if choice == GAMBLE else 0
        if state.bags[own] >= rules.goal:
            state.win(state.player)
        elif state.turns < rules.flood:
            state.begin_turn(state.after(state.player))
            state.ask(state.active, Work)
        elif rules.teams:
            state.all_lose()
        else:
            state.end_in_draw()


def score(state: State, rules: Rules, player: int) -> int:
    return state.bags[team(rules, player)]


GAME = Game(
    "levee", Rules, State, set_up, score=score, score_title="Sandbags", team=team,
    actions=("Gamble",),
)  # fmt: skip
