import workbench as wb
from workbench.files.positions import position_from_dict

RULES = wb.rules("flood-watch")


def staged(values=None, water=(), sandbags=(), drowned=(), bots="heuristic", **position):
    """Districts are given as (row, column)."""
    fields = {"water": water, "sandbags": sandbags, "drowned": dict.fromkeys(drowned, True)}
    board = {}
    for field, amounts in fields.items():
        for place, amount in dict(amounts).items():
            board.setdefault(str(place), {})[field] = amount
    rules = RULES.tweak(values or {})
    position = position_from_dict(rules, {"board": board, **position})
    return wb.Match(rules, 0, bots, position=position)
