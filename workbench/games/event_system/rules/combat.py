"""Moving, line of sight, attacks, losses and what they pay. Fleets and vessels share all of it."""

from workbench.kit import *

from .parameters import Rules
from .state import Hex, Rule, State, Unit


def reach(unit: Unit, quarry: Unit | None = None) -> list[Hex]:
    """Where a move can end, nearest first. A vessel stops as soon as it is beside its `quarry`."""
    reached, frontier = [unit.hex], [unit.hex]
    for _ in range(unit.values.move):
        known = len(reached)
        for hex in frontier:
            if quarry is None or hex.distance_to(quarry.hex) > 1:
                reached += sorted(x for x in hex.neighbours if x.is_empty and x not in reached)
        frontier = reached[known:]
    return reached


def move(rule: str, unit: Unit, hex: Hex) -> None:
    if hex != unit.hex:
        say(rule, f"{unit.title} moves to {hex}.")
        unit.came_from = unit.hex
        unit.move_to(hex)


def sees(start: Hex, end: Hex, vacated: Hex | None = None) -> bool:
    """A line along edges needs one clear side. `vacated` is a hex that a unit would have left."""
    return any(all(x.is_empty or x == vacated for x in line) for line in start.lines_to(end))


def attack_dice(unit: Unit, distance: int) -> int:
    """A damaged unit rolls all of its dice."""
    by_range = (unit.values.dice_1, unit.values.dice_2, unit.values.dice_3)
    return by_range[distance - 1] if 1 <= distance <= len(by_range) else 0


def strike_back_dice(survivor: Unit, distance: int) -> int:
    return attack_dice(survivor, 1) if distance == 1 and survivor.rules.strike_back else 0


def cannot_attack(unit: Unit, origin: Hex, target: Hex) -> Refusal:
    """Why a unit that stands on `origin`, or moves there, cannot attack the hex `target`."""
    distance = origin.distance_to(target)
    dice, kind = attack_dice(unit, distance), unit.values
    if distance == 1:
        return ALLOWED if dice else refuse(Rule.CLOSE, f"A {kind} has no dice for close combat.")
    if not dice:
        return refuse(
            Rule.RANGED, f"It is {distance} hexes away, and a {kind} has no dice that far."
        )
    if any(hex.figure and hex.figure.owner != unit.owner for hex in origin.neighbours):
        return refuse(Rule.RANGED, "A unit beside an enemy cannot fire at range.")
    if not sees(origin, target, vacated=unit.hex):
        return refuse(Rule.SIGHT, f"A unit or a black hole hides {target} from {origin}.")
    return ALLOWED


def attack(state: State, rules: Rules, attacker: Unit, defender: Unit, extra_dice: int = 0) -> None:
    distance = attacker.hex.distance_to(defender.hex)
    attacker.fired_at = defender.hex
    measure("attacks", player=attacker.owner)
    if distance == 1:
        say(Rule.CLOSE, f"{attacker.title} attacks {defender.title}.")
    else:
        say(Rule.RANGED, f"{attacker.title} fires from {distance} hexes at {defender.title}.")
    roll_against(state, rules, defender, attack_dice(attacker, distance) + extra_dice, attacker)
    if defender.on_board and (dice := strike_back_dice(defender, distance)):
        say(Rule.STRIKE_BACK, f"{defender.title} strikes back at {attacker.title}.")
        roll_against(state, rules, attacker, dice, defender)


def roll_against(state: State, rules: Rules, victim: Unit, dice: int, by: Unit | None) -> None:
    """Each hit removes one hull. The victim's opponent rolls for a vessel and for meteors."""
    roller = (by and by.owner) or (victim.owner.opponent if victim.owner else state.current)
    rolls = [state.dice.roll(rules.combat_die) for _ in range(dice)]
    hits = sum(rules.is_hit(roll) for roll in rolls)
    left = max(0, victim.hull - hits)
    victim.damage = victim.values.hull - left
    say(
        Rule.HITS,
        f"{roller} rolls {', '.join(map(str, rolls))}: {plural(hits, 'hit')}. "
        f"{victim.title} has {left} hull left.",
    )
    if left == 0:
        destroy(state, rules, victim, by)


def destroy(state: State, rules: Rules, victim: Unit, by: Unit | None) -> None:
    """`by` is None for a natural event."""
    victim.remove()
    if victim.owner:
        # Whatever destroys a player's unit, the opponent scores it.
        scorer = victim.owner.opponent
        rule = Rule.KILL_BY_NATURE if not by else Rule.KILL if by.owner else Rule.KILL_BY_VESSEL
        scorer.vp += award(rule, victim.values.vp, f"to {scorer}: {victim.title} is destroyed")
        measure("ships_lost", player=victim.owner)
        measure("ships_lost_to_events", rule != Rule.KILL, victim.owner)
    elif card := victim.card:
        # A vessel pays stars and no VP.
        if by and by.owner:
            by.owner.stars += card.stars
            stars = plural(card.stars, "star")
            say(Rule.BOUNTY, f"{victim} is destroyed. {by.owner} gains {stars}.")
        else:
            say(Rule.BOUNTY, f"{victim} is destroyed, and pays nobody.")
        card.move_to(state.discards if rules.tf_returns else state.removed, quietly=True)
