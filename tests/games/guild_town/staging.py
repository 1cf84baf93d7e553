import collections

import workbench as wb
from tests.kit.tables import played
from workbench.files.positions import position_from_dict

__all__ = ["RULES", "counts", "played", "staged"]

RULES = wb.rules("guild-town")


def staged(values=None, **position):
    rules = RULES.tweak(values or {})
    return wb.Match(rules, position=position_from_dict(rules, position))


def counts(cards):
    return collections.Counter(card.name for card in cards)
