"""The cards and counters of the printed kit."""

import collections
import json
from collections.abc import Iterator
from functools import partial

from workbench.draw import GREY, Component, Scene

from ..rules.parameters import EventCard, Rules, UnitType, read_numbers, spelled
from . import art

LARGE_DAMAGE = 3
quoted = partial(json.dumps, ensure_ascii=False)


def components(rules: Rules) -> list[Component]:
    parts = [Component("board", "Map", art=partial(_map_art, rules))]
    cards = [card for card in rules.event_deck if card.count and rules.events]
    for card in cards:
        key, picture = f"event_deck.{quoted(card.name)}", partial(_event_art, rules, card)
        corner, text = f"{card.stars}★" * (card.kind == "vessel"), art.card_text(rules, card)
        parts.append(Component("card", card.name, card.count, corner, text, picture, key=key))
        if card.kind in ("black-hole", "vessel"):
            parts.append(Component("counter", card.name, card.count, art=picture, key=key))
    fleets = collections.Counter((x.player, rules.unit_named(x.unit)) for x in rules.fleets)
    for (player, unit), copies in fleets.items():
        key, picture = f"units.{quoted(unit.name)}", partial(_unit_art, rules, player - 1, unit)
        title = f"{unit.name}, player {player}"
        text = [f"Hull {unit.hull}.", f"{art.unit_text(unit)}.", f"Hits on {rules.hit_on}+."]
        parts.append(Component("card", title, 1, f"{unit.vp} VP", text, picture, key=key))
        parts.append(Component("counter", title, copies, art=picture, key=key))
    return [*parts, *_markers(rules, cards)]


def _map_art(rules: Rules, scene: Scene) -> None:
    """The numbers, the dots, and where each unit starts."""
    cells = {cell.name: number for number, cell in scene.board.cells.items()}
    for name, cell in cells.items():
        scene.write(scene.at(cell, 0, -0.3), name, 0.16)
        if read_numbers(name) in rules.dotted and rules.events:
            art.draw_dot(scene, scene.at(cell, 0, 0.34))
    for ship in rules.fleets:
        start = cells[spelled(ship.row, ship.hex)]
        scene.write(scene.at(start), rules.unit_named(ship.unit).name[:12], 0.14, GREY)
        scene.write(scene.at(start, 0, 0.17), f"player {ship.player}", 0.12, GREY)


def _unit_art(rules: Rules, side: int, unit: UnitType, scene: Scene) -> None:
    art.draw_unit(scene, scene.at(0), rules, side, unit, unit.hull)


def _event_art(rules: Rules, card: EventCard, scene: Scene) -> None:
    if card.kind == "vessel":
        _unit_art(rules, art.THIRD_FORCE, rules.unit_named(card.unit), scene)
    elif card.kind == "black-hole":
        art.draw_black_hole(scene, scene.at(0))
    elif card.kind == "meteors":
        art.draw_meteors(scene, scene.at(0))


def _markers(rules: Rules, cards: list[EventCard]) -> Iterator[Component]:
    """Enough damage markers for every unit to be down to its last hull, and all the stars."""
    vessels = [card for card in cards if card.kind == "vessel" for _ in range(card.count)]
    names = [ship.unit for ship in rules.fleets] + [card.unit for card in vessels]
    hulls = [rules.unit_named(name).hull for name in names]
    large = sum((hull - 1) // LARGE_DAMAGE for hull in hulls)
    small = sum(min(hull, LARGE_DAMAGE) - 1 for hull in hulls)
    stars = rules.players * rules.starting_stars + sum(card.stars for card in vessels)
    for title, copies, shape, color, text in (
        ("1 damage", small, "triangle", art.VERMILION, "1"),
        (f"{LARGE_DAMAGE} damage", large, "hexagon", art.VERMILION, str(LARGE_DAMAGE)),
        ("Star", stars, "star", art.GOLD, ""),
    ):
        if copies:
            yield Component("counter", title, copies, art=partial(_marker_art, shape, color, text))


def _marker_art(shape: str, color: str, text: str, scene: Scene) -> None:
    scene.token(scene.at(0), shape, color, text)
