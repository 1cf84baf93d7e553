"""A position of Pig: the scores, whose turn it is, and what is at stake."""

import math
from typing import Annotated, Self

from pydantic import Field

from workbench.kit import Position, enter, mirror

from .rules import Rules, State

Points = Annotated[int, Field(ge=0, le=10**9)]


class Scores(Position):
    banked: tuple[Points, ...] = mirror(())
    turn: int = mirror(1, "current", title="Whose turn")
    turn_total: Points = mirror(0)
    turn_number: int = mirror(1, "turns", ge=1, le=10**9)

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        return cls.read_off(state)

    def stage(self, state: State, rules: Rules) -> None:
        self.put_on(state)
        state.rounds = math.ceil((self.turn_number - self.turn) / rules.players) + 1
        for me in state.seats:
            if me.banked >= rules.goal:
                state.win(me)
        if not state.over:
            enter(state, "roll_or_hold")

    def misfits(self, state: State, rules: Rules) -> list[str]:
        return ["Only one player can have reached the goal."] if sum(state.winners) > 1 else []
