"""A bot that wins if it can, blocks if it must, and otherwise weighs lines against the centre."""

from workbench.kit import Bot, Compass, Player, styled

from .rules import COLUMNS, landing, longest_line

WIN, BLOCK, GIFT = 10_000, 1_000, -500


class LineMaker(Bot):
    honest = True

    own_line: int = 2
    rival_line: int = 1
    centre: int = 1

    def rate_drop(self, me: Player, column: int) -> float:
        hole, rival, line = landing(me.state, column), me.left, me.rules.line
        mine, theirs = longest_line(me, hole), longest_line(rival, hole)
        if mine >= line:
            return WIN
        if theirs >= line:
            return BLOCK
        if (above := hole.step(Compass.NORTH)) and longest_line(rival, above) >= line:
            return GIFT
        off_centre = abs(column - (COLUMNS + 1) // 2)
        return self.own_line * mine + self.rival_line * theirs - self.centre * off_centre


STYLES = {
    "heuristic": LineMaker(),
    "builder": styled(
        LineMaker(own_line=4, rival_line=0),
        "Lengthens its own lines, and blocks only when it must.",
    ),
    "blocker": styled(
        LineMaker(own_line=0, rival_line=4), "Drops its discs where the rival's lines would grow."
    ),
    "central": styled(LineMaker(centre=5), "Keeps to the middle columns."),
}
