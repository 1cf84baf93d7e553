"""The Trade Phase. Ruling: in place of the clock, each player in turn may make one offer.

Hands are hidden, so the trader shows cards and asks for an attribute. The partner refuses or shows
cards of that attribute, and the trader has the last word. A gift needs only to be accepted. The
other players hear what is said, and see none of the cards.
"""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, Step, plural, refuse, whisper, who

from . import turn
from .attributes import ATTRIBUTES, NAMES
from .cards import DONE, CardStep, counts_in, distinct, move_from_hand, take_into_hand, wrong_type
from .names import OFFER, Rule, listed
from .parameters import Rules
from .state import Phase, State

NO_OFFER = -1
REFUSE, ACCEPT = -2, DONE
GIVE, ASK_FOR = -1, -1 - ATTRIBUTES
"""Asking for an attribute is the choice `ASK_FOR + attribute`."""


def trade_phase(state: State, rules: Rules) -> None:
    state.phase = Phase.TRADE
    state.offers_passed = 0
    next_offer(state, rules)


def next_offer(state: State, rules: Rules) -> None:
    """Clockwise from the active player, passing over those with no cards."""
    while rules.trading and state.offers_passed < state.players * rules.offers:
        state.trader = state.active if state.offers_passed == 0 else state.after(state.trader)
        state.offers_passed += 1
        if len(state.hands[state.trader]) > 0:
            state.ask(state.trader, ChoosePartner)
            return
    turn.action_phase(state, rules)


class ChoosePartner(Step):
    """Trade Phase: will you make someone an offer?"""

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield NO_OFFER
        for player in range(state.players):
            if player != state.trader:
                yield player

    def refusal(self, state: State, rules: Rules, partner: int) -> Refusal:
        if partner == NO_OFFER:
            return ALLOWED
        if not rules.trading:
            return refuse(Rule.TRADE, "Trading is switched off.")
        if state.civilizations[partner].eliminated:
            return refuse(Rule.TRADE, f"{who(partner)} is out of the game.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, partner: int) -> None:
        if partner == NO_OFFER:
            next_offer(state, rules)
        else:
            state.partner = partner
            state.then(MakeOffer)

    def action(self, state: State, rules: Rules, partner: int) -> str:
        return "" if partner == NO_OFFER else OFFER

    def label(self, state: State, rules: Rules, partner: int) -> str:
        return "No offer" if partner == NO_OFFER else f"Trade with {who(partner)}"


class ShowCards(CardStep):
    def is_secret(self, state: State, rules: Rules, choice: int) -> bool:
        return choice >= 0


class MakeOffer(ShowCards):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield from distinct(state.hands[state.trader])
        yield from range(ASK_FOR, GIVE + 1)

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice < 0 and len(state.offered) == 0:
            return refuse(Rule.TRADE, "First choose a card to offer.")
        if choice < GIVE and len(state.hands[state.partner]) == 0:
            return refuse(Rule.TRADE, f"{who(state.partner)} has no cards to give in return.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice >= 0:
            move_from_hand(state, rules, state.trader, choice, state.offered)
            state.then(MakeOffer)
        else:
            state.wanted = NONE if choice == GIVE else choice - ASK_FOR
            state.ask(state.partner, AnswerOffer)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        if choice >= 0:
            return f"Offer {rules.cards[choice].name}"
        return "Ask for nothing" if choice == GIVE else f"Ask for {NAMES[choice - ASK_FOR]}"

    def prompt(self, state: State, rules: Rules) -> str:
        if len(state.offered) == 0:
            return f"Choose a card to offer {who(state.partner)}."
        return f"You offer {listed(rules, state.offered)}. Add a card, or say what you want."


class AnswerOffer(ShowCards):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield REFUSE
        yield ACCEPT
        yield from distinct(state.hands[state.partner])

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == ACCEPT and state.wanted != NONE and len(state.returned) == 0:
            return refuse(Rule.TRADE, f"First choose a card of {NAMES[state.wanted]} in return.")
        if choice >= 0 and state.wanted == NONE:
            return refuse(Rule.TRADE, "This is a gift: nothing is asked in return.")
        if choice >= 0 and not counts_in(rules, choice, state.wanted):
            return refuse(Rule.TRADE, wrong_type(rules, choice, state.wanted))
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice >= 0:
            move_from_hand(state, rules, state.partner, choice, state.returned)
            state.then(AnswerOffer)
        elif choice == REFUSE:
            call_off(state, rules)
        elif state.wanted == NONE:
            exchange(state, rules)
        else:
            state.ask(state.trader, CloseTrade)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        if choice >= 0:
            return f"Return {rules.cards[choice].name}"
        return "Refuse" if choice == REFUSE else "Accept"

    def prompt(self, state: State, rules: Rules) -> str:
        offer = f"{who(state.trader)} offers you {listed(rules, state.offered)}"
        if state.wanted == NONE:
            return f"{offer} as a gift."
        if len(state.returned) == 0:
            return f"{offer} for {NAMES[state.wanted]}. Choose a card in return, or refuse."
        return f"{offer}, and you would return {listed(rules, state.returned)}."


class CloseTrade(Step):
    def options(self, state: State, rules: Rules) -> tuple[int, int]:
        return REFUSE, ACCEPT

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == ACCEPT:
            exchange(state, rules)
        else:
            call_off(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Refuse" if choice == REFUSE else "Accept"

    def prompt(self, state: State, rules: Rules) -> str:
        return (
            f"{who(state.partner)} would give {listed(rules, state.returned)} "
            f"for your {listed(rules, state.offered)}."
        )


def exchange(state: State, rules: Rules) -> None:
    whisper(
        Rule.TRADE,
        f"{who(state.trader)} gives {who(state.partner)} {listed(rules, state.offered)} "
        f"for {listed(rules, state.returned)}.",
        f"{who(state.trader)} gives {who(state.partner)} {plural(len(state.offered), 'card')} "
        f"for {plural(len(state.returned), 'card') if len(state.returned) else 'nothing'}.",
        to=state.trader,
        and_to=state.partner,
    )
    take_into_hand(state, rules, state.partner, state.offered)
    take_into_hand(state, rules, state.trader, state.returned)
    next_offer(state, rules)


def call_off(state: State, rules: Rules) -> None:
    take_into_hand(state, rules, state.trader, state.offered)
    take_into_hand(state, rules, state.partner, state.returned)
    next_offer(state, rules)
