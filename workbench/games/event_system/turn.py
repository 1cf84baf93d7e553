"""Set-up, and the order of a turn: the Third Force acts, an event is drawn, units are ordered."""

from workbench.kit import NONE, say

from . import events, orders, third_force
from .combat import battle_is_decided, end_battle
from .hexes import hex_at
from .parameters import PLAYERS, Rules
from .state import EMPTY, THIRD_FORCE, Rule, State, opponent


def set_up(state: State, rules: Rules) -> None:
    for hex in rules.hexes:
        state.contents[hex] = EMPTY
    for number, ship in enumerate(rules.fleets):
        state.add_unit(ship.player - 1, rules.ship_types[number], hex_at(ship.row, ship.hex))
    for player in range(PLAYERS):
        state.stars[player] = rules.starting_stars
    if rules.events:
        for card, row in enumerate(rules.event_deck):
            for _ in range(row.count):
                state.event_pile.add(card)
        state.event_pile.shuffle(state.card_dice)
    begin_turn(state, rules, 0)
    ask_next(state, rules)


def begin_turn(state: State, rules: Rules, player: int) -> None:
    state.begin_turn(player)
    state.orders_given = 0
    state.must_draw = rules.events
    for unit in state.force(player):
        unit.acted = False
        unit.came_from = unit.fired_at = NONE
    for vessel in state.force(THIRD_FORCE):
        vessel.acted = rules.tf_acts == "drawer" and vessel.drawer != player


def carry_on(state: State, rules: Rules) -> None:
    """After each vessel's action, event and order: end the battle or the turn, or go on."""
    state.mover = state.target = NONE
    if battle_is_decided(state, rules):
        end_battle(state)
    elif orders.orders_left(state, rules) == 0:
        end_turn(state, rules)
    else:
        ask_next(state, rules)


def ask_next(state: State, rules: Rules) -> None:
    if third_force.next_vessel(state) != NONE:
        state.ask(state.active, third_force.ActivateVessel)
    elif state.must_draw and len(state.event_pile) + len(state.discards) > 0:
        state.ask(state.active, events.DrawEvent)
    else:
        state.must_draw = False
        state.ask(state.active, orders.OrderUnit)


def end_turn(state: State, rules: Rules) -> None:
    if battle_is_decided(state, rules):
        end_battle(state)
    elif state.turns >= rules.turn_limit:
        say(Rule.TURN_LIMIT, f"Turn {state.turns} was the last.")
        end_battle(state)
    else:
        begin_turn(state, rules, opponent(state.active))
        ask_next(state, rules)
