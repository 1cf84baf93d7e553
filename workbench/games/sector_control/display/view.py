"""The map and its heatmaps."""

from workbench.draw import EMPTY, GREY, HEAT, PLAYER_COLORS, Board, Look, Scene, heat, tint
from workbench.kit import asked_about, listening, who

from ..rules.names import Attribute, Tile, colonies
from ..rules.parameters import Rules
from ..rules.sectors import extra_draw, extra_hand, income, sector_bonus
from ..rules.state import Sector, State
from .art import COLORS, draw_tile, tile_gives
from .sidebar import facts, status, trays

CONTROL, DISPUTES, INCOME, TILES = "Control", "Disputed sectors", "Income", "Tile types"
STRONG_LEAD = 5
"""The margin at which a sector is fully coloured."""
SEATS: dict[int, tuple[float, list[tuple[float, float]]]] = {
    1: (0.46, [(0, 0.07)]),
    2: (0.38, [(-0.22, 0.07), (0.22, 0.07)]),
    3: (0.27, [(-0.31, 0.07), (0, 0.07), (0.31, 0.07)]),
    4: (0.25, [(-0.16, -0.08), (0.16, -0.08), (-0.16, 0.19), (0.16, 0.19)]),
}
"""By the number of occupants: the size of their pieces, and where they stand in the square."""

Shading = dict[Sector, tuple[str, str]]
"""Each sector's fill, and a word or number so that colour is not the only sign."""
Legend = list[tuple[str, str]]


def layers(rules: Rules) -> list[str]:
    own = [f"Colonies of {who(player)}" for player in range(rules.players)]
    return [CONTROL, DISPUTES, INCOME, TILES, *own]


def view(state: State, rules: Rules, look: Look) -> Scene:
    shading, legend = heatmap(state, rules, look.layer)
    scene = Scene(Board.grid(rules.map_size, rules.map_size), status(state), legend=legend)
    for sector in state.board:
        scene.fills[sector.cell], note = shading.get(sector, (EMPTY, ""))
        scene.hover[sector.cell] = explain(sector, rules)
        draw_tile(scene, sector.cell, sector.tile)
        size, places = SEATS[len(sector.colonies.owners) or 1]
        for me, place in zip(sector.colonies.owners, places):
            scene.piece(scene.at(sector.cell, *place), me.seat, str(sector.colonies[me]), size)
        if note:
            scene.write(scene.at(sector.cell, 0, 0.4), note, 0.13)
    for aimed_at in (x for x in asked_about(state) if isinstance(x, Sector)):
        scene.ring(aimed_at.cell, PLAYER_COLORS[state.active], 3)
    scene.facts, scene.trays = facts(state), trays(state, look)
    return scene


def explain(sector: Sector, rules: Rules) -> list[str]:
    lines = [f"{sector.tile} sector. {tile_gives(rules, sector.tile)}."]
    if sector.colonies and not sector.controller:
        lines.append("Disputed: nobody has the most colonies.")
    for me in sector.colonies.owners:
        with listening() as awards:
            vp = income(me, [sector])
        verb = "controls" if sector.controller == me else "occupies"
        lines.append(f"{me} {verb} it with {colonies(sector.colonies[me])}: {vp} VP a turn")
        gains = [(award.points, award.text) for award in awards]
        gains.append((extra_draw(me, [sector]), "card drawn"))
        gains.append((extra_hand(me, [sector]), "hand limit"))
        gains += [(sector_bonus(me, [sector], x), f"{x} bonus") for x in Attribute]
        lines += [f"\u2003+{amount} {what}" for amount, what in gains if amount]
    return lines


def heatmap(state: State, rules: Rules, layer: str) -> tuple[Shading, Legend]:
    if layer == TILES:
        fills = {sector: (tint(COLORS[sector.tile], 0.7), "") for sector in state.board}
        return fills, [(tint(COLORS[tile], 0.7), str(tile)) for tile in Tile]
    held = [sector for sector in state.board if sector.colonies]
    if layer == DISPUTES:
        return shade_disputes(held)
    if layer == INCOME:
        return shade_income(held)
    for me, own in zip(state.seats, layers(rules)[-rules.players :]):
        if layer == own:
            color, most = PLAYER_COLORS[me], max((x.colonies[me] for x in held), default=0)
            shading = {sector: (heat(sector.colonies[me], most, color), "") for sector in held}
            return shading, [(EMPTY, "None"), (heat(most, most, color), colonies(most))]
    return shade_control(held, rules)


def lead(sector: Sector) -> int:
    most, second, *_ = sorted((sector.colonies[me] for me in sector.state.seats), reverse=True)
    return most - second


def shade_control(held: list[Sector], rules: Rules) -> tuple[Shading, Legend]:
    disputed = tint(HEAT, 0.6)
    shading = dict.fromkeys(held, (disputed, "disputed"))
    for sector in held:
        if leader := sector.controller:
            note = f"leads by {lead(sector)}" if sector.rival_colonies(leader) else ""
            shading[sector] = tint(PLAYER_COLORS[leader], lead(sector) / STRONG_LEAD), note
    legend = [(tint(PLAYER_COLORS[player], 0.6), who(player)) for player in range(rules.players)]
    legend += [(disputed, "Disputed"), (tint(GREY, 1), "A stronger colour is a wider lead")]
    return shading, legend


def shade_disputes(held: list[Sector]) -> tuple[Shading, Legend]:
    tied, shared = tint(HEAT, 1), tint(HEAT, 0.3)
    shading = {
        sector: (shared, f"lead of {lead(sector)}") if sector.controller else (tied, "disputed")
        for sector in held
        if len(sector.colonies.owners) > 1
    }
    return shading, [(tied, "Disputed: tied for most"), (shared, "Shared, but controlled")]


def shade_income(held: list[Sector]) -> tuple[Shading, Legend]:
    with listening():
        pay = {x: [income(me, [x]) for me in x.colonies.owners] for x in held}
    most = max(map(sum, pay.values()), default=0)
    shading = {x: (heat(sum(vp), most), f"{' + '.join(map(str, vp))} VP") for x, vp in pay.items()}
    return shading, [(EMPTY, "No VP"), (heat(most, most), f"{most} VP a round")]
