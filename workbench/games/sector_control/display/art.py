"""How tiles and cards look, on the screen and on paper, and the parts to print."""

from functools import partial

from workbench.draw import GREY, Board, Card, Component, Point, Scene, centred
from workbench.kit import PlayingCard, listed, printed_cards, who

from ..rules.effects import in_brief
from ..rules.names import LETTERS, Attribute, Tile
from ..rules.parameters import Asset, Rules

COLORS = (
    "#44aa99", "#ddcc77", "#aa4499", "#cc6677", "#6655bb", "#88ccee", "#999933", "#ee8866", GREY,
)  # fmt: skip
"""By tile, and so by attribute. They are muted, to differ from the players' colours."""
COUNTERS = {1: 24, 5: 6}
"""Each player's counters, by how many colonies one stands for. The rules set no limit."""


def face(rules: Rules, card: Asset | PlayingCard) -> Card:
    color, kind = COLORS[card.attributes[0]], listed(card.attributes, "or")
    does = (in_brief(rules, attribute) for attribute in card.attributes)
    text = "\n".join(words[0].upper() + words[1:] for words in does)
    return Card(card.name, str(card.value), text, color, kind=kind)


def draw_tile(scene: Scene, cell: int, tile: Tile) -> None:
    """The tile's name under a bar in the colour of its cards."""
    scene.write(scene.at(cell, 0, -0.31), str(tile), 0.17)
    if tile == Tile.HAZARD:
        scene.hatch(scene.at(cell, 0, 0.08), 0.62, GREY, angle=-45, width=2)
        return
    scene.line([scene.at(cell, -0.46, -0.455), scene.at(cell, 0.46, -0.455)], COLORS[tile], 4)
    if tile == Tile.STRATEGIC:
        scene.token(scene.at(cell, 0, 0.04), "star", COLORS[tile], size=0.36, level=1)


def tile_gives(rules: Rules, tile: Tile) -> str:
    if tile == Tile.HAZARD:
        return "Nobody may build here"
    if tile == Tile.STRATEGIC:
        return f"+{rules.vp_per_strategic_colony} VP a colony"
    if tile == Tile.LOGISTICS:
        return f"Draw +{rules.logistics_draw}; hand +{rules.logistics_hand} a colony"
    return f"{tile} +{rules.bonus_per_colony} a colony"


def components(rules: Rules) -> list[Component]:
    parts = printed_cards(rules.cards, partial(face, rules), card_art)
    for tile in Tile:
        copies, key = rules.tile_pile.count(tile), f"tiles.{tile.name.lower()}"
        printed = partial(tile_art, rules, tile)
        parts.append(Component("tile", f"{tile} sector", copies, art=printed, key=key))
    for seat in range(rules.players):
        for worth, copies in COUNTERS.items():
            art = centred(Scene.piece, seat, str(worth), 0.8)
            parts.append(Component("counter", f"Colonies of {who(seat)}", copies, art=art))
    parts.append(Component("board", "Map: lay a tile on each square", art=partial(map_art, rules)))
    parts.append(Component("board", "Record of levels", art=partial(record_art, rules)))
    return parts


def card_art(scene: Scene, at: Point, card: Asset) -> None:
    width = 0.9 / len(card.attributes)
    for place, attribute in enumerate(card.attributes):
        centre = at[0] + (place + 0.5) * width - 0.45, at[1]
        scene.token(centre, "hexagon", COLORS[attribute], LETTERS[attribute], min(0.7, width * 0.9))


def tile_art(rules: Rules, tile: Tile, scene: Scene) -> None:
    draw_tile(scene, 0, tile)
    scene.write(scene.at(0, 0, 0.44), tile_gives(rules, tile), 0.06)


def map_art(rules: Rules, scene: Scene) -> None:
    size = rules.map_size
    for corner in (0, size - 1, size**2 - 1, size**2 - size):
        scene.write(scene.at(corner, 0, -0.1), "Starting corner", 0.1)
        scene.write(scene.at(corner, 0, 0.1), "No Hazard", 0.1)


def record_art(rules: Rules, scene: Scene) -> None:
    """A table to fill in with a pencil: a row for each player."""
    headings = ["", *map(str, Attribute), "VP"]
    scene.board = Board(Board.grid(rules.players + 1, len(headings)).cells.values())
    for column, heading in enumerate(headings):
        scene.write(scene.at(column), heading, 0.16)
    for player in range(rules.players):
        scene.piece(scene.at((player + 1) * len(headings)), player, str(player + 1))
