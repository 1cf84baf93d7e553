"""Destiny, the choice of target, and the offence's tokens."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, Step, plural, refuse, say, whisper, who

from . import aftermath
from .alliances import Send, begin_sending, open_market
from .cards import refill_hand
from .choices import DONE, CardStep, PlaceStep, no_base
from .expansion import gives_long_range, has_long_range, needs_long_range
from .names import AIM_AT_HOME, AIM_AT_MOON, FLIP_AGAIN, LONG_RANGE, Rule, Side
from .parameters import Rules
from .places import FIRST_STAR, each, is_moon, named, system_of
from .state import State


def begin_challenge(state: State, rules: Rules) -> None:
    state.challenges += 1
    state.challenges_this_turn += 1
    race = state.races[state.active]
    race.side = Side.OFFENCE
    refill_hand(state, rules, state.active)  # A staged position may start without a hand.
    if race.bases == 0 and len(race.cone) == 0:
        say(Rule.CONE, f"{who(state.active)} has no token to send, so the turn ends.")
        aftermath.call_off(state, rules)
    elif len(state.hands[state.active]) == 0:
        say(Rule.NEW_HAND, f"{who(state.active)} cannot get a card, so the turn ends.")
        aftermath.call_off(state, rules)
    else:
        flip_destiny(state, rules)


def flip_destiny(state: State, rules: Rules) -> None:
    """Flip until a colour offers a target."""
    race = state.races[state.active]
    while True:
        if len(state.destiny) == 0:
            state.flipped.move_all_to(state.destiny)
            state.destiny.shuffle(state.dice)
        state.colour = state.destiny.draw()
        state.flipped.add(state.colour)
        say(Rule.DESTINY, f"Destiny shows {who(state.colour)}.")
        if state.colour != state.active and not race.established:
            say(Rule.EXPANSION, f"Without long range, only bases of {who(state.colour)} are open.")
        if offers_target(state, rules, state.colour):
            state.ask(state.active, Aim)
            return
        if not another_colour_offers_target(state, rules):
            say(Rule.DESTINY, "No colour offers a target, so the turn ends.")
            aftermath.call_off(state, rules)
            return
        say(Rule.DESTINY, "That system offers no target: flip again.")


def offers_target(state: State, rules: Rules, colour: int) -> bool:
    return any(not target_refusal(state, rules, place) for place in each(rules.systems[colour]))


def another_colour_offers_target(state: State, rules: Rules) -> bool:
    for colour in range(state.players):
        if colour != state.colour and offers_target(state, rules, colour):
            return True
    return False


def target_refusal(state: State, rules: Rules, place: int) -> Refusal:
    """Why the offence may not aim here when destiny shows this place's system."""
    offence, owner = state.active, system_of(place)
    if state.races[offence].has_base(place):
        if is_moon(place):
            return refuse(Rule.MOONS, f"{who(offence)} already occupies this moon.")
        if owner == offence and state.rivals_at(place) == 0:
            return refuse(Rule.OWN_COLOUR, "At home, aim at a rival's base or an empty place.")
    if needs_long_range(state, place) and not has_long_range(state, rules):
        return refuse(
            Rule.EXPANSION,
            f"An expanding player must attack a planet where {who(owner)} has a base, "
            f"or else hold an attack of {rules.range_card} or more.",
        )
    return ALLOWED


def defender_at(state: State, place: int) -> int:
    """Abroad a planet's owner defends it, even with no token there. Elsewhere an occupant does."""
    if is_moon(place) or system_of(place) == state.active:
        return state.first_rival_at(place)
    return system_of(place)


