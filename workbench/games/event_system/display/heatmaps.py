"""The heatmaps, each with hover text that shows its arithmetic."""

import collections
import functools
from collections.abc import Callable
from typing import NamedTuple

from workbench.draw import Scene
from workbench.kit import plural, who

from ..rules.combat import attack_dice, cannot_attack, reach, sees
from ..rules.events import landings, location, shower
from ..rules.parameters import EventCard, Rules
from ..rules.state import Commander, Hex, State, Unit
from .art import SIDE_COLORS, THIRD_FORCE

THREATS = [f"Threat to {who(seat)}" for seat in range(2)]
SIGHTS = [f"Sight of {who(0)}", f"Sight of {who(1)}", "Sight of the Third Force"]
CHANCE, PLAIN = "Chance of an event", "Map only"
CURVE = 3  # Chances and sight crowd the top of their scales.
LONGEST_RANGE = 3  # The table of units has dice for no longer one.
MOST_LINES = 8  # Of arithmetic in one hover text.


class Shot(NamedTuple):
    dice: int
    range: int
    unit: Unit
    origin: Hex


def layers(rules: Rules) -> list[str]:
    names = ["Threat", CHANCE, *THREATS, *SIGHTS, PLAIN]
    return [name for name in names if rules.events or name not in (CHANCE, SIGHTS[THIRD_FORCE])]


def paint(scene: Scene, state: State, rules: Rules, layer: str) -> None:
    if layer in SIGHTS:
        paint_sight(scene, state, SIGHTS.index(layer))
    elif layer == CHANCE:
        paint_event_chance(scene, state, rules)
    elif layer != PLAIN:
        seat = THREATS.index(layer) if layer in THREATS else state.active
        paint_threat(scene, state, rules, state.seats[seat])


def explain(scene: Scene, hex: Hex, lines: list[str]) -> None:
    if len(lines) > MOST_LINES + 1:
        lines = [*lines[:MOST_LINES], f"and {len(lines) - MOST_LINES} more"]
    scene.hover[hex.cell] += lines


def paint_threat(scene: Scene, state: State, rules: Rules, me: Commander) -> None:
    """The opponent is held to the orders of one turn, and any vessel in reach counts once,
    whichever unit is nearest to it now. Each shot is judged alone, so two may want one hex."""
    hexes = [x for x in state.board if x.is_empty or (x.figure and x.figure.owner == me)]
    around = functools.cache(
        lambda x: [(y.cell, x.distance_to(y)) for y in x.within(LONGEST_RANGE)]
    )
    aims = [shots_in_range(enemy, around) for enemy in state.units if enemy.owner != me]
    threats = {}
    for hex in hexes:
        shots = [x for aim in aims if (x := strongest_shot(aim[hex.cell], hex))]
        shots.sort(key=lambda shot: -shot.dice)
        ordered = [shot for shot in shots if shot.unit.owner][: rules.orders]
        if shots := ordered + [shot for shot in shots if not shot.unit.owner]:
            threats[hex.cell] = dice = sum(shot.dice for shot in shots)
            hits = f"{rules.hit_chance:.0%} = {dice * rules.hit_chance:.1f} hits"
            total = f"Threat to {me}: up to {plural(dice, 'die', 'dice')} × {hits}"
            terms = [f"+{x.dice} {x.unit.title}, from {x.origin} at range {x.range}" for x in shots]
            explain(scene, hex, [total, *terms])
    scene.heatmap(threats, f"Dice that can hit {me} next turn")


def shots_in_range(
    unit: Unit, around: Callable[[Hex], list[tuple[int, int]]]
) -> dict[int, list[Shot]]:
    """By the cell that they aim at, from wherever the unit can move, be the way clear or not."""
    shots = collections.defaultdict(list)
    dice = [attack_dice(unit, far) for far in range(LONGEST_RANGE + 1)]
    for origin in reach(unit):
        for cell, far in around(origin):
            if dice[far]:
                shots[cell].append(Shot(dice[far], far, unit, origin))
    return shots


def strongest_shot(shots: list[Shot], target: Hex) -> Shot | None:
    shots.sort(key=lambda shot: (-shot.dice, shot.range))
    return next((x for x in shots if not cannot_attack(x.unit, x.origin, target)), None)


def paint_event_chance(scene: Scene, state: State, rules: Rules) -> None:
    pile = next_draw(state)
    cards, rolls = pile.total(), rules.row_die * rules.hex_die
    effects = {(card.kind, card.radius) for card in pile}
    reaching = {effect: rolls_reaching(state, rules, *effect) for effect in effects}
    chances, terms = collections.defaultdict[Hex, float](float), collections.defaultdict(list)
    for card, copies in pile.items():
        for hex, ways in reaching[card.kind, card.radius].items():
            chances[hex] += (chance := copies * ways / (cards * rolls))
            product = f"{copies}/{cards} cards × {ways:.3g}/{rolls} rolls"
            terms[hex].append(f"{card.name}: {product} = {chance:.2%}")
    for hex, chance in chances.items():
        total = f"Chance that the next card strikes or lands here: {chance:.2%}"
        explain(scene, hex, [total, *terms[hex]])
    percents = {hex.cell: 100 * chance for hex, chance in sorted(chances.items())}
    meaning = "Chance of the next event here, up to {}%"
    scene.heatmap(percents, meaning, curve=CURVE, label="{:.1f}")


def next_draw(state: State) -> collections.Counter[EventCard]:
    """The cards that the next draw can give. Anyone can count them from those that are face up."""
    return collections.Counter(x.sheet_row for x in sorted(state.event_pile or state.discards))


def rolls_reaching(state: State, rules: Rules, kind: str, radius: int) -> dict[Hex, float]:
    """The drawer chooses where a displaced vessel goes, so its roll is shared among the hexes."""
    rolls: dict[Hex, float] = collections.defaultdict(float)
    for row in range(1, rules.row_die + 1):
        for place in range(1, rules.hex_die + 1):
            if kind != "neutral" and (centre := location(state, row, place)):
                hexes = shower(centre, radius) if kind == "meteors" else [centre]
                hexes = landings(centre) if kind == "vessel" else hexes
                for hex in hexes:
                    rolls[hex] += 1 / len(hexes) if kind == "vessel" else 1
    return {hex: count for hex, count in rolls.items() if not hex.black_hole}


def paint_sight(scene: Scene, state: State, side: int) -> None:
    units = state.vessels if side == THIRD_FORCE else state.seats[side].fleet
    owner = "the Third Force" if side == THIRD_FORCE else state.seats[side]
    seeing = {}
    for hex in (x for x in state.board if x.figure not in units and not x.black_hole):
        blind = [f"Hidden from {unit}" for unit in units if not sees(unit.hex, hex)]
        seeing[hex.cell] = len(units) - len(blind)
        total = f"Seen by {seeing[hex.cell]} of the {plural(len(units), 'unit')} of {owner}"
        explain(scene, hex, [total, *blind])
    meaning = f"How many units of {owner} see the hex"
    scene.heatmap(seeing, meaning, SIDE_COLORS[side], full=len(units), curve=CURVE)
