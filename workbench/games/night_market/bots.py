"""A bot that picks what adds the most now, and hopes for the rest of a set while there is time."""

from collections.abc import Callable

from workbench.kit import Bot, PlayingCard, styled

from .parameters import Rules
from .rules import Diner, State, dessert_points, dish_points, lanterns, score, sweetness


class Gourmet(Bot):
    """Its ratings are in points, and its weights in percent."""

    honest = True

    hope: int = 100
    """How much of a set's or a sauce's promise it counts on."""
    lantern: int = 11
    """How much of the first prize it expects from one lantern."""
    dessert: int = 27
    """How much of the prize and the fine it expects one dessert to win or spare it."""

    def rate_dish(self, me: Diner, card: PlayingCard) -> float:
        dishes, picks_left = [held.sheet_row for held in me.table], len(me.hand) - 1
        gain = dish_points(me.rules, [*dishes, card.sheet_row]) - dish_points(me.rules, dishes)
        hope = self.hope / 100 * min(1.0, picks_left / 5)
        match card.kind:
            case "set" if gain == 0 and card.size > 1:
                missing = card.size - (me.table.count(card.name) + 1) % card.size
                return float(hope * card.value / (missing + 1) ** 1.2)
            case "sauce":
                return float(hope * 1.5 * (card.value - 1))
            case "ladder":
                return gain + hope
            case "lantern":
                stake = me.rules.lanterns[0] * in_doubt(me, lanterns, card.value)
                return float(self.lantern / 100 * card.value * stake)
            case "dessert":
                stake = me.rules.dessert_prize + me.rules.dessert_fine
                stake *= in_doubt(me, sweetness, card.value)
                return float(self.dessert / 100 * card.value * stake)
        return gain


def in_doubt(me: Diner, amount: Callable[[Diner], int], gain: int) -> float:
    """A contest is worth less to a player who leads it by more than a card."""
    lead = amount(me) - max(amount(rival) for rival in me.rivals)
    return 1.0 if lead <= gain else 0.3


def prospects(state: State, rules: Rules, me: Diner) -> int:
    """The search often stops short of the end, where desserts score."""
    return score(state, rules, me) + dessert_points(state, rules, me)


STYLES = {
    "heuristic": Gourmet(),
    "impatient": styled(Gourmet(hope=0), "Takes what scores now, and never waits for a set."),
    "lamplit": styled(Gourmet(lantern=25), "Goes after the lantern prizes.", "Lantern bot"),
    "sweet-tooth": styled(Gourmet(dessert=45), "Goes after the desserts.", "Sweet-tooth bot"),
}
