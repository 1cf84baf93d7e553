"""A bot that wins if it can, blocks if it must, and otherwise weighs lines against the centre."""

from workbench.kit import Bot

from .rules import COLUMNS, Rules, State, longest_line

WIN, BLOCK, GIFT = 10_000, 1_000, -500


class LineMaker(Bot):
    honest = True

    own_line: int = 2
    rival_line: int = 1
    centre: int = 1

    def rate(self, state: State, rules: Rules, column: int) -> float:
        me, rival, row = state.player, state.after(state.player), state.landing_row(column)
        mine, theirs = longest_line(state, me, row, column), longest_line(state, rival, row, column)
        if mine >= rules.line:
            return WIN
        if theirs >= rules.line:
            return BLOCK
        if row > 1 and longest_line(state, rival, row - 1, column) >= rules.line:
            return GIFT
        off_centre = abs(column - (COLUMNS + 1) // 2)
        return self.own_line * mine + self.rival_line * theirs - self.centre * off_centre


STYLES = {
    "heuristic": LineMaker(),
    "builder": LineMaker(own_line=4, rival_line=0),
    "blocker": LineMaker(own_line=0, rival_line=4),
    "central": LineMaker(centre=5),
}
