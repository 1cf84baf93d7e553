"""The numbers and the card sheet. Their defaults are in defaults.toml."""

from typing import Literal

from workbench.kit import Parameters, Row, param

SIDE = 3


class Item(Row):
    kind: Literal["storm", "pump", "sandbags", "boat", "forecast"] = param("Kind", new_game=True)
    value: int = param("Strength", 0, 5)
    row: int = param("Row hit", 0, SIDE, default=0, help="For a storm. 0 is every row.")
    column: int = param("Column hit", 0, SIDE, default=0, help="For a storm. 0 is every column.")
    count: int = param("Copies", 0, 12, default=1, new_game=True)
    text: str = param("Text", default="")


class Rules(Parameters):
    players: int = param("Players", 1, 4, new_game=True)
    actions: int = param("Actions a turn", 1, 5)
    hand_size: int = param("Tools in a hand", 1, 5)
    bail: int = param("Water bailed by hand", 0, 3)
    depth: int = param("Depth that drowns a district", 2, 8)
    spill: int = param("Water that it spills on each neighbour", 0, 3)
    most_drowned: int = param("Drowned districts that lose the game", 1, 9)
    cards: tuple[Item, ...] = param("Cards", length=(2, 40))
