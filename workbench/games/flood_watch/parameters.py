"""The numbers and the card sheet. Their defaults are in defaults.toml."""

from typing import Literal

from workbench.kit import Parameters, Row, param

SIDE = 3


class Item(Row):
    kind: Literal["storm", "pump", "sandbags", "boat", "forecast"] = param("Kind", new_game=True)
    """A storm, or one of the four kinds of tool."""
    value: int = param("Strength", 0, 5)
    """The water that it pours or drains, the sandbags that it lays, or the storms that it shows."""
    row: int = param("Row hit", 0, SIDE, default=0, face="Hits only row {}.")
    """For a storm. 0 is every row."""
    column: int = param("Column hit", 0, SIDE, default=0, face="Hits only column {}.")
    """For a storm. 0 is every column."""
    count: int = param("Copies", 0, 12, default=1, new_game=True)
    """How many are in its deck."""
    text: str = param("Text", default="")
    """Printed on the card, with its strength in place of {value}. It changes no rule."""


class Rules(Parameters):
    players: int = param("Players", 1, 4, new_game=True)
    """All win or lose together."""
    actions: int = param("Actions a turn", 1, 5)
    """Each is a walk, a bail, a tool or a wait."""
    hand_size: int = param("Tools in a hand", 1, 5)
    """A warden with fewer draws one after their actions."""
    bail: int = param("Water bailed by hand", 0, 3)
    """What one action takes off your own district, without a tool."""
    depth: int = param("Depth that drowns a district", 2, 8)
    """A district drowns as soon as it has this much water."""
    spill: int = param("Water spilt by a drowning district", 0, 3)
    """A district spills this much on each neighbour as it drowns."""
    most_drowned: int = param("Drowned districts that lose the game", 1, 9)
    """With so many drowned after a storm, everyone loses."""
    cards: tuple[Item, ...] = param("Cards", length=(2, 40))
    """The storms and the tools."""
