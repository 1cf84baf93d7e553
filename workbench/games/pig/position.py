"""A position of Pig: the scores, whose turn it is, and what is at stake."""

import math
from typing import Annotated, Self

from pydantic import Field, PositiveInt

from workbench.kit import Position, WorkbenchError, enter

from .rules import Rules, State

Count = Annotated[int, Field(ge=0, le=10**9)]


class Scores(Position):
    banked: tuple[Count, ...] = ()
    turn: PositiveInt = 1
    turn_total: Count = 0
    turn_number: Annotated[Count, Field(ge=1)] = 1

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        return cls(
            banked=tuple(me.banked for me in state.seats),
            turn=state.player + 1,
            turn_total=state.turn_total,
            turn_number=state.turns,
        )

    def stage(self, state: State, rules: Rules) -> None:
        if max(self.turn, len(self.banked)) > rules.players:
            raise WorkbenchError(f"There are only {rules.players} players.")
        for me, points in zip(state.seats, self.banked):
            me.banked = points
            if points >= rules.goal:
                state.win(me)
        state.active = state.player = self.turn - 1
        state.turn_total, state.turns = self.turn_total, self.turn_number
        state.rounds = math.ceil((self.turn_number - self.turn) / rules.players) + 1
        if not state.over:
            state.moves = 0
            enter(state, "roll_or_hold")

    def misfits(self, state: State, rules: Rules) -> list[str]:
        return ["Only one player can have reached the goal."] if sum(state.winners) > 1 else []
