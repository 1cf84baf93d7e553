"""A game whose fractions lie between any slider's steps."""

from workbench.kit import Game, GameState, Parameters, Step, param


class Rules(Parameters):
    storm: float = param("Storm chance", 0, 0.05, default=0.004)
    tax: float = param("Tax", 0, 30, default=1.0)
    drift: float = param("Drift", -1, 1, default=1 / 3)
    goal: int = param("Goal", 1, 50, default=10)
    odds: tuple[float, ...] = param("Odds", 0, 9, default=(0.125, 2.0))


class State(GameState):
    pass


class Finish(Step):
    def options(self, state, rules):
        yield 0

    def apply(self, state, rules, choice):
        state.win(0)


def set_up(state: State, rules: Rules) -> None:
    state.begin_turn(0)
    state.ask(0, Finish)


GAME = Game("weather", Rules, State, set_up)
