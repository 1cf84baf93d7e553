"""How pieces look and what cards say, on the screen and on paper, and the parts to print."""

import collections
import json
from dataclasses import replace
from functools import partial

from workbench.draw import GREY, HEAT, INK, PLAYER_COLORS, Card, Component, Point, Scene, centred
from workbench.kit import PlayingCard, plural, printed_cards

from ..rules.parameters import EventCard, Rules, UnitType, read_numbers, spelled

THIRD_FORCE, SIDE_COLORS = 2, PLAYER_COLORS[:3]  # The Third Force takes a third player's colour.
VERMILION, GOLD, BLACK, WHITE = "#d55e00", "#f0e442", "#111111", "#ffffff"
CARD_COLORS = {"neutral": GREY, "meteors": VERMILION, "black-hole": HEAT, "vessel": SIDE_COLORS[2]}
SMALLEST, LARGEST = 0.5, 0.8
BAR_WIDTH, BAR_DROP = 0.5, 0.42
LARGE_DAMAGE = 3


def draw_unit(scene: Scene, at: Point, rules: Rules, side: int, kind: UnitType, hull: int) -> None:
    """The initial and the hull left, on a piece that grows with the type's full hull."""
    size = SMALLEST + (LARGEST - SMALLEST) * kind.hull / max(unit.hull for unit in rules.units)
    text = f"{kind.name[0].upper()}{hull}"
    if side == THIRD_FORCE:
        scene.token(at, "pentagon", SIDE_COLORS[side], text, size * 1.18)
    else:
        scene.piece(at, side, text, size)
    if hull < kind.hull:
        left, y = at[0] - BAR_WIDTH / 2, at[1] + BAR_DROP
        end = left + BAR_WIDTH * hull / kind.hull
        scene.line([(left, y), (end, y)], INK, 3, level=3)
        scene.line([(end, y), (left + BAR_WIDTH, y)], VERMILION, 3, level=3)


def draw_black_hole(scene: Scene, at: Point) -> None:
    scene.token(at, "circle", HEAT, size=0.84)
    scene.token(at, "circle", BLACK, size=0.66, level=3)


def draw_dot(scene: Scene, at: Point) -> None:
    scene.token(at, "circle", WHITE, size=0.18, level=4)


def draw_meteors(scene: Scene, at: Point) -> None:
    for dx, dy, size in ((-0.22, 0, 0.14), (0.02, 0.22, 0.22), (0.14, -0.14, 0.12)):
        x, y = at[0] + dx, at[1] + dy
        scene.line([(x, y), (x + 0.24, y - 0.24)], VERMILION, 2)
        scene.token((x, y), "circle", VERMILION, size=size)


def unit_text(values: UnitType) -> str:
    dice = "/".join(str(n or "–") for n in (values.dice_1, values.dice_2, values.dice_3))
    return f"Move {values.move}. Dice at range 1/2/3: {dice}"


def face(rules: Rules, card: EventCard | PlayingCard) -> Card:
    corner, kind, text = "", "Event", "Nothing happens."
    if card.kind == "black-hole":
        corner, kind = "●", "Natural"
        text = "Destroys any occupant of the hex, which then blocks moves and sight."
    elif card.kind == "meteors":
        area = f"within {plural(card.radius, 'hex', 'hexes')} of" if card.radius else "on"
        corner, kind = plural(card.dice, "die", "dice"), "Natural"
        text = f"Roll against each unit {area} the hex, dotted hexes aside."
    elif card.kind == "vessel":
        corner, kind, values = f"{card.stars}★", "Third Force", rules.unit_named(card.unit)
        text = f"Hull {values.hull}. {unit_text(values)}.\nGoes for the nearest unit in sight.\n"
        text += f"Its killer gains {plural(card.stars, 'star')}."
    return Card(card.name, corner, text, CARD_COLORS[card.kind], kind=kind)


def components(rules: Rules) -> list[Component]:
    parts = [Component("board", "Map", art=partial(_map_art, rules))]
    cards = list(rules.event_deck) if rules.events else []
    faces, event_art = partial(face, rules), partial(_event_art, rules)
    for card, part in zip(cards, printed_cards(cards, faces, event_art, "event_deck")):
        parts.append(part)
        if card.kind in ("black-hole", "vessel"):
            parts.append(Component("counter", card.name, card.count, art=part.art, key=part.key))
    fleets = collections.Counter((x.player, rules.unit_named(x.unit)) for x in rules.fleets)
    for (player, unit), copies in fleets.items():
        picture = centred(draw_unit, rules, player - 1, unit, unit.hull)
        title, key = f"{unit.name}, player {player}", f"units.{json.dumps(unit.name)}"
        text = [f"Hull {unit.hull}.", f"{unit_text(unit)}.", f"Hits on {rules.hit_on}+."]
        sheet = Component("card", title, 1, f"{unit.vp} VP", text, picture, key=key)
        parts.append(replace(sheet, color=SIDE_COLORS[player - 1], caption="Unit"))
        parts.append(Component("counter", title, copies, art=picture, key=key))
    return [*parts, *_markers(rules, cards)]


def _map_art(rules: Rules, scene: Scene) -> None:
    """The numbers, the dots, and where each unit starts."""
    cells = {cell.name: number for number, cell in scene.board.cells.items()}
    for name, cell in cells.items():
        scene.write(scene.at(cell, 0, -0.3), name, 0.16)
        if read_numbers(name) in rules.dotted and rules.events:
            draw_dot(scene, scene.at(cell, 0, 0.34))
    for ship in rules.fleets:
        start = cells[spelled(ship.row, ship.hex)]
        scene.write(scene.at(start), rules.unit_named(ship.unit).name[:12], 0.14, GREY)
        scene.write(scene.at(start, 0, 0.17), f"player {ship.player}", 0.12, GREY)


def _event_art(rules: Rules, scene: Scene, at: Point, card: EventCard) -> None:
    if card.kind == "vessel":
        unit = rules.unit_named(card.unit)
        draw_unit(scene, at, rules, THIRD_FORCE, unit, unit.hull)
    elif card.kind == "black-hole":
        draw_black_hole(scene, at)
    elif card.kind == "meteors":
        draw_meteors(scene, at)


def _markers(rules: Rules, cards: list[EventCard]) -> list[Component]:
    """Enough damage markers for every unit to be down to its last hull, and all the stars."""
    vessels = [card for card in cards if card.kind == "vessel" for _ in range(card.count)]
    names = [ship.unit for ship in rules.fleets] + [card.unit for card in vessels]
    hulls = [rules.unit_named(name).hull for name in names]
    large = sum((hull - 1) // LARGE_DAMAGE for hull in hulls)
    small = sum(min(hull, LARGE_DAMAGE) - 1 for hull in hulls)
    stars = rules.players * rules.starting_stars + sum(card.stars for card in vessels)
    one = centred(Scene.token, "triangle", VERMILION, "1")
    several = centred(Scene.token, "hexagon", VERMILION, str(LARGE_DAMAGE))
    return [
        Component("counter", "1 damage", small, art=one),
        Component("counter", f"{LARGE_DAMAGE} damage", large, art=several),
        Component("counter", "Star", stars, art=centred(Scene.token, "star", GOLD)),
    ]
