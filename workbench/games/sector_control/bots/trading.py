"""How a bot makes, answers and closes offers: one spare card for one that brings a meld nearer."""

from workbench.kit import NONE, Dice, Pile

from ..attributes import ATTRIBUTES
from ..cards import counts_in
from ..parameters import Rules
from ..state import State
from ..trade import ACCEPT, ASK_FOR, GIVE, NO_OFFER, REFUSE
from .hand import Hand
from .outlook import CENT, Outlook, Tastes

OFFER_MARGINS = 4
"""Most offers fail or fetch a low card, so a bot makes one only for this many margins."""


def margin(outlook: Outlook, tastes: Tastes, rival: int) -> float:
    """A trade helps the other side too, so the more dangerous they are, the more it must gain."""
    return max(outlook.melds) * tastes.bargain * outlook.rivalry[rival] / (CENT * CENT)


def spare_card(hand: Hand, rules: Rules, cards: Pile) -> int:
    """The card that costs least for each point that it shows the partner."""
    best, least = NONE, 0.0
    for card in cards:
        cost = (hand.loss(rules, card) + 1) / (rules.card_values[card] + 1)
        if best == NONE or cost < least:
            best, least = card, cost
    return best


def most_wanted(hand: Hand, rules: Rules, offered: int) -> tuple[int, float]:
    """The attribute in which an average card would gain most, and that gain."""
    best, most = 0, -1.0
    for attribute in range(ATTRIBUTES):
        gain = hand.change(attribute, int(rules.mean_card_value))
        if gain > most and not counts_in(rules, offered, attribute):
            best, most = attribute, gain
    return best, most


def likely_partner(state: State, dice: Dice) -> int:
    """The active player, who has just drawn. For them, a rival who holds many cards."""
    if state.trader != state.active:
        return state.active
    best, most = NONE, -1
    for rival in range(state.players):
        if rival != state.trader and len(state.hands[rival]) > 0:
            promise = len(state.hands[rival]) + dice.below(ATTRIBUTES)
            if promise > most:
                best, most = rival, promise
    return best


def choose_partner(
    hand: Hand, outlook: Outlook, tastes: Tastes, state: State, rules: Rules, dice: Dice
) -> int:
    partner = likely_partner(state, dice)
    if partner == NONE or len(state.hands[partner]) == 0:
        return NO_OFFER
    spare = spare_card(hand, rules, state.hands[state.trader])
    profit = most_wanted(hand, rules, spare)[1] - hand.loss(rules, spare)
    return partner if profit > OFFER_MARGINS * margin(outlook, tastes, partner) else NO_OFFER


def make_offer(hand: Hand, state: State, rules: Rules) -> int:
    if len(state.offered) == 0:
        return spare_card(hand, rules, state.hands[state.trader])
    if len(state.hands[state.partner]) == 0:
        return GIVE
    return ASK_FOR + most_wanted(hand, rules, state.offered[0])[0]


def answer_offer(hand: Hand, outlook: Outlook, tastes: Tastes, state: State, rules: Rules) -> int:
    """A higher card in return leaves less profit, but is likelier to close the deal."""
    if state.wanted == NONE or len(state.returned) > 0:
        return ACCEPT
    gain = hand.gain_all(rules, state.offered) - margin(outlook, tastes, state.trader)
    best, most = REFUSE, 0.0
    for card in state.hands[state.partner]:
        if counts_in(rules, card, state.wanted):
            promise = (gain - hand.loss(rules, card)) * (rules.card_values[card] + 1)
            if promise > most:
                best, most = card, promise
    return best


def close_trade(hand: Hand, outlook: Outlook, tastes: Tastes, state: State, rules: Rules) -> int:
    loss = sum(hand.gain(rules, card) for card in state.offered)
    profit = hand.gain_all(rules, state.returned) - loss
    return ACCEPT if profit > margin(outlook, tastes, state.partner) else REFUSE
