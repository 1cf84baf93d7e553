"""A tiny game that can be built as several releases would ship it."""

from typing import Self

from workbench.kit import (
    ALLOWED,
    Game,
    GameState,
    Parameters,
    Position,
    Step,
    array,
    award,
    param,
    refuse,
)


def release(version=1, *, goal=12, bonus=0, word="runs", no_sprints=False, highest_goal=99):
    """`bonus` is added to every sprint, and `no_sprints` forbids them."""

    class Rules(Parameters):
        goal_at: int = param("Goal", 1, highest_goal, default=goal)
        stride: int = param("Stride", 1, 9, default=1)

    class State(GameState):
        places: list[int] = array(2)

    class Run(Step):
        def options(self, state, rules):
            return 0, 1

        def label(self, state, rules, choice):
            return ("Walk", "Sprint")[choice]

        def refusal(self, state, rules, choice):
            return refuse("Running", "Sprints are banned.") if choice and no_sprints else ALLOWED

        def apply(self, state, rules, choice):
            way = state.dice.roll(6) + bonus if choice else rules.stride
            state.places[state.player] += award("Running", way, word)
            if state.places[state.player] >= rules.goal_at:
                state.win(state.player)
            else:
                begin(state, state.after(state.player))

    def begin(state, player):
        state.begin_turn(player)
        state.ask(player, Run)

    class Track(Position):
        places: tuple[int, int] = (0, 0)

        @classmethod
        def of(cls, state, rules) -> Self:
            return cls(places=tuple(state.places))

        def stage(self, state, rules):
            state.places[0], state.places[1] = self.places

    return Game(
        "race", Rules, State, lambda state, rules: begin(state, 0),
        version=version, position=Track, score=lambda state, rules, player: state.places[player],
    )  # fmt: skip
