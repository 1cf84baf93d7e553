"""The heatmaps. A note on a sector says in words what its colour says."""

from workbench.draw import HEAT, PLAYER_COLORS, Scene, tint
from workbench.draw.palette import CLEAR
from workbench.kit import listening, who

from ..rules.names import Tile
from ..rules.parameters import Rules
from ..rules.sectors import income
from ..rules.state import Sector, State
from .art import COLORS

CONTROL, DISPUTES, INCOME, TILES = "Control", "Disputed sectors", "Income", "Tile types"
STRONG_LEAD = 5
"""The margin at which a sector is fully coloured."""


def layers(rules: Rules) -> list[str]:
    own = [f"Colonies of {who(player)}" for player in range(rules.players)]
    return [CONTROL, DISPUTES, INCOME, TILES, *own]


def paint(scene: Scene, state: State, rules: Rules, layer: str) -> None:
    held = [sector for sector in state.board if sector.colonies]
    if layer == TILES:
        for tile in Tile:
            cells = [sector.cell for sector in state.board if sector.tile == tile]
            scene.shade(cells, tint(COLORS[tile], 0.7), str(tile))
    elif layer == DISPUTES:
        paint_disputes(scene, [sector for sector in held if len(sector.colonies.owners) > 1])
    elif layer == INCOME:
        paint_income(scene, held)
    elif me := dict(zip(layers(rules)[-rules.players :], state.seats)).get(layer):
        counts = {sector.cell: sector.colonies[me] for sector in held}
        scene.heatmap(counts, "Colonies, up to {}", PLAYER_COLORS[me], label="")
    else:
        paint_control(scene, held)


def note(scene: Scene, sector: Sector, text: str) -> None:
    scene.write(scene.at(sector.cell, 0, 0.385), text, 0.17)


def lead(sector: Sector) -> int:
    most, second, *_ = sorted((sector.colonies[me] for me in sector.state.seats), reverse=True)
    return most - second


def paint_control(scene: Scene, held: list[Sector]) -> None:
    scene.legend.append((CLEAR, "The stronger its colour, the safer a sector"))
    if disputed := [sector.cell for sector in held if not sector.controller]:
        scene.shade(disputed, tint(HEAT, 0.6), "Disputed")
    for sector in held:
        if leader := sector.controller:
            scene.fills[sector.cell] = tint(PLAYER_COLORS[leader], lead(sector) / STRONG_LEAD)
        if len(sector.colonies.owners) > 1:
            note(scene, sector, f"leads by {lead(sector)}" if leader else "disputed")


def paint_disputes(scene: Scene, shared: list[Sector]) -> None:
    tied = [sector.cell for sector in shared if not sector.controller]
    led = [sector.cell for sector in shared if sector.controller]
    scene.shade(tied, tint(HEAT, 1), "Disputed: tied for most")
    scene.shade(led, tint(HEAT, 0.3), "Shared, but controlled")
    for sector in shared:
        note(scene, sector, f"leads by {lead(sector)}" if sector.controller else "disputed")


def paint_income(scene: Scene, held: list[Sector]) -> None:
    with listening():
        pay = {sector: [income(me, [sector]) for me in sector.colonies.owners] for sector in held}
    scene.heatmap({x.cell: sum(vp) for x, vp in pay.items()}, "VP a round, up to {}", label="")
    for sector, vp in pay.items():
        note(scene, sector, f"{' + '.join(map(str, vp)) if len(vp) < 3 else sum(vp)} VP")
