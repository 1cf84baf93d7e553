"""Which cards are called outliers, from figures made up here."""

import numpy as np

import workbench as wb
from workbench.balance.worth.line import Line
from workbench.balance.worth.trials import Weighed

SLOPES = {"X": 0.012, "M": 0.008, "S": 0.005, "E": 0.004, "C": 0.0005, "R": 0}


def outliers(seed, error, planted=None, tweak=None):
    """In Sector Control's deck, with worth in proportion to value within each type."""
    rules, chance = wb.rules("sector-control").tweak(tweak or {}), np.random.default_rng(seed)
    names, worth = list(rules["cards"]), {}
    for card, (name, row) in enumerate(rules["cards"].items()):
        true = (planted or {}).get(name, row["value"] * SLOPES[row["type"][0]])
        worth[card] = Weighed(true + chance.normal(0, error), error, 1000)
    return [(names[gap.card], gap.size > 0) for gap in Line(rules, worth).gaps()]


def test_a_sound_deck_raises_no_alarm_however_noisy():
    alarms = [outliers(seed, error) for seed in range(8) for error in (0.004, 0.02, 0.05)]
    assert sum(map(bool, alarms)) <= 1


def test_a_card_is_judged_within_its_type():
    planted = {"Psionics": 0.06, "Star Gates": 0.03}
    assert outliers(1, 0.004, planted) == [("Psionics", True), ("Star Gates", False)]


def test_a_huge_value_does_not_excuse_a_card_or_make_it_weak():
    found = outliers(1, 0.004, {"Empire": 0.22}, {"cards.Empire.value": 60})
    assert found == [("Empire", True)]


def test_a_dear_card_whose_gift_wins_every_game_is_not_too_weak():
    """Between two players, a gift can add 50 points at most."""
    rules = wb.rules("guild-town").tweak({"cards.Manor.cost": 12})
    costs = [row["cost"] for row in rules["cards"].values()]
    worth = {card: Weighed(min(0.5, 0.08 * cost), 0.01, 1000) for card, cost in enumerate(costs)}
    line = Line(rules, worth)
    assert line.gaps() == [] and line.expected(costs.index(12)) == 0.5
