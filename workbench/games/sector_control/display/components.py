"""What to print and cut out for a game at the table."""

import json
from functools import partial

from workbench.draw import Board, Component, Scene
from workbench.kit import who

from ..rules.names import LETTERS, Attribute, Tile
from ..rules.parameters import Asset, Rules
from .art import COLORS, card_text, draw_tile, tile_gives

COUNTERS = {1: 24, 5: 6}
"""Each player's counters, by how many colonies one stands for. The rules set no limit."""
CELL = 0


def components(rules: Rules) -> list[Component]:
    parts = []
    for card in rules.cards:
        key, art = f"cards.{json.dumps(card.name, ensure_ascii=False)}", partial(card_art, card)
        corner, lines = f"{card.type} {card.value}", [card_text(card)]
        parts.append(Component("card", card.name, card.count, corner, lines, art, key=key))
    for tile in Tile:
        copies, art = rules.tile_pile.count(tile), partial(tile_art, rules, tile)
        key = f"tiles.{tile.name.lower()}"
        parts.append(Component("tile", f"{tile} sector", copies, art=art, key=key))
    for player in range(rules.players):
        for worth, copies in COUNTERS.items():
            art = partial(counter_art, player, worth)
            parts.append(Component("counter", f"Colonies of {who(player)}", copies, art=art))
    parts.append(Component("board", "Map: lay a tile on each square", art=partial(map_art, rules)))
    parts.append(Component("board", "Record of levels", art=partial(record_art, rules)))
    return [part for part in parts if part.copies]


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


def card_art(card: Asset, scene: Scene) -> None:
    width = 0.9 / len(card.attributes)
    for place, attribute in enumerate(card.attributes):
        centre = scene.at(CELL, (place + 0.5) * width - 0.45)
        scene.token(centre, "hexagon", COLORS[attribute], LETTERS[attribute], min(0.7, width * 0.9))


def tile_art(rules: Rules, tile: Tile, scene: Scene) -> None:
    draw_tile(scene, CELL, tile)
    scene.write(scene.at(CELL, 0, 0.44), tile_gives(rules, tile), 0.06)


def counter_art(player: int, worth: int, scene: Scene) -> None:
    scene.piece(scene.at(CELL), player, str(worth), 0.8)
