"""Bots that hold at a fixed turn total."""

from workbench.kit import Bot, Pile

from .rules import Option, Rules, State


class HoldAt(Bot):
    honest = True

    total: int

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        wins = state.banked[state.player] + state.turn_total >= rules.goal
        return Option.HOLD if wins or state.turn_total >= self.total else Option.ROLL


STYLES = {
    "heuristic": HoldAt(total=20),
    "timid": HoldAt(total=10),
    "bold": HoldAt(total=25),
    "reckless": HoldAt(total=40),
}