class Aim(PlaceStep):
    """`DONE` flips destiny again."""

    def likely(self, state: State, rules: Rules) -> int:
        return rules.systems[state.colour]

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == DONE:
            if state.colour != state.active:
                return refuse(Rule.OWN_COLOUR, "A player flips again only on their own colour.")
            if not another_colour_offers_target(state, rules):
                return refuse(Rule.DESTINY, "No other colour offers a target.")
            return ALLOWED
        if system_of(choice) != state.colour:
            return refuse(Rule.DESTINY, f"Destiny shows the system of {who(state.colour)}.")
        return target_refusal(state, rules, choice)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == DONE:
            say(Rule.OWN_COLOUR, f"{who(state.active)} flips again.")
            flip_destiny(state, rules)
            return
        state.target = choice
        if state.colour == state.active and state.rivals_at(choice) > 1:
            state.then(PickRival)
            return
        name_defender(state, defender_at(state, choice))
        if needs_long_range(state, choice):
            state.then(SetAside)
        else:
            begin_sending(state, rules, Launch)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        if choice == DONE:
            return FLIP_AGAIN
        if needs_long_range(state, choice):
            return LONG_RANGE
        if is_moon(choice):
            return AIM_AT_MOON
        return AIM_AT_HOME if state.colour == state.active else ""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Flip again" if choice == DONE else f"Aim at {named(choice)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        if choice == DONE:
            return ""
        defender = defender_at(state, choice)
        if state.colour == state.active and state.rivals_at(choice) > 1:
            return "against a rival of your choice"
        held = "unopposed"
        if defender != NONE:
            held = f"{who(defender)} defends with {state.races[defender].tokens[choice]}"
        return f"{held}, at long range" if needs_long_range(state, choice) else held

    def prompt(self, state: State, rules: Rules) -> str:
        if state.colour == state.active:
            return "Your own colour: aim at a rival's base or an empty place, or flip again."
        return f"Destiny shows {who(state.colour)}. Aim the cone in system {state.colour + 1}."


def name_defender(state: State, defender: int) -> None:
    state.defender = defender
    if defender != NONE:
        state.races[defender].side = Side.DEFENCE
        say(Rule.CONE, f"{who(state.active)} challenges {who(defender)} on {named(state.target)}.")


class PickRival(Step):
    """Several rivals have a base there. Choose the one to challenge."""

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        for player in range(state.players):
            if player != state.active:
                yield player

    def refusal(self, state: State, rules: Rules, rival: int) -> Refusal:
        if not state.races[rival].has_base(state.target):
            return no_base(Rule.OWN_COLOUR, rival, state.target)
        return ALLOWED

    def apply(self, state: State, rules: Rules, rival: int) -> None:
        name_defender(state, rival)
        begin_sending(state, rules, Launch)

    def square(self, state: State, rules: Rules, rival: int) -> int:
        return FIRST_STAR + rival

    def label(self, state: State, rules: Rules, rival: int) -> str:
        return f"Challenge {who(rival)}"


class SetAside(CardStep):
    """Out of the hand, the card is safe from Trader, and it is the one that will be played."""

    def refusal(self, state: State, rules: Rules, card: int) -> Refusal:
        if not gives_long_range(rules, card):
            return refuse(Rule.RANGE, f"Long range takes an attack of {rules.range_card} or more.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, card: int) -> None:
        state.hands[state.active].remove(card)
        state.face_down[state.active] = card
        state.long_range = True
        whisper(
            Rule.RANGE,
            f"{who(state.active)} sets {rules.cards[card].name} aside for long range.",
            f"{who(state.active)} sets a high attack aside for long range.",
            state.active,
        )
        begin_sending(state, rules, Launch)

    def label(self, state: State, rules: Rules, card: int) -> str:
        return f"Set aside {rules.cards[card].name}"

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Set aside an attack of {rules.range_card} or more. It is the card you will play."


class Launch(Send):
    """The offence fills the cone."""

    def sent(self, state: State, rules: Rules) -> None:
        count = len(state.races[state.active].cone)
        say(Rule.CONE, f"{who(state.active)} sends {plural(count, 'token')}.")
        if state.defender != NONE:
            refill_hand(state, rules, state.defender)
            open_market(state, rules)
            return
        rule = Rule.MOONS if is_moon(state.target) else Rule.OWN_COLOUR
        say(rule, f"Nobody defends {named(state.target)}.")
        state.success = True
        aftermath.land(state, rules, state.active)
        aftermath.settle_up(state, rules)
