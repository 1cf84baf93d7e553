"""The game from set-up to its end, and the order of a turn."""

from workbench.kit import *

from .events import draw_event
from .orders import give_order, orders_left, pick_unit
from .parameters import Rules
from .state import Commander, Rule, State
from .third_force import acts_in_turn_of, next_vessel, out_of_turn, vessel_acts


async def play_game(state: State, rules: Rules) -> None:
    for ship in rules.fleets:
        unit = state.units.add(state.board[ship.row, ship.hex])
        unit.owner, unit.type = state.seats[ship.player - 1], rules.type_of(ship.unit)
    for me in state.seats:
        me.stars = rules.starting_stars
    if rules.events:
        state.event_pile.fill()
        state.event_pile.shuffle()

    for me in state.each_turn():
        await turn(state, rules, me)
        if battle_is_decided(state, rules):
            break
        if state.turns >= rules.turn_limit:
            say(Rule.TURN_LIMIT, f"Turn {state.turns} was the last.")
            break

    best = max(state.seats, key=lambda me: me.vp)
    if best.vp == best.opponent.vp:
        say(Rule.VICTORY, f"The battle ends level, at {best.vp} VP each.")
        state.end_in_draw()
    else:
        say(Rule.VICTORY, f"{best} wins by {best.vp} VP to {best.opponent.vp}.")
        state.win(best)


async def turn(state: State, rules: Rules, me: Commander) -> None:
    state.must_draw, state.orders_given = rules.events, 0
    for unit in me.fleet:
        unit.acted, unit.came_from, unit.fired_at = False, None, None
    for vessel in state.vessels:
        vessel.acted = not acts_in_turn_of(me, vessel)

    while next_vessel(state):
        vessel = await me.choose(
            me.fleet + state.vessels,
            "The Third Force acts first. Activate its next vessel.",
            name="activate",
            unless=out_of_turn,
            label=lambda unit: f"Order {unit}" if unit.owner else f"Activate {unit}",
        )
        say(Rule.ACTIVITY, f"{vessel} acts.")
        await vessel_acts(state, rules, vessel)
        if battle_is_decided(state, rules):
            return

    if state.must_draw:
        await draw_event(state, rules, me)
        if battle_is_decided(state, rules):
            return
    state.must_draw = False

    while orders_left(state, me):
        picked = await pick_unit(state, me)
        if picked is None:
            say(Rule.ORDERS, f"{me} gives no more orders.")
            return
        await give_order(state, rules, me, picked)
        if battle_is_decided(state, rules):
            return


def battle_is_decided(state: State, rules: Rules) -> bool:
    """A fleet that is wiped out can score no more by fighting, so that also ends the battle."""
    return any(me.vp >= rules.vp_goal or not me.fleet for me in state.seats)
