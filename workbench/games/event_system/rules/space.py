"""Moving and line of sight, which units and black holes both block."""

from workbench.kit import *

from .state import Hex, Unit


def reach(unit: Unit, quarry: Unit | None = None) -> list[Hex]:
    """Where a move can end, nearest first. A vessel stops as soon as it is beside its `quarry`."""
    reached, frontier = [unit.hex], [unit.hex]
    for _ in range(unit.values.move):
        known = len(reached)
        for hex in frontier:
            if quarry is None or hex.distance_to(quarry.hex) > 1:
                reached += sorted(x for x in hex.neighbours if x.is_empty and x not in reached)
        frontier = reached[known:]
    return reached


def move(rule: str, unit: Unit, hex: Hex) -> None:
    if hex != unit.hex:
        say(rule, f"{unit.title} moves to {hex}.")
        unit.came_from = unit.hex
        unit.move_to(hex)


def sees(start: Hex, end: Hex, vacated: Hex | None = None) -> bool:
    """A line along edges needs one clear side. `vacated` is a hex that a unit would have left."""
    return any(all(x.is_empty or x == vacated for x in line) for line in start.lines_to(end))
