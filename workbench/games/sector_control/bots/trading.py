"""How a bot makes, answers and closes offers: one spare card for one that brings a meld nearer."""

from workbench.kit import NONE, Dice, Record, scratch_pile

from ..attributes import ATTRIBUTES, Attribute
from ..cards import counts_in
from ..parameters import MAX_CARDS, Rules
from ..state import State
from ..trade import ACCEPT, ASK_FOR, GIVE, REFUSE
from .hand import HIGH_CARD, Hand, suit_of
from .outlook import CENT, Outlook, Tastes, points_needed


def margin(outlook: Outlook, tastes: Tastes, rival: int) -> float:
    """A trade helps the other side too, so the more dangerous they are, the more it must gain."""
    return (
        max(outlook.melds) * tastes.bargain * outlook.rivalry[rival] / (CENT * max(1, tastes.spite))
    )


def most_wanted(hand: Hand, rules: Rules) -> tuple[int, int, float]:
    """The best meld that is one card short: its attribute, the points missing, and their worth."""
    near, high_card = scratch_pile(ATTRIBUTES), int(HIGH_CARD * rules.mean_card_value)
    for attribute in range(ATTRIBUTES):
        near.add_if(attribute, 0 < hand.needed[attribute] - hand.points[attribute] <= high_card)
    best, points, most = NONE, 0, 0.0
    for attribute in near:
        missing = max(hand.needed[attribute] - hand.points[attribute], int(rules.mean_card_value))
        if (gain := hand.change(attribute, missing)) > most:
            best, points, most = attribute, missing, gain
    return best, points, most


def appeal(outlook: Outlook, state: State, rules: Rules, partner: int, attribute: int) -> float:
    """What a card point is worth to the partner, judged by their bonus and the bot's own tastes."""
    return outlook.melds[attribute] / points_needed(state, rules, partner, attribute)


class Offer(Record):
    """The offer that a bot has in mind. `card` is NONE if it has none worth making."""

    move: int = NONE
    """The move that it was planned for."""
    card: int = NONE
    wanted: int = NONE

    def plan(
        self, outlook: Outlook, tastes: Tastes, state: State, rules: Rules, partner: int
    ) -> None:
        """Find the card that leaves most profit, of those that the partner should think fair."""
        hand = Hand()
        hand.read(outlook, tastes, state, rules)
        self.move, self.card = state.moves, NONE
        self.wanted, points, gain = most_wanted(hand, rules)
        if self.wanted == NONE:
            return
        most = margin(outlook, tastes, partner)
        if gain <= most:  # Not even a card that it would never miss leaves enough profit.
            return
        appeals = [appeal(outlook, state, rules, partner, each) for each in range(ATTRIBUTES)]
        price = points * appeals[self.wanted] * tastes.generosity / CENT
        fair = scratch_pile(MAX_CARDS)
        for card in state.hands[state.trader]:
            shown = appeals[rules.card_attributes[card][0]] * rules.card_values[card]
            spare = not counts_in(rules, card, self.wanted)
            fair.add_if(card, spare and shown >= price)
        for card in fair:
            if (profit := gain - hand.loss(rules, card)) > most:
                self.card, most = card, profit

    def next_choice(self, state: State) -> int:
        if len(state.offered) == 0:
            return state.hands[state.trader][0] if self.card == NONE else self.card
        if len(state.hands[state.partner]) == 0:
            return GIVE
        return ASK_FOR + (Attribute.EXPLORATION if self.wanted == NONE else self.wanted)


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


def answer_offer(outlook: Outlook, tastes: Tastes, state: State, rules: Rules) -> int:
    """A higher card in return leaves less profit, but is likelier to close the deal."""
    if state.wanted == NONE or len(state.returned) > 0:
        return ACCEPT
    hand = Hand()
    hand.read(outlook, tastes, state, rules)
    gain = hand.gain_all(rules, state.offered) - margin(outlook, tastes, state.trader)
    best, most = REFUSE, 0.0
    for card in suit_of(rules, state.hands[state.partner], state.wanted):
        promise = (gain - hand.loss(rules, card)) * (rules.card_values[card] + 1)
        if promise > most:
            best, most = card, promise
    return best


def close_trade(outlook: Outlook, tastes: Tastes, state: State, rules: Rules) -> int:
    hand = Hand()
    hand.read(outlook, tastes, state, rules)
    loss = sum(hand.gain(rules, card) for card in state.offered)
    profit = hand.gain_all(rules, state.returned) - loss
    return ACCEPT if profit > margin(outlook, tastes, state.partner) else REFUSE
