"""What the cards in a bot's own hand are worth, and which of them to play."""

from workbench.kit import NONE, Pile, Record, array, scratch_pile

from ..attributes import ATTRIBUTES
from ..cards import counts_in
from ..parameters import MAX_CARDS, Rules
from ..state import State
from .outlook import CENT, Outlook, Tastes, points_needed

HIGH_CARD = 1.5
"""The best card that a bot expects from a trade or a search, in average cards."""


class Hand(Record):
    """A hand as points towards each kind of meld. A dual card counts towards both."""

    points: list[int] = array(ATTRIBUTES)
    needed: list[int] = array(ATTRIBUTES)
    melds: list[int] = array(ATTRIBUTES)
    progress: int

    def read(self, outlook: Outlook, tastes: Tastes, state: State, rules: Rules) -> None:
        """Take in the hand of the player who decides now."""
        self.progress = tastes.progress
        for attribute in range(ATTRIBUTES):
            self.needed[attribute] = points_needed(state, rules, state.player, attribute)
            self.melds[attribute] = outlook.melds[attribute]
        for card in state.hands[state.player]:
            self.put(rules, card)

    def put(self, rules: Rules, card: int) -> None:
        for attribute in range(ATTRIBUTES):
            self.points[attribute] += rules.card_values[card] * counts_in(rules, card, attribute)

    def melds_from(self, attribute: int, points: int) -> float:
        """Whole melds, and a share of one for the rest that grows faster as it nears a meld."""
        melds = points / self.needed[attribute]
        whole = int(melds)
        rest = melds - whole
        return whole + rest * (1 + rest) * self.progress / (2 * CENT)

    def change(self, attribute: int, points: int) -> float:
        """The worth of holding so many more points, or fewer."""
        now = self.points[attribute]
        more = self.melds_from(attribute, now + points) - self.melds_from(attribute, now)
        return more * self.melds[attribute]

    def gain(self, rules: Rules, card: int) -> float:
        value = rules.card_values[card]
        return max(self.change(attribute, value) for attribute in rules.card_attributes[card])

    def loss(self, rules: Rules, card: int) -> float:
        value = rules.card_values[card]
        return max(-self.change(attribute, -value) for attribute in rules.card_attributes[card])

    def gain_all(self, rules: Rules, cards: Pile) -> float:
        """Take the cards in, and return what they added."""
        gain = 0.0
        for card in cards:
            gain += self.gain(rules, card)
            self.put(rules, card)
        return gain

    def most_useful(self, rules: Rules, cards: Pile) -> int:
        best, most = NONE, -1.0
        for card in cards:
            if (gain := self.gain(rules, card)) > most:
                best, most = card, gain
        return best

    def least_missed(self, rules: Rules, cards: Pile) -> int:
        best, least = NONE, 0.0
        for card in cards:
            loss = self.loss(rules, card) + rules.card_values[card] / CENT
            if best == NONE or loss < least:
                best, least = card, loss
        return best


def next_card(rules: Rules, hand: Pile, attribute: int, points: int, cards: int) -> int:
    """The card to play when so many points and cards are missing, to waste as little as it can.

    It is the cheapest card or pair that finishes, or else the highest card. NONE if none counts.
    """
    suit = scratch_pile(MAX_CARDS)
    for card in hand:
        if counts_in(rules, card, attribute):
            suit.add(card)
    highest, cheapest, least = NONE, NONE, 0
    for place, card in enumerate(suit):
        value = rules.card_values[card]
        if highest == NONE or value > rules.card_values[highest]:
            highest = card
        if cards <= 1 and value >= points and (cheapest == NONE or value < least):
            cheapest, least = card, value
        for earlier in range(place if cards <= 2 else 0):
            pair = value + rules.card_values[suit[earlier]]
            if pair >= points and (cheapest == NONE or pair < least):
                cheapest, least = card if 2 * value >= pair else suit[earlier], pair
    return highest if cheapest == NONE else cheapest
