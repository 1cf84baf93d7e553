"""Bots that hold at a fixed turn total."""

from workbench.kit import Bot

from .rules import Roller


class HoldAt(Bot):
    honest = True

    total: int

    def choose_roll_or_hold(self, me: Roller, choices: list[str]) -> str:
        wins = me.banked + me.state.turn_total >= me.rules.goal
        return "Hold" if wins or me.state.turn_total >= self.total else "Roll"


STYLES = {
    "heuristic": HoldAt(total=20),
    "timid": HoldAt(total=10),
    "bold": HoldAt(total=25),
    "reckless": HoldAt(total=40),
}
