"""What the cards in a bot's own hand are worth, and which of them to play or to trade."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from workbench.kit import PlayingCard

from ..rules.names import Attribute
from ..rules.state import Civilization
from ..rules.sums import Goal, values
from ..rules.trade import ACCEPT, REFUSE
from .outlook import CENT, Judge, points_needed

HIGH_CARD = 1.5  # The best card that a bot expects from a trade or a search, in average cards.
PROGRESS = 85  # The share of a meld's worth that a nearly complete one has.


class Reading(NamedTuple):
    """A hand as points towards each kind of meld. A dual card counts towards both."""

    points: list[int]
    needed: list[int]
    worth: list[int]

    def melds_from(self, attribute: int, points: int) -> float:
        """Whole melds, and a share of one for the rest that grows faster as it nears a meld."""
        melds = points / self.needed[attribute]
        rest = melds - int(melds)
        return int(melds) + rest * (1 + rest) * PROGRESS / (2 * CENT)

    def change(self, attribute: int, points: int) -> float:
        """The worth of holding so many more points, or fewer."""
        now = self.points[attribute]
        more = self.melds_from(attribute, now + points) - self.melds_from(attribute, now)
        return more * self.worth[attribute]

    def gain(self, card: PlayingCard) -> float:
        return max(self.change(attribute, card.value) for attribute in card.attributes)

    def loss(self, card: PlayingCard) -> float:
        return max(-self.change(attribute, -card.value) for attribute in card.attributes)

    def take(self, cards: Iterable[PlayingCard]) -> float:
        """Count the cards in, and return what they added."""
        gain = 0.0
        for card in cards:
            gain += self.gain(card)
            for attribute in card.attributes:
                self.points[attribute] += card.value
        return gain


def read(judge: Judge, me: Civilization) -> Reading:
    judge.look_out(me)
    points = [0] * len(Attribute)
    for card in me.hand:
        for attribute in card.attributes:
            points[attribute] += card.value
    return Reading(points, [points_needed(me, each) for each in Attribute], judge.meld_worth)


def next_card(me: Civilization, goal: Goal) -> PlayingCard | None:
    """To waste little, the cheapest card or pair that finishes, or else the highest card."""
    points = goal.points - goal.bonus - sum(values(me.laid, goal.attribute))
    cards = goal.fewest_cards - len(me.laid)
    if points <= 0 and cards <= 0:
        return None
    held, ways = sorted(card for card in me.hand if goal.attribute in card.attributes), []
    for place, card in enumerate(held):
        if cards <= 1 and card.value >= points:
            ways.append((card.value, card))
        for other in (x for x in held[:place] if cards <= 2 and card.value + x.value >= points):
            ways.append((card.value + other.value, card if card.value >= other.value else other))
    return min(ways, key=lambda way: way[0])[1] if ways else max(held, key=lambda card: card.value)


class Trader(Judge):
    """It offers one spare card for one that brings a meld nearer."""

    bargain: int = 10  # The share of the best meld's worth that a trade must gain.
    generosity: int = 90  # The share of what it asks for that an offer must seem worth.

    def choose_partner(self, me: Civilization, options: list[Any]) -> Any:
        """The active player, who has just drawn. For them, a rival who holds many cards."""
        self.look_out(me)
        partner = me.state.current
        if partner == me:
            rivals = [rival for rival in options if rival and rival.hand]
            partner = max(rivals, key=lambda x: len(x.hand) + self.dice.below(6), default=None)
        elif len(me.hand) == self.content_with:
            return None
        if not (partner and partner.hand):
            return None
        if self.spare_card(read(self, me), me, partner) is None:
            self.content_with = len(me.hand)
            return None
        return partner

    def choose_offer(self, me: Civilization, options: list[Any], partner: Civilization) -> Any:
        hand = read(self, me)
        if not me.offer:
            return "Offer", self.spare_card(hand, me, partner) or min(me.hand)
        hand.take(me.offer)
        return ("Ask for", most_wanted(hand, me)[0]) if partner.hand else ("Ask for", "nothing")

    def choose_answer(
        self, me: Civilization, options: list[Any], trader: Civilization, wanted: Attribute | None
    ) -> Any:
        """A higher card leaves less profit, but is likelier to close the deal."""
        if wanted is None or me.offer:
            return ACCEPT
        hand = read(self, me)
        gain = hand.take(trader.offer) - self.margin(trader)
        cards = [x for x in options if isinstance(x, PlayingCard) and hand.loss(x) < gain]
        return max(cards, key=lambda x: (gain - hand.loss(x)) * (x.value + 1)) if cards else REFUSE

    def choose_close(
        self, me: Civilization, options: list[str], partner: Civilization, wanted: Attribute
    ) -> str:
        hand = read(self, me)
        loss = sum(hand.gain(card) for card in me.offer)
        return ACCEPT if hand.take(partner.offer) - loss > self.margin(partner) else REFUSE

    def margin(self, rival: Civilization) -> float:
        """A trade helps the other side too: the more dangerous they are, the more it must gain."""
        return (
            max(self.meld_worth) * self.bargain * self.rivalry[rival] / (CENT * max(1, self.spite))
        )

    def spare_card(self, hand: Reading, me: Civilization, partner: Civilization) -> Any:
        """The card that leaves most profit, of those that the partner should think fair."""
        wanted, points, gain = most_wanted(hand, me)
        if gain <= self.margin(partner):
            return None
        # What a point is worth to the partner, judged by their bonus and the bot's own tastes.
        appeal = [self.meld_worth[each] / points_needed(partner, each) for each in Attribute]
        price = points * appeal[wanted] * self.generosity / CENT
        fair = [x for x in sorted(me.hand) if appeal[x.attributes[0]] * x.value >= price]
        card = min((x for x in fair if wanted not in x.attributes), key=hand.loss, default=None)
        return card if card and gain - hand.loss(card) > self.margin(partner) else None


def most_wanted(hand: Reading, me: Civilization) -> tuple[Attribute, int, float]:
    """The best meld that is one card short: its attribute, the points missing, and their worth."""
    best, mean = (Attribute.EXPLORATION, 0, 0.0), me.rules.mean_card_value
    for attribute in Attribute:
        if 0 < (short := hand.needed[attribute] - hand.points[attribute]) <= int(HIGH_CARD * mean):
            missing = max(short, int(mean))
            if (gain := hand.change(attribute, missing)) > best[2]:
                best = attribute, missing, gain
    return best
