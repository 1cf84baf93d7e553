"""What the workbench reads off a state: scores, firepower, threats, odds of events, and audits."""

import collections
import functools
from typing import NamedTuple

from workbench.kit import NONE, Pile, award, plural

from .combat import attack_refusal
from .events import PlaceVessel, in_shower, location, placing_refusal
from .hexes import DISTANCE, MAX_HEXES, NEIGHBOURS, SPAN, hex_name
from .parameters import LONGEST_RANGE, EventCard, Rules
from .state import BLACK_HOLE, EMPTY, OFF_MAP, SIDES, THIRD_FORCE, Rule, State, Unit


def victory_points(state: State, rules: Rules, player: int) -> int:
    return state.vp[player]


def hull_on(state: State, rules: Rules, player: int, hex: int) -> int:
    if state.has_unit(hex) and state.unit_on(hex).side == player:
        return state.unit_on(hex).hull(rules)
    return 0


def firepower(state: State, rules: Rules, player: int) -> int:
    """The dice that a fleet could roll without moving, each unit taking its strongest shot."""
    total = 0
    for unit in state.force(player):
        most, target = 0, NONE
        for enemy in state.enemies_of(player):
            dice = unit.values(rules).dice_at(DISTANCE[unit.hex][enemy.hex])
            if dice > most and not attack_refusal(state, rules, unit, unit.hex, enemy.hex):
                most, target = dice, enemy.hex
        if target != NONE:
            distance = DISTANCE[unit.hex][target]
            total += award(
                Rule.CLOSE if distance == 1 else Rule.RANGED,
                most,
                f"{unit.name(rules)} at {state.unit_on(target).name(rules)}, "
                f"{plural(distance, 'hex', 'hexes')} away",
            )
    return total


class Shot(NamedTuple):
    dice: int
    unit: Unit
    origin: int


def strongest_shots(state: State, rules: Rules, unit: Unit) -> dict[int, Shot]:
    """By hex: the most dice that a unit could roll against it after a move."""
    values, reach = unit.values(rules), Pile(MAX_HEXES)
    state.find_reach(unit.hex, values.move, reach)
    dice = [values.dice_at(distance) for distance in range(LONGEST_RANGE + 1)]
    shots: dict[int, Shot] = {}
    for distance in sorted(range(1, LONGEST_RANGE + 1), key=lambda each: -dice[each]):
        for origin in reach if dice[distance] else ():
            for hex in _ring(origin, distance):
                if hex in shots or not _could_hold_enemy(state, unit.side, hex):
                    continue
                if not attack_refusal(state, rules, unit, origin, hex):
                    shots[hex] = Shot(dice[distance], unit, origin)
    return shots


@functools.cache
def _ring(centre: int, distance: int) -> tuple[int, ...]:
    return tuple(hex for hex in range(SPAN) if DISTANCE[centre][hex] == distance)


def _could_hold_enemy(state: State, side: int, hex: int) -> bool:
    return state.unit_on(hex).side != side if state.has_unit(hex) else state.contents[hex] == EMPTY


def threats(state: State, rules: Rules, player: int) -> dict[int, list[Shot]]:
    """By hex: the shots that a player's unit there could face before their next orders.

    The opponent is held to the orders of one turn, and any vessel in reach counts once, whichever
    unit is nearest to it now. Each shot is judged alone, so two may want the same hex.
    """
    found: dict[int, list[Shot]] = collections.defaultdict(list)
    for enemy in state.enemies_of(player):
        for hex, shot in strongest_shots(state, rules, enemy).items():
            if not state.has_unit(hex) or state.unit_on(hex).side == player:
                found[hex].append(shot)
    for hex, shots in found.items():
        shots.sort(key=lambda shot: -shot.dice)
        ordered = [shot for shot in shots if shot.unit.side != THIRD_FORCE][: rules.orders]
        found[hex] = ordered + [shot for shot in shots if shot.unit.side == THIRD_FORCE]
    return dict(found)


def next_draw(state: State) -> collections.Counter[int]:
    """The cards that the next draw can give. Anyone can count them from those that are face up."""
    return collections.Counter(state.event_pile or state.discards)


class Prospect(NamedTuple):
    """A card's way to a hex: its copies in the pile, and the rolls that bring it there."""

    card: int
    copies: int
    rolls: float


def event_prospects(state: State, rules: Rules) -> dict[int, list[Prospect]]:
    """By hex: how the next card could strike it or put something on it.

    The drawer chooses where a displaced vessel goes, so its roll is shared among the free hexes.
    """
    rolled = [
        hex
        for row in range(1, rules.row_die + 1)
        for place in range(1, rules.hex_die + 1)
        if (hex := location(rules, row, place)) != NONE
    ]
    found: dict[int, list[Prospect]] = {hex: [] for hex in rules.hexes}
    by_effect: dict[tuple[str, int], dict[int, float]] = {}
    for number, copies in sorted(next_draw(state).items()):
        card = rules.event_deck[number]
        effect = card.kind, card.radius
        if effect not in by_effect:
            by_effect[effect] = _rolls_reaching(state, rules, card, rolled)
        for hex, rolls in by_effect[effect].items():
            found[hex].append(Prospect(number, copies, rolls))
    return found


def _rolls_reaching(
    state: State, rules: Rules, card: EventCard, rolled: list[int]
) -> dict[int, float]:
    rolls: dict[int, float] = collections.defaultdict(float)
    for centre in rolled if card.kind != "neutral" else ():
        if card.kind == "meteors":
            near = (hex for ring in range(card.radius + 1) for hex in _ring(centre, ring))
            hexes = [hex for hex in near if in_shower(rules, card, centre, hex)]
        elif card.kind == "black-hole" or state.contents[centre] == EMPTY:
            hexes = [centre]
        else:
            hexes = [h for h in NEIGHBOURS[centre] if not placing_refusal(state, rules, centre, h)]
        for hex in hexes:
            if state.contents[hex] not in (OFF_MAP, BLACK_HOLE):
                rolls[hex] += 1 / len(hexes) if card.kind == "vessel" else 1
    return rolls


def audit(state: State, rules: Rules) -> list[str]:
    problems = []
    held = collections.Counter(
        [*state.event_pile, *state.discards, *state.in_play, *state.removed]
        + [state.event] * (state.step is PlaceVessel and not state.over)
    )
    for number, card in enumerate(rules.event_deck):
        if held[number] != card.count * rules.events:
            problems.append(f"There are {held[number]} copies of {card.name}, not {card.count}.")
    units = [unit for side in range(SIDES) for unit in state.force(side)]
    for unit in units:
        if not state.has_unit(unit.hex) or state.unit_on(unit.hex) is not unit:
            problems.append(f"The map has lost the {unit.name(rules)}.")
        if unit.hull(rules) < 1:
            problems.append(f"The {unit.name(rules)} has no hull.")
    if len(units) != sum(map(state.has_unit, rules.hexes)):
        problems.append("The map holds a unit that is in no force.")
    holes = [hex for hex in rules.hexes if state.contents[hex] == BLACK_HOLE]
    if len(state.in_play) != len(holes) + len(state.forces[THIRD_FORCE]):
        problems.append("The cards in play do not match the black holes and vessels.")
    problems += [
        f"{hex_name(hex)} is dotted, yet a black hole." for hex in holes if rules.dotted[hex]
    ]
    if min(state.stars) < 0:
        problems.append("A player has spent a star that they did not have.")
    return problems
