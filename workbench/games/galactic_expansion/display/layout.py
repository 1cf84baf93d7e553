"""Where everything lies: the systems in a ring, round the warp and the cone."""

import math

from workbench.draw import Board, Cell, Point, toward
from workbench.kit import who

from ..rules.parameters import MAX_PLANETS, SYSTEM_SIZE, Rules
from ..rules.state import CONE, FIRST_STAR, RING, WARP, place_name

ORBIT = 1.17
PLANET_SIZE, MOON_SIZE, STAR_SIZE = 1.0, 0.64, 0.78
CENTRE = (
    Cell(WARP, "The warp", 0, -0.62, "circle", 1.5),
    Cell(CONE, "The cone: the offence and its allies", -0.58, 0.62, "circle", 1.08),
    Cell(RING, "The ring: allies of the defence", 0.58, 0.62, "circle", 1.08),
)
RINGS = {3: (3.2, 0), 4: (3.24, -45), 5: (3.24, 0), 6: (3.48, -30)}
"""For each player count: how far out the systems lie, and the first one's bearing."""


def board(rules: Rules) -> Board:
    distance, first = RINGS[rules.players]
    cells = list(CENTRE)
    for system in range(rules.players):
        star = toward((0, 0), distance, first + 360 * system / rules.players)
        title = f"The star of {who(system)}"
        cells.append(Cell(FIRST_STAR + system, title, *star, "circle", STAR_SIZE))
        cells += _orbit(system * SYSTEM_SIZE, star, rules.planets, rules.moons_per_system)
    return Board(cells, margin=0.3)


def _orbit(first: int, star: Point, planets: int, moons: int) -> list[Cell]:
    """The planets run clockwise over the star, and the moons hang below it."""
    sizes = {first + number: PLANET_SIZE for number in range(planets)}
    sizes |= {first + MAX_PLANETS + number: MOON_SIZE for number in reversed(range(moons))}
    degrees_a_unit = 360 / sum(sizes.values())
    shrink = min(1, 0.9 * 2 * math.pi * ORBIT / sum(sizes.values()))
    bearing, cells = -degrees_a_unit * planets * PLANET_SIZE / 2, []
    for place, size in sizes.items():
        at = toward(star, ORBIT, bearing + degrees_a_unit * size / 2)
        cells.append(Cell(place, place_name(place).capitalize(), *at, "circle", size * shrink))
        bearing += degrees_a_unit * size
    return cells
