"""A position of Pig: the scores, whose turn it is, and what is at stake."""

from typing import Self

from pydantic import NonNegativeInt, PositiveInt

from workbench.kit import Position, WorkbenchError

from .rules import Rules, State


class Scores(Position):
    banked: tuple[NonNegativeInt, ...] = ()
    turn: PositiveInt = 1
    turn_total: NonNegativeInt = 0

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        banked = tuple(state.banked[player] for player in range(state.players))
        return cls(banked=banked, turn=state.player + 1, turn_total=state.turn_total)

    def stage(self, state: State, rules: Rules) -> None:
        if max(self.turn, len(self.banked)) > rules.players:
            raise WorkbenchError(f"There are only {rules.players} players.")
        for player, points in enumerate(self.banked):
            state.banked[player] = points
            if points >= rules.goal:
                state.win(player)
        state.active = state.player = self.turn - 1
        state.turn_total = self.turn_total
