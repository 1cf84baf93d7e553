"""Bots that hold at a fixed turn total."""

from workbench.kit import Bot, styled

from .rules import Roller


class HoldAt(Bot):
    honest = True

    total: int

    def choose_roll_or_hold(self, me: Roller, choices: list[str]) -> str:
        wins = me.banked + me.state.turn_total >= me.rules.goal
        return "Hold" if wins or me.state.turn_total >= self.total else "Roll"


STYLES = {
    "heuristic": styled(HoldAt(total=20), "Holds at a turn total of 20."),
    "timid": styled(HoldAt(total=10), "Holds at a turn total of 10."),
    "bold": styled(HoldAt(total=25), "Holds at a turn total of 25."),
    "reckless": styled(HoldAt(total=40), "Holds at a turn total of 40."),
}
