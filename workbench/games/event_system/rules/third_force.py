"""How a vessel of the Third Force acts: it picks the nearest unit, closes in and attacks."""

from functools import partial

from workbench.kit import *

from .combat import attack, cannot_attack, move, reach, sees
from .parameters import Rules
from .state import Commander, Hex, Rule, State, Unit


def acts_in_turn_of(me: Commander, vessel: Unit) -> bool:
    return me.rules.tf_acts == "every-turn" or vessel.drawer == me


def next_vessel(state: State) -> Unit | None:
    return next((vessel for vessel in state.vessels if not vessel.acted), None)


def out_of_turn(me: Commander, unit: Unit) -> Refusal:
    if unit == (vessel := next_vessel(me.state)):
        return ALLOWED
    reason = "Vessels act before anything else, oldest first."
    return refuse(Rule.ACTIVITY, f"{reason} The next is the {vessel}.")


async def vessel_acts(state: State, rules: Rules, vessel: Unit) -> None:
    vessel.acted, vessel.came_from, vessel.fired_at = True, None, None
    targets = targets_from(vessel.hex)
    if not targets:
        say(Rule.BLIND, f"{vessel} sees nobody, and holds still.")
        return
    quarry, tied = targets[0], len(targets) > 1
    if tied:
        say(Rule.TIES, f"{len(targets)} units are equally near, so {chooser(vessel)} chooses.")
        quarry = await chooser(vessel).choose(
            vessel.enemies,
            f"Choose which of the nearest units the {vessel} goes for.",
            name="quarry",
            unless=partial(not_a_target, vessel, targets_from(vessel.hex)),
            label="Send it at {}",
            detail=lambda unit: f"{unit.owner}'s, with {unit.hull} hull",
            about=vessel,
        )
    distance = vessel.hex.distance_to(quarry.hex)
    say(Rule.TARGET, f"{vessel} goes for {quarry.title}, at a distance of {distance}.")

    routes = leaders(reach(vessel, quarry), lambda hex: -hex.distance_to(quarry.hex))
    hex = routes[0]
    if len(routes) > 1:
        say(Rule.TIES, f"{len(routes)} hexes bring it equally near, so {chooser(vessel)} chooses.")
        hex = await chooser(vessel).choose(
            state.board,
            f"The {vessel} is after {quarry.title}. Choose where its move ends.",
            name="route",
            unless=partial(not_a_route, vessel, quarry, reach(vessel, quarry)),
            label="Steer it to {}",
            about=(vessel, quarry),
            same_move=tied,
        )
    move(Rule.PURSUIT, vessel, hex)

    if no_shot := cannot_attack(vessel, hex, quarry.hex):
        say(Rule.PURSUIT, f"It has no shot. {no_shot.text}")
    else:
        attack(state, rules, vessel, quarry)


def chooser(vessel: Unit) -> Commander:
    """Who settles this vessel's ties."""
    active: Commander = vessel.state.current
    return vessel.drawer if vessel.drawer and vessel.rules.tf_chooser == "drawer" else active


def targets_from(hex: Hex) -> list[Unit]:
    """The nearest units in sight, of either fleet. Vessels spare each other."""
    units = [unit for unit in hex.state.units if unit.owner]
    seen = [unit for unit in units if sees(hex, unit.hex)]
    if not seen and hex.rules.tf_blind == "hunt":
        seen = units
    return leaders(seen, lambda unit: -hex.distance_to(unit.hex))


def not_a_target(vessel: Unit, targets: list[Unit], me: Commander, unit: Unit) -> Refusal:
    if unit in targets:
        return ALLOWED
    if not sees(vessel.hex, unit.hex):
        return refuse(Rule.SIGHT, "The vessel cannot see that unit.")
    distance, nearest = vessel.hex.distance_to(unit.hex), vessel.hex.distance_to(targets[0].hex)
    reason = f"That unit is {distance} hexes from the vessel, and the nearest are {nearest}"
    return refuse(Rule.TARGET, f"{reason} from it.")


def not_a_route(vessel: Unit, quarry: Unit, reached: list[Hex], me: Commander, hex: Hex) -> Refusal:
    if hex not in reached:
        return refuse(
            Rule.PURSUIT,
            f"The vessel cannot get there. It moves up to {vessel.values.move}, through empty "
            "hexes, and stops once it is beside its target.",
        )
    nearest = min(other.distance_to(quarry.hex) for other in reached)
    if hex.distance_to(quarry.hex) > nearest:
        return refuse(
            Rule.PURSUIT,
            f"The vessel must get as near to {quarry.hex} as it can: to a distance of {nearest}.",
        )
    return ALLOWED
