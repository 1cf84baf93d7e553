"""What to print and cut out for a game at the table."""

import functools
import json

from workbench.draw import Board, Component, Scene
from workbench.kit import who

from .art import COLORS, draw_tile, tile_gives
from .attributes import ATTRIBUTES, LETTERS, NAMES, Tile
from .names import face
from .parameters import Rules

COUNTERS = {1: 24, 5: 6}
"""Each player's counters, by how many colonies one stands for. The rules set no limit."""
CELL = 0


def components(rules: Rules) -> list[Component]:
    cards = [
        Component(
            "card",
            card.name,
            card.count,
            face(rules, row),
            [f"{card.value} in {' or '.join(NAMES[each] for each in rules.card_attributes[row])}"],
            functools.partial(card_art, rules.card_attributes[row]),
            key=f"cards.{json.dumps(card.name, ensure_ascii=False)}",
        )
        for row, card in enumerate(rules.cards)
    ]
    tiles = [
        Component(
            "tile",
            f"{NAMES[tile]} sector",
            rules.tile_pile.count(tile),
            art=functools.partial(tile_art, rules, tile),
            key=f"tiles.{tile.name.lower()}",
        )
        for tile in Tile
    ]
    counters = [
        Component(
            "counter",
            f"Colonies of {who(player)}",
            copies,
            art=functools.partial(counter_art, player, worth),
        )
        for player in range(rules.players)
        for worth, copies in COUNTERS.items()
    ]
    mats = [
        Component("board", "Map: lay a tile on each square", art=functools.partial(map_art, rules)),
        Component("board", "Record of levels", art=functools.partial(record_art, rules)),
    ]
    return [part for part in (*cards, *tiles, *counters, *mats) if part.copies]


def map_art(rules: Rules, scene: Scene) -> None:
    for corner in rules.corners:
        scene.write(scene.at(corner, 0, -0.1), "Starting corner", 0.1)
        scene.write(scene.at(corner, 0, 0.1), "No Hazard", 0.1)


def record_art(rules: Rules, scene: Scene) -> None:
    """A table to fill in with a pencil: a row for each player."""
    headings = ["", *NAMES[:ATTRIBUTES], "VP"]
    scene.board = Board(Board.grid(rules.players + 1, len(headings)).cells.values())
    for column, heading in enumerate(headings):
        scene.write(scene.at(column), heading, 0.16)
    for player in range(rules.players):
        scene.piece(scene.at((player + 1) * len(headings)), player, str(player + 1))


def card_art(attributes: tuple[int, ...], scene: Scene) -> None:
    width = 0.9 / len(attributes)
    for place, attribute in enumerate(attributes):
        centre = scene.at(CELL, (place + 0.5) * width - 0.45)
        scene.token(centre, "hexagon", COLORS[attribute], LETTERS[attribute], min(0.7, width * 0.9))


def tile_art(rules: Rules, tile: int, scene: Scene) -> None:
    draw_tile(scene, CELL, tile)
    scene.write(
        scene.at(CELL, 0, 0.45 if tile == Tile.HAZARD else 0.4), tile_gives(rules, tile), 0.06
    )


def counter_art(player: int, worth: int, scene: Scene) -> None:
    scene.piece(scene.at(CELL), player, str(worth), 0.8)
