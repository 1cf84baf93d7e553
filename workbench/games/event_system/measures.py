"""What the workbench reads off a state: hull on a hex, firepower and the audit."""

from workbench.kit import award, plural

from .rules.combat import attack_dice, cannot_attack
from .rules.parameters import Rules
from .rules.state import Commander, Hex, Rule, State


def hull_on(state: State, rules: Rules, me: Commander, hex: Hex) -> int:
    return hex.figure.hull if hex.figure and hex.figure.owner == me else 0


def firepower(state: State, rules: Rules, me: Commander) -> int:
    """The dice that a fleet could roll without moving, each unit taking its strongest shot."""
    total = 0
    for unit in me.fleet:
        if targets := [x for x in unit.enemies if not cannot_attack(unit, unit.hex, x.hex)]:
            target = max(targets, key=lambda x: attack_dice(unit, unit.hex.distance_to(x.hex)))
            distance = unit.hex.distance_to(target.hex)
            total += award(
                Rule.CLOSE if distance == 1 else Rule.RANGED,
                attack_dice(unit, distance),
                f"{unit} at {target}, {plural(distance, 'hex', 'hexes')} away",
            )
    return total


def audit(state: State, rules: Rules) -> list[str]:
    holes = [hex for hex in state.board if hex.black_hole]
    problems = [f"{hex} is dotted, yet a black hole." for hex in holes if hex.is_dotted]
    problems += [f"The {hex.figure} is in a black hole." for hex in holes if hex.figure]
    if len(state.in_play) != len(holes) + len(state.vessels):
        problems.append("The cards in play do not match the black holes and vessels.")
    return problems + [f"{me} has spent a star too many." for me in state.seats if me.stars < 0]
