"""The least that a game can be: no board, score, cards, actions, named rules or bots."""

from workbench.kit import Game, GameState, Parameters, Step


class State(GameState):
    pass


def set_up(state: State, rules: Parameters) -> None:
    state.begin_turn(0)
    state.ask(0, Toss)


class Toss(Step):
    """Toss a die. The first player wins on anything but a 1."""

    def options(self, state: State, rules: Parameters) -> range:
        return range(2)

    def apply(self, state: State, rules: Parameters, choice: int) -> None:
        state.win(int(state.dice.roll() == 1))


GAME = Game("bare", Parameters, State, set_up)
