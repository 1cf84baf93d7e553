"""What the cards in a bot's own hand are worth, and which of them to play."""

from workbench.kit import NONE, Pile, Record, array, scratch_pile

from ..attributes import ATTRIBUTES
from ..cards import counts_in
from ..parameters import MAX_CARDS, Rules
from ..state import State
from .outlook import CENT, Outlook, Tastes, points_needed

HIGH_CARD = 1.5
"""The best card that a bot expects from a trade or a search, in average cards."""
BEYOND_ANY_PAIR = 1 << 62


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
            self.points[attribute] = state.hand_strength(state.player, attribute)[0]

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


def suit_of(rules: Rules, hand: Pile, attribute: int) -> Pile:
    """Those cards that count in an attribute."""
    suit = scratch_pile(MAX_CARDS)
    for card in hand:
        suit.add_if(card, counts_in(rules, card, attribute))
    return suit


def next_card(rules: Rules, hand: Pile, attribute: int, points: int, cards: int) -> int:
    """The card to play when so many points and cards are missing, to waste as little as it can.

    It is the cheapest card or pair that finishes, or else the highest card. NONE if none counts.
    """
    suit = suit_of(rules, hand, attribute)
    highest, most, cheapest, least = NONE, -1, NONE, BEYOND_ANY_PAIR
    for place, card in enumerate(suit):
        value = rules.card_values[card]
        if value > most:
            highest, most = card, value
        if cards <= 1 and points <= value < least:
            cheapest, least = card, value
        for earlier in range(place if cards <= 2 else 0):
            other = suit[earlier]
            pair = value + rules.card_values[other]
            if points <= pair < least:
                cheapest, least = card if 2 * value >= pair else other, pair
    return highest if cheapest == NONE else cheapest
