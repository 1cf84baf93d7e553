"""What the cards in a bot's own hand are worth, and which of them to play."""

from collections.abc import Iterable
from typing import NamedTuple

from workbench.kit import PlayingCard

from ..rules.names import Attribute
from ..rules.state import Civilization
from ..rules.sums import Goal, values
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
