"""The Trade Phase. Ruling: in place of the clock, each player in turn may make one offer.

Hands are hidden, so the trader shows cards and asks for an attribute. The partner refuses or shows
cards of that attribute, and the trader has the last word. A gift needs only to be accepted.
"""

from typing import Any

from workbench.kit import *

from .names import OFFER, Attribute, Phase, Rule
from .state import Civilization
from .sums import wrong_type

REFUSE, ACCEPT = "Refuse", "Accept"


async def trade_phase(me: Civilization) -> None:
    state = me.state
    state.phase, state.offers_passed = Phase.TRADE, 0
    while me.rules.trading and state.offers_passed < state.players * me.rules.offers:
        await trade(state.seats[(me.seat + state.offers_passed) % state.players])
        state.offers_passed += 1


async def trade(trader: Civilization) -> None:
    if not trader.hand:
        return
    partner = await trader.may_choose(
        [None, *(other for other in trader.state.seats if other != trader)],
        "Will you offer anyone a trade?", decline="No offer",
        detail=lambda x: f"holds {len(x.hand)}" if x.hand else "no cards, so only a gift",
        unless=cannot_trade, name="partner", label="Trade with {}", action=OFFER,
    )  # fmt: skip
    if partner is None:
        return
    wanted = await make_offer(trader, partner)
    price = "for nothing" if wanted is None else f"for {wanted}"
    whisper(
        Rule.OFFER, f"{trader} offers {partner} {listed(trader.offer)}, and asks {price}.",
        f"{trader} offers {partner} {unnamed(trader.offer)}, and asks {price}.", trader, partner,
    )  # fmt: skip
    agreed = await answer_offer(trader, partner, wanted)
    if not agreed:
        say(Rule.REFUSAL, f"{partner} refuses {refused(wanted)}.")
    elif wanted is None:
        say(Rule.TRADE, f"{partner} accepts {listed(trader.offer)} from {trader} as a gift.")
    else:
        partner.offer.show_to(trader, quietly=True)
        whisper(
            Rule.OFFER, f"{partner} accepts, and would return {listed(partner.offer)}.",
            f"{partner} accepts, and would return {unnamed(partner.offer)}.", trader, partner,
        )  # fmt: skip
        agreed = await trader.choose(
            (REFUSE, ACCEPT),
            f"{partner} would give you {listed(partner.offer)} for {listed(trader.offer)}.",
            name="close", about=(partner, wanted),
        ) == ACCEPT  # fmt: skip
        if agreed:
            swap = f"{listed(trader.offer)} for {listed(partner.offer)}"
            say(Rule.TRADE, f"{trader} accepts, and gives {partner} {swap}.")
        else:
            say(Rule.REFUSAL, f"{trader} refuses {partner}'s answer, and both keep their cards.")
    trader.offer.move_all_to(partner.hand if agreed else trader.hand, quietly=True)
    partner.offer.move_all_to(trader.hand if agreed else partner.hand, quietly=True)
    measure("trades", agreed, trader)


def unnamed(cards: Zone) -> str:
    return "a card" if len(cards) == 1 else plural(len(cards), "card")


def refused(wanted: Attribute | None) -> str:
    """Hands are hidden, so nobody is told which of the two reasons it was."""
    if wanted is None:
        return "the gift"
    return f"the offer: they hold no {wanted} card, or none that they will give for it"


def cannot_trade(trader: Civilization, partner: Civilization) -> Refusal:
    if not trader.rules.trading:
        return refuse(Rule.TRADE, "Trading is switched off.")
    return refuse(Rule.TRADE, f"{partner} is out.") if partner.out else ALLOWED


async def make_offer(trader: Civilization, partner: Civilization) -> Attribute | None:
    """The attribute that the trader wants, or None for a gift."""

    def cannot_ask(trader: Civilization, choice: Any) -> Refusal:
        if choice[0] == "Ask for" and not trader.offer:
            return refuse(Rule.TRADE, "First choose a card to offer.")
        if isinstance(choice[1], Attribute) and not partner.hand:
            return refuse(Rule.TRADE, f"{partner} has no cards to give in return.")
        return ALLOWED

    while True:
        _, chosen = await trader.choose(
            [("Offer", card) for card in sorted(trader.hand)]
            + [("Ask for", wanted) for wanted in (*Attribute, "nothing")],
            offer_prompt(trader, partner),
            unless=cannot_ask, name="offer", about=partner, same_move=True,
        )  # fmt: skip
        if not isinstance(chosen, PlayingCard):
            trader.offer.show_to(partner, quietly=True)
            return chosen if isinstance(chosen, Attribute) else None
        chosen.move_to(trader.offer, quietly=True)


def offer_prompt(trader: Civilization, partner: Civilization) -> str:
    offered = f"You offer {listed(trader.offer)}. Add a card, or"
    if partner.hand and trader.offer:
        return f"{offered} say what you want from {partner}."
    if partner.hand:
        return f"Which card will you offer {partner}?"
    then = f"{offered} ask for nothing." if trader.offer else "Which card will you give away?"
    return f"{partner} has no cards, so this can only be a gift. {then}"


async def answer_offer(trader: Civilization, me: Civilization, wanted: Attribute | None) -> bool:
    def cannot_answer(me: Civilization, choice: Any) -> Refusal:
        if choice == ACCEPT and wanted is not None and not me.offer:
            return refuse(Rule.TRADE, f"First choose a card of {wanted} in return.")
        if not isinstance(choice, PlayingCard):
            return ALLOWED
        if wanted is None:
            return refuse(Rule.TRADE, "This is a gift: nothing is asked in return.")
        return wrong_type(Rule.TRADE, choice, wanted)

    while True:
        choice = await me.choose(
            [REFUSE, ACCEPT, *sorted(me.hand)],
            f"{trader} offers you {listed(trader.offer)} "
            + ("as a gift." if wanted is None else f"for {wanted}. ")
            + (f"You would return {listed(me.offer)}." if me.offer else "")
            + ("" if wanted is None or me.offer else "Choose a card to return, or refuse."),
            unless=cannot_answer, name="answer", about=(trader, wanted),
            label="Return {}", same_move=bool(me.offer),
        )  # fmt: skip
        if not isinstance(choice, PlayingCard):
            return choice == ACCEPT
        choice.move_to(me.offer, quietly=True)
