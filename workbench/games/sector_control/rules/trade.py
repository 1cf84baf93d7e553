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
        "Trade Phase: will you make someone an offer?", decline="No offer",
        unless=cannot_trade, name="partner", label="Trade with {}", action=OFFER,
    )  # fmt: skip
    if partner is None:
        return
    wanted = await make_offer(trader, partner)
    agreed = await answer_offer(trader, partner, wanted)
    if agreed and wanted is not None:
        partner.offer.show_to(trader, quietly=True)
        agreed = await trader.choose(
            (REFUSE, ACCEPT), f"{partner} would give {listed(partner.offer)} in return.",
            name="close", about=(partner, wanted),
        ) == ACCEPT  # fmt: skip
    if agreed:
        given, returned = listed(trader.offer), listed(partner.offer)
        say(Rule.TRADE, f"{trader} gives {partner} {given} for {returned}.")
    trader.offer.move_all_to(partner.hand if agreed else trader.hand, quietly=True)
    partner.offer.move_all_to(trader.hand if agreed else partner.hand, quietly=True)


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
            f"So far you offer {partner} {listed(trader.offer)}. Add a card, or say what you want.",
            unless=cannot_ask, name="offer", about=partner, same_move=True,
        )  # fmt: skip
        if not isinstance(chosen, PlayingCard):
            trader.offer.show_to(partner, quietly=True)
            return chosen if isinstance(chosen, Attribute) else None
        chosen.move_to(trader.offer, quietly=True)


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
            + ("as a gift." if wanted is None else f"for {wanted}. Return cards, or refuse."),
            unless=cannot_answer, name="answer", about=(trader, wanted),
            label="Return {}", same_move=bool(me.offer),
        )  # fmt: skip
        if not isinstance(choice, PlayingCard):
            return choice == ACCEPT
        choice.move_to(me.offer, quietly=True)
