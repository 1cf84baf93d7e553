"""The cards and counters of the printed kit."""

import collections
import functools
import json
import re

from workbench.draw import GREY, Component, Scene

from .art import VERMILION, card_text, draw_black_hole, draw_dot, draw_meteors, draw_unit, unit_text
from .hexes import hex_at, hex_name
from .parameters import EventCard, Rules
from .state import THIRD_FORCE

GOLD = "#f0e442"
LARGE_DAMAGE = 3


def components(rules: Rules) -> list[Component]:
    cards = [card for card in rules.event_deck if card.count and rules.events]
    return [
        Component("board", "Map", art=functools.partial(_map_art, rules=rules)),
        *(_event_card(rules, card) for card in cards),
        *_unit_cards(rules),
        *_fleet_counters(rules),
        *(_event_counter(rules, card) for card in cards if card.kind in ("black-hole", "vessel")),
        *_markers(rules, cards),
    ]


def _key(table: str, name: str) -> str:
    plain = re.fullmatch(r"[\w-]+( [\w-]+)*", name)
    return f"{table}.{name if plain else json.dumps(name, ensure_ascii=False)}"


def _map_art(scene: Scene, rules: Rules) -> None:
    """The numbers, the dots, and where each unit starts."""
    for hex in rules.hexes:
        scene.write(scene.at(hex, 0, -0.3), hex_name(hex), 0.16)
        if rules.dotted[hex] and rules.events:
            draw_dot(scene, scene.at(hex, 0, 0.34))
    for ship, type in zip(rules.fleets, rules.ship_types):
        start = hex_at(ship.row, ship.hex)
        scene.write(scene.at(start), rules.units[type].name[:12], 0.14, GREY)
        scene.write(scene.at(start, 0, 0.17), f"player {ship.player}", 0.12, GREY)


def _centre(scene: Scene) -> tuple[float, float]:
    return scene.at(next(iter(scene.board.cells)))


def _unit_art(scene: Scene, rules: Rules, side: int, type: int) -> None:
    draw_unit(scene, _centre(scene), rules, side, type, rules.units[type].hull)


def _event_art(scene: Scene, rules: Rules, card: EventCard) -> None:
    if card.kind == "vessel":
        _unit_art(scene, rules, THIRD_FORCE, rules.type_named(card.unit))
    elif card.kind == "black-hole":
        draw_black_hole(scene, _centre(scene))
    elif card.kind == "meteors":
        draw_meteors(scene, _centre(scene))


def _event_card(rules: Rules, card: EventCard) -> Component:
    return Component(
        "card",
        card.name,
        card.count,
        f"{card.stars}★" if card.kind == "vessel" else "",
        card_text(rules, card),
        functools.partial(_event_art, rules=rules, card=card),
        key=_key("event_deck", card.name),
    )


def _event_counter(rules: Rules, card: EventCard) -> Component:
    art = functools.partial(_event_art, rules=rules, card=card)
    return Component("counter", card.name, card.count, art=art, key=_key("event_deck", card.name))


def _unit_cards(rules: Rules) -> list[Component]:
    """A reference card for each type in each fleet."""
    return [
        Component(
            "card",
            f"{values.name}, player {side + 1}",
            corner=f"{values.vp} VP",
            lines=[f"Hull {values.hull}.", f"{unit_text(values)}.", f"Hits on {rules.hit_on}+."],
            art=functools.partial(_unit_art, rules=rules, side=side, type=type),
            key=_key("units", values.name),
        )
        for side, type in _fleets(rules)
        for values in [rules.units[type]]
    ]


def _fleet_counters(rules: Rules) -> list[Component]:
    return [
        Component(
            "counter",
            f"{rules.units[type].name}, player {side + 1}",
            copies,
            art=functools.partial(_unit_art, rules=rules, side=side, type=type),
            key=_key("units", rules.units[type].name),
        )
        for (side, type), copies in _fleets(rules).items()
    ]


def _fleets(rules: Rules) -> collections.Counter[tuple[int, int]]:
    sides = (ship.player - 1 for ship in rules.fleets)
    return collections.Counter(zip(sides, rules.ship_types))


def _markers(rules: Rules, cards: list[EventCard]) -> list[Component]:
    """Enough damage markers for every unit to be down to its last hull, and all the stars."""
    vessels = [card for card in cards if card.kind == "vessel"]
    types = [
        *rules.ship_types,
        *(rules.type_named(c.unit) for c in vessels for _ in range(c.count)),
    ]
    large = sum((rules.units[type].hull - 1) // LARGE_DAMAGE for type in types)
    small = sum(min(rules.units[type].hull, LARGE_DAMAGE) - 1 for type in types)
    stars = rules.players * rules.starting_stars + sum(card.stars * card.count for card in vessels)
    markers = [
        ("1 damage", small, "triangle", VERMILION, "1"),
        (f"{LARGE_DAMAGE} damage", large, "hexagon", VERMILION, str(LARGE_DAMAGE)),
        ("Star", stars, "star", GOLD, ""),
    ]
    return [
        Component("counter", title, copies, art=functools.partial(_marker_art, look=look))
        for title, copies, *look in markers
        if copies
    ]


def _marker_art(scene: Scene, look: list[str]) -> None:
    shape, color, text = look
    scene.token(_centre(scene), shape, color, text)
