import workbench as wb
from tests.games import cards

RULES = wb.rules("night-market")


def staged(players=2, values=None, seed=0, **position):
    return cards.staged(RULES.tweak({"players": players, **(values or {})}), seed, **position)
