"""Flipping destiny, and choosing the target and its defender."""

from workbench.kit import *

from .expansion import has_long_range, needs_long_range
from .names import AIM_AT_HOME, AIM_AT_MOON, FLIP_AGAIN, LONG_RANGE, Rule
from .parameters import Rules
from .state import FIRST_STAR, Place, Race, State, gives_long_range, no_base


async def flip_and_aim(state: State, me: Race) -> Place | None:
    """Flip until a colour offers a target that the offence takes. None if no colour offers one."""
    while True:
        if not state.destiny:
            state.flipped.move_all_to(state.destiny)
            state.destiny.shuffle(state.dice)
        colour = state.colour = state.seats[state.destiny.draw()]
        state.flipped.add(colour.seat)
        say(Rule.DESTINY, f"Destiny shows {colour}.")
        if colour != me and not me.established:
            say(Rule.EXPANSION, f"Without long range, only bases of {colour} are open.")
        if offers_target(me, colour):
            if target := await me.may_choose(
                state.board,
                "Your own colour: aim at a rival's base or an empty place, or flip again."
                if colour == me
                else f"Destiny shows {colour}. Choose a target in their system.",
                name="aim",
                unless=cannot_aim,
                label="Aim at {}",
                detail=lambda place: who_defends(me, place),
                action=lambda place: kind_of_aim(me, place),
                decline="Flip again",
                decline_action=FLIP_AGAIN,
                must=cannot_flip_again(me),
            ):
                return target
            say(Rule.OWN_COLOUR, f"{me} flips again.")
        elif any(offers_target(me, other) for other in colour.others):
            say(Rule.DESTINY, "That system offers no target: flip again.")
        else:
            say(Rule.DESTINY, "No colour offers a target, so the turn ends.")
            return None


def offers_target(me: Race, colour: Race) -> bool:
    return any(not is_no_target(me, place) for place in colour.system)


def cannot_aim(me: Race, place: Place) -> Refusal:
    if place.owner != me.state.colour:
        return refuse(Rule.DESTINY, f"Destiny shows the system of {me.state.colour}.")
    return is_no_target(me, place)


def cannot_flip_again(me: Race) -> Refusal:
    if me.state.colour != me:
        return refuse(Rule.OWN_COLOUR, "A player flips again only on their own colour.")
    if not any(offers_target(me, other) for other in me.others):
        return refuse(Rule.DESTINY, "No other colour offers a target.")
    return ALLOWED


def is_no_target(me: Race, place: Place) -> Refusal:
    """Why the offence may not aim here when destiny shows this place's system."""
    if me.has_base(place) and place.is_moon:
        return refuse(Rule.MOONS, f"{me} already occupies this moon.")
    if me.has_base(place) and not defenders_at(me, place):
        return refuse(Rule.OWN_COLOUR, "At home, aim at a rival's base or an empty place.")
    if needs_long_range(me, place) and not has_long_range(me):
        return refuse(
            Rule.EXPANSION,
            f"An expanding player must attack a planet where {place.owner} has a base, "
            f"or else hold an attack of {me.rules.range_card} or more.",
        )
    return ALLOWED


def defenders_at(me: Race, place: Place) -> list[Race]:
    """Abroad a planet's owner defends it, even with no token there. Elsewhere an occupant does."""
    if place.is_moon or place.owner == me:
        return [rival for rival in place.tokens.owners if rival != me]
    return [place.owner]


def who_defends(me: Race, place: Place) -> str:
    defenders = defenders_at(me, place)
    if len(defenders) > 1:
        return "against a rival of your choice"
    held = f"{defenders[0]} defends with {place.tokens[defenders[0]]}" if defenders else "unopposed"
    return f"{held}, at long range" if needs_long_range(me, place) else held


def kind_of_aim(me: Race, place: Place) -> str:
    if needs_long_range(me, place):
        return LONG_RANGE
    if place.is_moon:
        return AIM_AT_MOON
    return AIM_AT_HOME if place.owner == me else ""


async def pick_rival(me: Race, target: Place) -> Race | None:
    """The defender, if there is one."""
    if len(defenders := defenders_at(me, target)) <= 1:
        return defenders[0] if defenders else None
    return await me.choose(
        sorted(me.others),
        "Several rivals have a base there. Choose the one to challenge.",
        unless=lambda me, rival: no_base(Rule.OWN_COLOUR, rival, target),
        label="Challenge {}",
        click=lambda rival: FIRST_STAR + rival.seat,
        same_move=True,
    )


async def set_aside(state: State, rules: Rules, me: Race) -> None:
    """Out of the hand, the card is safe from Trader, and it is the one that will be played."""
    card = await me.choose(
        me.hand,
        f"Set aside an attack of {rules.range_card} or more. It is the card you will play.",
        unless=is_too_low,
        label="Set aside {}",
        secret=True,
        same_move=True,
    )
    card.move_to(me.face_down, quietly=True)
    state.long_range = True
    say(Rule.RANGE, f"{me} sets {card} aside for long range.")


def is_too_low(me: Race, card: PlayingCard) -> Refusal:
    if gives_long_range(me.rules, card):
        return ALLOWED
    return refuse(Rule.RANGE, f"Long range takes an attack of {me.rules.range_card} or more.")
