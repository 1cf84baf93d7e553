"""A player's orders: pick a unit, move it, attack with it, and perhaps spend a star."""

from functools import partial

from workbench.kit import *

from .combat import attack, attack_dice, cannot_attack, move, reach, strike_back_dice
from .parameters import Rules
from .state import Commander, Hex, Rule, State, Unit

SPEND, KEEP = "Spend a star", "Keep the stars"
ACTIONS = ("Move", "Close combat", "Ranged fire", "Spend a star", "End the turn early")


def orders_left(state: State, me: Commander) -> int:
    ready = sum(not cannot_order(me, unit) for unit in me.fleet)
    return max(0, min(ready, int(me.rules.orders) - state.orders_given))


async def pick_unit(state: State, me: Commander) -> Unit | None:
    return await me.may_choose(
        state.units,
        f"You have {plural(orders_left(state, me), 'order')} left. Choose a unit, or end the turn.",
        unless=cannot_order,
        label="Order {}",
        detail=lambda unit: f"{unit.hull} hull",
        decline="End the turn",
        decline_action="End the turn early",
    )


def cannot_order(me: Commander, unit: Unit) -> Refusal:
    if unit.owner != me:
        return refuse(Rule.ORDERS, "That is an enemy. First pick a unit of your own.")
    if unit.acted:
        return refuse(Rule.ORDERS, "That unit has had its order this turn.")
    if me.state.orders_given >= me.rules.orders:
        return refuse(Rule.ORDERS, f"A turn has only {plural(me.rules.orders, 'order')}.")
    return ALLOWED


async def give_order(state: State, rules: Rules, me: Commander, unit: Unit) -> None:
    state.orders_given += 1
    unit.acted = True
    hex = await me.choose(
        state.board,
        f"Where will the {unit} move?",
        name="move",
        unless=partial(cannot_move, unit, reach(unit)),
        label=lambda hex: f"Stay on {hex}" if hex == unit.hex else f"Move to {hex}",
        action=lambda hex: "" if hex == unit.hex else "Move",
        about=unit,
        same_move=True,
    )
    move(Rule.MOVEMENT, unit, hex)
    # Ask even if the only enemy in range is hidden, so that a click on it gets the reason.
    if not any(attack_dice(unit, hex.distance_to(enemy.hex)) for enemy in unit.enemies):
        return
    if target := await me.may_choose(
        unit.enemies,
        f"Choose a target for the {unit}, or hold fire.",
        name="pick_target",
        unless=lambda me, enemy: cannot_attack(unit, unit.hex, enemy.hex),
        label="Attack {}",
        detail=lambda enemy: forecast(unit, enemy, 0),
        action=lambda x: "Close combat" if unit.hex.distance_to(x.hex) == 1 else "Ranged fire",
        decline="Hold fire",
        decline_click=unit,
        about=unit,
        same_move=True,
    ):
        extra = await spend_star(rules, me, unit, target) if me.stars else 0
        attack(state, rules, unit, target, extra)


def cannot_move(unit: Unit, within_reach: list[Hex], me: Commander, hex: Hex) -> Refusal:
    if hex in within_reach:
        return ALLOWED
    if hex.black_hole:
        return refuse(Rule.BLACK_HOLE, "Nothing can enter a black hole.")
    if hex.figure:
        return refuse(
            Rule.MOVEMENT, f"That hex is occupied. To attack from here, stay on {unit.hex}."
        )
    distance, name, most = unit.hex.distance_to(hex), unit.values.name, unit.values.move
    if distance > most:
        return refuse(Rule.MOVEMENT, f"It is {distance} hexes away, and a {name} moves {most}.")
    return refuse(Rule.MOVEMENT, f"No path of {most} leads there through empty hexes alone.")


async def spend_star(rules: Rules, me: Commander, unit: Unit, target: Unit) -> int:
    """The extra dice that the player buys."""
    answer = await me.choose(
        [SPEND, KEEP],
        f"Spend a star on {extra_dice(rules)}? You have {me.stars}.",
        # A tweak may have taken the shot away since the target was picked.
        unless=lambda me, answer: cannot_attack(unit, unit.hex, target.hex),
        detail=lambda answer: forecast(unit, target, rules.star_dice if answer == SPEND else 0),
        action=lambda answer: "Spend a star" if answer == SPEND else "",
        about=(unit, target),
        same_move=True,
    )
    if answer == KEEP:
        return 0
    me.stars -= 1
    say(Rule.SPEND_STAR, f"{me} spends a star on {extra_dice(rules)}.")
    return rules.star_dice


def extra_dice(rules: Rules) -> str:
    return plural(rules.star_dice, "extra die", "extra dice")


def forecast(unit: Unit, target: Unit, extra: int) -> str:
    distance = unit.hex.distance_to(target.hex)
    dice = attack_dice(unit, distance) + extra
    words = f"{plural(dice, 'die', 'dice')} against {target.hull} hull"
    if kill := unit.rules.odds[dice][target.hull].kill:
        words += f", {kill:.0%} to destroy it"
    if answer := strike_back_dice(target, distance):
        words += f"; a survivor strikes back with {answer}"
    return words
