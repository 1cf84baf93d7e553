"""The event pile: drawing a card, rolling for its place, and what each kind of card does."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, Step, refuse, say, used, who

from . import third_force, turn
from .combat import NATURE, destroy, strike
from .hexes import DISTANCE, NEIGHBOURS, hex_at, hex_name, spelled
from .parameters import EventCard, Rules
from .state import BLACK_HOLE, EMPTY, THIRD_FORCE, Rule, State

DRAW = NONE
EVENT_PILE = "event-pile"
"""The key of the card that a person clicks to draw."""


class DrawEvent(Step):
    """Draw an event card."""

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield DRAW
        for unit in state.force(state.active):
            yield unit.hex

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice != DRAW:
            return refuse(Rule.DRAW, "Draw an event card before you give orders.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        draw_card(state, rules)
        card = rules.event_deck[state.event]
        if card.kind == "neutral":
            say(Rule.NEUTRAL, "Nothing happens.")
        else:
            state.event_hex = roll_location(state, rules)

        if state.event_hex == NONE:
            state.discards.add(state.event)
        elif card.kind == "meteors":
            meteors(state, rules, card, state.event_hex)
        elif card.kind == "black-hole":
            black_hole(state, rules, state.event_hex)
        else:
            vessel_arrives(state, rules, state.event_hex)
            return
        turn.carry_on(state, rules)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice

    def card(self, state: State, rules: Rules, choice: int) -> str:
        return EVENT_PILE if choice == DRAW else ""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Draw an event" if choice == DRAW else f"Order {state.unit_on(choice).name(rules)}"


def draw_card(state: State, rules: Rules) -> None:
    if len(state.event_pile) == 0:
        say(Rule.RESHUFFLE, f"The pile is empty: {len(state.discards)} discards make a new one.")
        state.discards.move_all_to(state.event_pile)
        state.event_pile.shuffle(state.card_dice)
    state.must_draw = False
    state.event, state.event_hex = state.event_pile.draw(), NONE
    used(state.event)
    say(Rule.DRAW, f"{who(state.active)} draws {rules.event_deck[state.event].name}.")


def roll_location(state: State, rules: Rules) -> int:
    """The hex that the two dice name, or NONE if they cancel the event."""
    row = state.dice.roll(rules.row_die)
    place = state.dice.roll(rules.hex_die)
    hex = location(rules, row, place)
    if hex != NONE:
        say(Rule.LOCATION, f"{who(state.active)} rolls {row} and {place}: {hex_name(hex)}.")
    elif rules.has_hex(row, place):
        say(Rule.DOTTED, f"The dice name {spelled(row, place)}, which is free of events.")
    else:
        say(Rule.CANCELLED, f"{who(state.active)} rolls {row} and {place}: nothing happens.")
    return hex


def location(rules: Rules, row: int, place: int) -> int:
    """The map has no 12th row, which is why a first roll of 12 cancels an event."""
    if not rules.has_hex(row, place) or rules.dotted[hex_at(row, place)]:
        return NONE
    return hex_at(row, place)


def in_shower(rules: Rules, card: EventCard, centre: int, hex: int) -> bool:
    return DISTANCE[centre][hex] <= card.radius and not rules.dotted[hex]


def meteors(state: State, rules: Rules, card: EventCard, centre: int) -> None:
    """All units are struck together, so both players may reach the goal at once."""
    say(Rule.METEORS, f"Meteors fall on {hex_name(centre)}, with a radius of {card.radius}.")
    for hex in rules.hexes:
        if state.has_unit(hex) and card.dice > 0 and in_shower(rules, card, centre, hex):
            strike(state, rules, NATURE, state.unit_on(hex), card.dice)
    state.discards.add(state.event)


def black_hole(state: State, rules: Rules, hex: int) -> None:
    if state.contents[hex] == BLACK_HOLE:
        say(Rule.BLACK_HOLE, f"{hex_name(hex)} is a black hole already. The card is discarded.")
        state.discards.add(state.event)
        return
    say(Rule.BLACK_HOLE, f"A black hole opens on {hex_name(hex)}.")
    if state.has_unit(hex):
        destroy(state, rules, NATURE, state.unit_on(hex))
    state.contents[hex] = BLACK_HOLE
    state.in_play.add(state.event)


def vessel_arrives(state: State, rules: Rules, hex: int) -> None:
    if state.contents[hex] == EMPTY:
        launch_vessel(state, rules, hex)
    elif any(not placing_refusal(state, rules, hex, beside) for beside in NEIGHBOURS[hex]):
        say(Rule.DISPLACED, f"{hex_name(hex)} is occupied: {who(state.active)} picks a neighbour.")
        state.then(PlaceVessel)
    else:
        say(Rule.DISPLACED, f"There is no room on or beside {hex_name(hex)}: nothing arrives.")
        state.discards.add(state.event)
        turn.carry_on(state, rules)


def placing_refusal(state: State, rules: Rules, rolled: int, hex: int) -> Refusal:
    if DISTANCE[rolled][hex] > 1:
        return refuse(Rule.DISPLACED, f"The vessel must arrive beside {hex_name(rolled)}.")
    if state.contents[hex] != EMPTY:
        return refuse(Rule.DISPLACED, f"{hex_name(hex)} is occupied.")
    if rules.dotted[hex]:
        return refuse(Rule.DOTTED, f"{hex_name(hex)} is dotted, so nothing arrives there.")
    return ALLOWED


class PlaceVessel(Step):
    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return rules.hexes

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        return placing_refusal(state, rules, state.event_hex, choice)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        launch_vessel(state, rules, choice)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"Place it on {hex_name(choice)}"

    def prompt(self, state: State, rules: Rules) -> str:
        name = rules.event_deck[state.event].name
        return f"Place the {name} on a free hex beside {hex_name(state.event_hex)}."


def launch_vessel(state: State, rules: Rules, hex: int) -> None:
    """A newcomer acts once, at once."""
    vessel = state.add_unit(THIRD_FORCE, rules.vessel_types[state.event], hex)
    vessel.card, vessel.drawer = state.event, state.active
    state.in_play.add(state.event)
    say(Rule.ARRIVAL, f"{rules.event_deck[state.event].name} arrives on {hex_name(hex)}.")
    third_force.activate(state, rules, vessel)
