"""The map with its pieces, and the facts and cards beside it."""

import collections
import functools
import math

from workbench.draw import (
    INK,
    Board,
    Card,
    Fact,
    Look,
    Scene,
    Tray,
)
from workbench.kit import NONE, plural, who

from . import heatmaps
from .art import (
    CARD_COLORS,
    SIDE_COLORS,
    card_text,
    draw_black_hole,
    draw_dot,
    draw_unit,
    unit_text,
)
from .events import EVENT_PILE, PlaceVessel
from .hexes import DISTANCE, STRIDE, hex_name
from .measures import next_draw
from .orders import KEEP_KEY, SPEND_KEY, SpendStar, extra_dice, orders_left
from .parameters import PLAYERS, Rules
from .state import BLACK_HOLE, SIDES, THIRD_FORCE, State, Unit
from .third_force import next_vessel

SPARK_GAP = 0.47
"""How far short of its target's centre the line of an attack ends."""


def board(rules: Rules) -> Board:
    return _board(rules.row_lengths)


@functools.cache
def _board(row_lengths: tuple[int, ...]) -> Board:
    return Board.hexes(row_lengths, STRIDE)


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules), status(state, rules))
    for hex in rules.hexes:
        _draw_hex(scene, state, rules, hex)
    for side in range(SIDES):
        for unit in state.force(side):
            _draw_trail(scene, unit)
    _draw_marks(scene, state, rules)
    heatmaps.paint(scene, state, rules, look.layer)
    if state.forces[THIRD_FORCE]:
        scene.legend.append((SIDE_COLORS[THIRD_FORCE], "⬟ Third Force"))
    scene.facts = facts(state, rules)
    scene.trays = trays(state, rules)
    return scene


def status(state: State, rules: Rules) -> str:
    turn = f"Turn {state.turns} of {rules.turn_limit}, first to {rules.vp_goal} VP"
    if state.over:
        return f"The battle ended in turn {state.turns}"
    if state.mover != NONE and state.acting.side != THIRD_FORCE:
        phase = f"order {state.orders_given} of {rules.orders}"
    elif state.mover != NONE or next_vessel(state) != NONE:
        phase = "the Third Force acts"
    elif state.must_draw or state.step is PlaceVessel:
        phase = "the event"
    else:
        phase = f"{plural(orders_left(state, rules), 'order')} left"
    return f"{turn}. {who(state.active)}: {phase}"


def _draw_hex(scene: Scene, state: State, rules: Rules, hex: int) -> None:
    if state.has_unit(hex):
        unit = state.unit_on(hex)
        spent = unit.acted and unit.side == state.active and unit.hex != _acting_hex(state)
        draw_unit(scene, scene.at(hex), rules, unit.side, unit.type, unit.hull(rules))
        if spent:
            scene.write(scene.at(hex, 0.35, -0.3), "✓", 0.3)
        scene.hover[hex] += _describe(rules, unit) + ["Has had its order"] * spent
    elif state.contents[hex] == BLACK_HOLE:
        draw_black_hole(scene, scene.at(hex))
        scene.hover[hex].append("Black hole: impassable, and blocks sight")
    else:
        scene.write(scene.at(hex, 0, -0.24), hex_name(hex), 0.2)
    if rules.dotted[hex] and rules.events:
        draw_dot(scene, scene.at(hex, 0, 0.4))
        scene.hover[hex].append("Dotted: free of events")


def _acting_hex(state: State) -> int:
    return NONE if state.mover == NONE else state.acting.hex


def _describe(rules: Rules, unit: Unit) -> list[str]:
    values = unit.values(rules)
    lines = [f"{unit.title(rules)}: {unit.hull(rules)} of {values.hull} hull", unit_text(values)]
    if unit.side != THIRD_FORCE:
        return [*lines, f"Its loss pays {values.vp} VP"]
    stars = plural(rules.event_deck[unit.card].stars, "star")
    return [*lines, f"Drawn by {who(unit.drawer)}. Its killer gains {stars}"]


def _draw_trail(scene: Scene, unit: Unit) -> None:
    """A dotted line for its last move, and a solid one with a spark for its last attack."""
    color = SIDE_COLORS[unit.side]
    if unit.came_from != NONE:
        scene.line([scene.at(unit.came_from), scene.at(unit.hex)], color, 1.5, dashed=True)
    if unit.fired_at != NONE:
        (x, y), (to_x, to_y) = scene.at(unit.hex), scene.at(unit.fired_at)
        short = SPARK_GAP / math.dist((x, y), (to_x, to_y))
        spark = to_x + (x - to_x) * short, to_y + (y - to_y) * short
        scene.line([(x, y), spark], color, 2)
        scene.token(spark, "star", color, size=0.3, level=4)


def _draw_marks(scene: Scene, state: State, rules: Rules) -> None:
    if state.event_hex != NONE:
        card = rules.event_deck[state.event]
        radius = card.radius if card.kind == "meteors" else 0
        for hex in rules.hexes:
            if DISTANCE[state.event_hex][hex] <= radius and not rules.dotted[hex]:
                scene.ring(hex, CARD_COLORS[card.kind], 2)
                scene.hover[hex].append(f"The last event: {card.name}")
        scene.legend.append((CARD_COLORS[card.kind], f"Outlined: the last event, {card.name}"))
    if _acting_hex(state) != NONE:
        scene.ring(state.acting.hex, INK, 2.5)


def facts(state: State, rules: Rules) -> list[Fact]:
    fleets = [list(state.force(player)) for player in range(PLAYERS)]
    return [
        Fact("Stars", list(state.stars), f"Each buys {extra_dice(rules)} for one attack."),
        Fact("Units", [len(fleet) for fleet in fleets]),
        Fact("Hull left", [sum(unit.hull(rules) for unit in fleet) for fleet in fleets]),
        Fact(
            "VP afloat",
            [sum(unit.values(rules).vp for unit in fleet) for fleet in fleets],
            "What the opponent would score for the rest of this fleet.",
        ),
    ]


def trays(state: State, rules: Rules) -> list[Tray]:
    made = []
    if state.step is SpendStar and not state.over:
        stars = [
            Card("Spend a star", "★", f"For {extra_dice(rules)}.", key=SPEND_KEY),
            Card("Keep the stars", str(state.stars[state.active]), key=KEEP_KEY),
        ]
        made.append(Tray("Stars", stars, player=state.active))
    if not rules.events:
        return made
    coming = sorted(next_draw(state).items())
    left = ", ".join(f"{copies} × {rules.event_deck[card].name}" for card, copies in coming[:12])
    pile = Card("Event pile", str(len(state.event_pile)), f"To come: {left}.", key=EVENT_PILE)
    drawn = [] if state.event == NONE else [_card(rules, state.event, "last")]
    made.append(Tray("Events", [pile, *drawn]))
    for title, cards in (("In play", state.in_play), ("Out of the game", state.removed)):
        if cards:
            counted = sorted(collections.Counter(cards).items())
            made.append(Tray(title, [_card(rules, card, f"×{n}") for card, n in counted]))
    return made


def _card(rules: Rules, number: int, corner: str) -> Card:
    card = rules.event_deck[number]
    return Card(card.name, corner, " ".join(card_text(rules, card)), CARD_COLORS[card.kind])
