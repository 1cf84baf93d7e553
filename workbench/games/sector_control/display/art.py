"""How a tile looks, on the screen and on paper."""

from workbench.draw import GREY, Scene
from workbench.kit import listed

from ..rules.names import Tile
from ..rules.parameters import Asset, Rules

COLORS = (
    "#44aa99", "#ddcc77", "#aa4499", "#cc6677", "#6655bb", "#88ccee", "#999933", "#ee8866", GREY,
)  # fmt: skip
"""By tile, and so by attribute. They are muted, to differ from the players' colours."""
HAZARD_STRIPES = (-0.5, -0.25, 0, 0.25, 0.5)


def draw_tile(scene: Scene, cell: int, tile: Tile) -> None:
    """The tile's name under a bar in the colour of its cards."""
    scene.write(scene.at(cell, 0, -0.33), str(tile), 0.14)
    if tile == Tile.HAZARD:
        for shift in HAZARD_STRIPES:
            left, right = max(-0.42, shift - 0.3), min(0.42, shift + 0.3)
            ends = [scene.at(cell, x, 0.11 - (x - shift)) for x in (left, right)]
            scene.line(ends, GREY, 2)
        return
    scene.line([scene.at(cell, -0.46, -0.455), scene.at(cell, 0.46, -0.455)], COLORS[tile], 4)
    if tile == Tile.STRATEGIC:
        scene.token(scene.at(cell, 0.39, -0.33), "star", COLORS[tile], size=0.17)


def tile_gives(rules: Rules, tile: Tile) -> str:
    if tile == Tile.HAZARD:
        return "Nobody may build here"
    if tile == Tile.STRATEGIC:
        return f"+{rules.vp_per_strategic_colony} VP a colony"
    if tile == Tile.LOGISTICS:
        return f"Draw +{rules.logistics_draw}; hand +{rules.logistics_hand} a colony"
    return f"{tile} +{rules.bonus_per_colony} a colony"


def card_text(card: Asset) -> str:
    return f"{card.value} in {listed(card.attributes, 'or')}"
