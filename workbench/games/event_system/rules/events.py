"""The event pile: drawing a card, rolling for its place, and what each kind of card does."""

from workbench.kit import *

from .combat import destroy, roll_against
from .parameters import Rules, spelled
from .state import Commander, Hex, Rule, State, Unit
from .third_force import vessel_acts

DRAW = "Draw an event"


async def draw_event(state: State, rules: Rules, me: Commander) -> None:
    if not state.event_pile and not state.discards:
        return
    await me.may_choose(
        [None, *me.fleet],
        "Draw an event card.",
        unless=lambda me, unit: refuse(Rule.DRAW, "Draw an event card before you give orders."),
        label="Order {}",
        decline=DRAW,
    )
    if not state.event_pile:
        state.event_pile.reshuffle()
    card = state.event_pile.top
    card.play(state.drawn, quietly=True)
    say(Rule.DRAW, f"{me} draws an event: {card}.")
    state.must_draw, state.last_event, state.event_hex = False, card.name, None

    if card.kind == "neutral":
        say(Rule.NEUTRAL, "Nothing happens.")
    elif hex := roll_location(state, rules, me):
        state.event_hex = hex
        match card.kind:
            case "meteors":
                meteors(state, rules, card, hex)
            case "black-hole":
                black_hole(state, rules, card, hex)
            case "vessel":
                await vessel_arrives(state, rules, card, hex)
    # A card that has put something on the map is in play by now.
    state.drawn.move_all_to(state.discards, quietly=True)


def roll_location(state: State, rules: Rules, me: Commander) -> Hex | None:
    row, place = state.dice.roll(rules.row_die), state.dice.roll(rules.hex_die)
    if hex := location(state, row, place):
        say(Rule.LOCATION, f"{me} rolls {row} and {place}: {hex}.")
    elif rules.has_hex(row, place):
        say(Rule.DOTTED, f"The dice name {spelled(row, place)}, which is free of events.")
    else:
        say(Rule.CANCELLED, f"{me} rolls {row} and {place}, off the map: nothing happens.")
    return hex


def location(state: State, row: int, place: int) -> Hex | None:
    """None cancels the event. A first roll of 12 always does, as the map has no 12th row."""
    hex = state.board.at(row, place)
    return hex if hex and not hex.is_dotted else None


def shower(centre: Hex, radius: int) -> list[Hex]:
    return sorted(hex for hex in centre.within(radius) if not hex.is_dotted)


def meteors(state: State, rules: Rules, card: PlayingCard, centre: Hex) -> None:
    """All units are struck together, so both players may reach the goal at once."""
    say(Rule.METEORS, f"Meteors fall on {centre}, with a radius of {card.radius}.")
    for hex in shower(centre, card.radius):
        if hex.figure and card.dice > 0:
            roll_against(state, rules, hex.figure, card.dice, by=None)


def black_hole(state: State, rules: Rules, card: PlayingCard, hex: Hex) -> None:
    if hex.black_hole:
        say(Rule.BLACK_HOLE, f"{hex} is a black hole already. The card is discarded.")
        return
    say(Rule.BLACK_HOLE, f"A black hole opens on {hex}.")
    if hex.figure:
        destroy(state, rules, hex.figure, by=None)
    hex.black_hole = True
    card.move_to(state.in_play, quietly=True)


async def vessel_arrives(state: State, rules: Rules, card: PlayingCard, rolled: Hex) -> None:
    me, hex = state.current, rolled
    if not landings(rolled):
        say(Rule.DISPLACED, f"There is no room on or beside {rolled}: nothing arrives.")
        return
    if not rolled.is_empty:
        say(Rule.DISPLACED, f"{rolled} is occupied: {me} picks a neighbour.")
        hex = await me.choose(
            state.board,
            f"Place the {card} on a free hex beside {rolled}.",
            name="landing",
            unless=lambda me, hex: cannot_land(rolled, hex),
            label="Place it on {}",
            about=card,
            same_move=True,
        )
    say(Rule.ARRIVAL, f"{card} arrives on {hex}.")
    await vessel_acts(state, rules, launch(state, rules, me, card, hex))


def landings(rolled: Hex) -> list[Hex]:
    """Where a vessel may arrive when the dice name this hex."""
    if rolled.is_empty:
        return [rolled]
    return [hex for hex in rolled.neighbours if not cannot_land(rolled, hex)]


def cannot_land(rolled: Hex, hex: Hex) -> Refusal:
    if rolled.distance_to(hex) > 1:
        return refuse(Rule.DISPLACED, f"The vessel must arrive beside {rolled}.")
    if not hex.is_empty:
        return refuse(Rule.DISPLACED, f"{hex} is occupied.")
    if hex.is_dotted:
        return refuse(Rule.DOTTED, f"{hex} is dotted, so nothing arrives there.")
    return ALLOWED


def launch(state: State, rules: Rules, drawer: Commander, card: PlayingCard, hex: Hex) -> Unit:
    vessel = state.units.add(hex)
    vessel.type, vessel.card, vessel.drawer = rules.type_of(card.unit), card, drawer
    card.move_to(state.in_play, quietly=True)
    return vessel
