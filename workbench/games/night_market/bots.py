"""A bot that picks what adds the most now, and hopes for the rest of a set while there is time."""

from workbench.kit import Bot, PlayingCard

from .rules import Diner, dish_points


class Gourmet(Bot):
    """Its weights are in tenths of a point."""

    honest = True

    hope: int = 8
    """How much of a set's or a sauce's promise it counts on."""
    lantern: int = 10
    dessert: int = 20

    def rate_dish(self, me: Diner, card: PlayingCard) -> float:
        dishes, picks_left = [held.sheet_row for held in me.table], len(me.hand) - 1
        gain = dish_points(me.rules, [*dishes, card.sheet_row]) - dish_points(me.rules, dishes)
        time = min(1.0, picks_left / 5)
        match card.kind:
            case "set" if gain == 0 and card.size > 1:
                missing = card.size - (me.table.count(card.name) + 1) % card.size
                return float(self.hope * time * card.value / (missing + 1) ** 1.2)
            case "sauce":
                return float(self.hope * time * 1.5 * (card.value - 1))
            case "ladder":
                return 10 * gain + self.hope * time
            case "lantern":
                return float(self.lantern * card.value)
            case "dessert":
                return float(self.dessert * card.value)
        return 10 * gain


STYLES = {
    "heuristic": Gourmet(),
    "impatient": Gourmet(hope=0),
    "lamplit": Gourmet(lantern=20),
    "sweet-tooth": Gourmet(dessert=40),
}
