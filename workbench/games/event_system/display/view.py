"""The map with its pieces, and the facts and cards beside it."""

from functools import partial

from workbench.draw import INK, Card, Fact, Look, Scene, Tray, toward
from workbench.kit import asked_about, plural, zone_tray

from ..rules.events import DRAW, shower
from ..rules.orders import extra_dice, orders_left
from ..rules.parameters import EventCard, Rules
from ..rules.state import Hex, State, Unit
from ..rules.third_force import next_vessel
from . import art
from .heatmaps import PLAIN, next_draw, paint

PILE = "#4a5563"
KINDS_LISTED = 12
TURNS_COUNTED = 20  # Before the turn limit.
SPARK_GAP = 0.47  # How far short of its target's centre the line of an attack ends.


def view(state: State, rules: Rules, look: Look) -> Scene:
    acting = next((unit for unit in asked_about(state) if isinstance(unit, Unit)), None)
    scene = Scene(state.board.drawn, status(state, rules, acting), goal=rules.vp_goal)
    for hex in state.board:
        _draw_hex(scene, rules, hex, acting, look.layer == PLAIN or _is_landmark(hex))
    event = next((card for card in rules.event_deck if card.name == state.last_event), None)
    if event and state.event_hex:
        color = art.CARD_COLORS[event.kind]
        for hex in shower(state.event_hex, event.radius if event.kind == "meteors" else 0):
            scene.ring(hex.cell, color, 2)
            scene.hover[hex.cell].append(f"The last event: {event.name}")
        scene.legend.append((color, f"Last event: {event.name}"))
    if acting:
        scene.ring(acting.hex.cell, INK, 2.5)
    paint(scene, state, rules, look.layer)
    if state.vessels:
        scene.legend.append((art.SIDE_COLORS[art.THIRD_FORCE], "⬟ Third Force"))
    scene.facts, scene.trays = facts(state, rules), trays(state, rules, look, event)
    return scene


def status(state: State, rules: Rules, acting: Unit | None) -> str:
    if state.over:
        return f"The battle ended in turn {state.turns}"
    if acting and acting.owner:
        phase = f"Order {state.orders_given} of {rules.orders}"
    elif acting or next_vessel(state):
        phase = "The Third Force acts"
    elif state.must_draw or state.drawn:
        phase = "The event comes first"
    else:
        phase = f"{plural(orders_left(state, state.current), 'order')} left"
    left = rules.turn_limit - state.turns
    return f"{phase} · {plural(left, 'turn')} after this" if left < TURNS_COUNTED else phase


def _is_landmark(hex: Hex) -> bool:
    """Under a heatmap's numbers, a name on every hex would bury them."""
    return hex.row % 2 == 1 and hex.column % 3 == 1


def _draw_hex(scene: Scene, rules: Rules, hex: Hex, acting: Unit | None, named: bool) -> None:
    hover = scene.hover[hex.cell]
    if unit := hex.figure:
        side = unit.owner.seat if unit.owner else art.THIRD_FORCE
        art.draw_unit(scene, scene.at(hex.cell), rules, side, unit.values, unit.hull)
        _draw_trail(scene, unit, art.SIDE_COLORS[side])
        hover.append(f"{unit.title}: {unit.hull} of {unit.values.hull} hull")
        hover.append(art.unit_text(unit.values))
        if unit.owner:
            hover.append(f"Its loss pays {unit.values.vp} VP")
        else:
            stars = plural(unit.card.stars, "star")
            hover.append(f"Drawn by {unit.drawer}. Its killer gains {stars}")
        if unit.acted and unit.owner == hex.state.current and unit != acting:
            scene.write(scene.at(hex.cell, 0.35, -0.3), "✓", 0.3)
            hover.append("Has had its order")
    elif hex.black_hole:
        art.draw_black_hole(scene, scene.at(hex.cell))
        hover.append("Black hole: impassable, and blocks sight")
    elif named:
        scene.write(scene.at(hex.cell, 0, -0.2), str(hex), 0.24)
    if hex.is_dotted and rules.events:
        art.draw_dot(scene, scene.at(hex.cell, 0, 0.4))
        hover.append("Dotted: free of events")


def _draw_trail(scene: Scene, unit: Unit, color: str) -> None:
    """A dotted line for its last move, and a solid one with a spark for its last attack."""
    at = scene.at(unit.hex.cell)
    if unit.came_from:
        scene.line([scene.at(unit.came_from.cell), at], color, 1.5, dashed=True)
    if unit.fired_at:
        spark = toward(scene.at(unit.fired_at.cell), SPARK_GAP, facing=at)
        scene.line([at, spark], color, 2)
        scene.token(spark, "star", color, size=0.3, level=4)


def facts(state: State, rules: Rules) -> list[Fact]:
    stars, fleets = [me.stars for me in state.seats], [me.fleet for me in state.seats]
    afloat = [sum(unit.values.vp for unit in fleet) for fleet in fleets]
    return [
        Fact("Stars", stars, f"Each buys {extra_dice(rules)} for one attack."),
        Fact("Units", [len(fleet) for fleet in fleets]),
        Fact("Hull left", [sum(unit.hull for unit in fleet) for fleet in fleets], group="Fleet"),
        Fact("VP afloat", afloat, "What the opponent would score for this fleet.", "Fleet"),
    ]


def trays(state: State, rules: Rules, look: Look, event: EventCard | None) -> list[Tray]:
    if not rules.events:
        return []
    face, left = partial(art.face, rules), next_draw(state).most_common(KINDS_LISTED)
    to_come = "\n".join(f"{copies} × {card.name}" for card, copies in left)
    pile = Card("Event pile", str(len(state.event_pile)), to_come, PILE, DRAW, "Cards left")
    made = [Tray("Events to come", [pile]), *([Tray("Last event", [face(event)])] if event else [])]
    zones = {"Events on the map": state.in_play, "Out of the game": state.removed}
    return made + [zone_tray(x, look, title, face, lambda y: y) for title, x in zones.items() if x]
