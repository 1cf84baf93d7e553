"""Bargaining after two compromises: each may grant the other a landing beside one of its bases."""

from workbench.kit import *

from .expansion import earn_reserves
from .names import ACCEPT_DEAL, Rule
from .parameters import Rules
from .state import Place, Race, State, no_base

ACCEPT, COUNTER, BREAK_OFF = "Accept the deal", "Make a counter-offer", "Break off"


async def bargain(state: State, rules: Rules, offence: Race) -> None:
    state.must_bargain = False
    proposer, reply = offence, COUNTER
    while reply == COUNTER:
        proposer.granted = proposer.opponent.granted = None
        if not await propose(state, proposer):
            break
        reply = await proposer.opponent.choose(
            [ACCEPT, COUNTER, BREAK_OFF],
            f"{proposer} proposes that {terms(state)}. Do you agree?",
            name="respond",
            unless=is_last_offer,
            detail=lambda x: f"each loses {plural(rules.deal_penalty, 'token')}" * (x == BREAK_OFF),
            action=lambda reply: ACCEPT_DEAL if reply == ACCEPT else "",
        )
        proposer = proposer.opponent
    if reply == ACCEPT:
        say(Rule.DEAL, f"It is a deal: {terms(state)}.")
        state.success = True
        if rules.deal_is_win:
            for player in state.main_players:
                earn_reserves(player)
    else:
        say(Rule.NO_DEAL, f"No deal: each main player loses {plural(rules.deal_penalty, 'token')}.")
        for player in state.main_players:
            player.granted, player.penalty = None, rules.deal_penalty


async def propose(state: State, me: Race) -> bool:
    """Whether an offer is made, and the bargain not broken off."""
    asked = await me.choose(
        [*state.board, "Ask for nothing", BREAK_OFF],
        f"Offer a deal. On which planet with a base of {me.opponent} would you land?",
        name="request",
        unless=cannot_be_granted,
        label="Ask for {}",
        same_move=state.offers > 0,
    )
    if asked == BREAK_OFF:
        return False
    me.granted = asked if isinstance(asked, Place) else None
    offered = await me.choose(
        [*state.board, "Offer nothing", BREAK_OFF],
        f"In return, on which planet with a base of yours may {me.opponent} land?",
        name="grant",
        unless=cannot_offer,
        label="Offer {}",
        same_move=True,
    )
    if offered == BREAK_OFF:
        return False
    me.opponent.granted = offered if isinstance(offered, Place) else None
    state.offers += 1
    say(Rule.DEAL, f"{me} proposes that {terms(state)}.")
    return True


def cannot_be_granted(guest: Race, place: Place | str) -> Refusal:
    if isinstance(place, str):
        return ALLOWED
    if place.is_moon:
        return refuse(Rule.DEAL, "A deal grants planets, never moons.")
    if guest.opponent.has_base(place) and not can_move_to(guest, place):
        return refuse(Rule.DEAL, f"{guest} has no token to move there.")
    return no_base(Rule.DEAL, guest.opponent, place)


def cannot_offer(me: Race, choice: Place | str) -> Refusal:
    if choice == BREAK_OFF:
        return ALLOWED
    if refusal := cannot_be_granted(me.opponent, choice):
        return refusal
    if is_new_base(me, me.granted) or is_new_base(me.opponent, choice):
        return ALLOWED
    return refuse(Rule.DEAL, "A deal must give at least one player a new base.")


def is_new_base(me: Race, place: Place | str | None) -> bool:
    return isinstance(place, Place) and not me.has_base(place)


def can_move_to(me: Race, place: Place) -> bool:
    return any(base != place for base in me.bases)


def is_last_offer(me: Race, reply: str) -> Refusal:
    if reply == COUNTER and me.state.offers >= me.rules.deal_offers:
        return refuse(Rule.DEAL, f"A bargain ends after {plural(me.rules.deal_offers, 'offer')}.")
    return ALLOWED


def terms(state: State) -> str:
    return listed(f"{x} lands on {x.granted}" for x in state.main_players if x.granted)


async def move(state: State, rules: Rules, me: Race) -> None:
    """Tokens go one at a time to the planet that a deal has granted."""
    if me.granted is None:
        return
    while state.moved < rules.deal_tokens and can_move_to(me, me.granted):
        base = await me.may_choose(
            state.board,
            f"Move up to {plural(rules.deal_tokens, 'token')} from your bases to {me.granted}. "
            f"You have moved {state.moved}.",
            unless=cannot_move,
            label="Move from {}",
            decline="Move no more",
            must=ALLOWED if state.moved else refuse(Rule.DEAL, "Move at least one token."),
            same_move=state.moved > 0,
        )
        if base is None:
            break
        base.tokens.move(me, me.granted.tokens)
        state.moved += 1
    say(Rule.DEAL, f"{me} moves {plural(state.moved, 'token')} to {me.granted}.")
    me.granted, state.moved = None, 0


def cannot_move(me: Race, place: Place) -> Refusal:
    if place == me.granted:
        return refuse(Rule.DEAL, "That is where they are going. Choose another of your bases.")
    return no_base(Rule.DEAL, me, place)
