"""The numbers and the card sheet. Their defaults are in defaults.toml."""

from typing import Literal, Self

import pydantic

from workbench.kit import Parameters, Row, param


class Dish(Row):
    kind: Literal["snack", "set", "ladder", "lantern", "sauce", "dessert"] = param("Kind")
    value: int = param("Value", 0, 30, default=0)
    size: int = param("Set size", 0, 5, default=0, help="For a set dish. 0 counts as 1.")
    count: int = param("Copies", 0, 30, default=1, new_game=True)
    text: str = param("Text", default="")


class Rules(Parameters):
    players: int = param("Players", 2, 5, new_game=True)
    nights: int = param("Nights", 1, 5, help="Each has a deal and a scoring.")
    hand_sizes: tuple[int, ...] = param(
        "Hand for 2, 3, 4 and 5 players", 1, 15, length=(4, 4), new_game=True
    )
    ladder: tuple[int, ...] = param("Points for 1, 2, 3… of a ladder dish", 0, 50, length=(1, 10))
    lanterns: tuple[int, ...] = param("Prizes for the most lanterns", 0, 20, length=(1, 5))
    dessert_prize: int = param("Prize for the most desserts", 0, 20)
    dessert_fine: int = param("Fine for the fewest desserts", 0, 20)
    cards: tuple[Dish, ...] = param("Cards", length=(1, 16))

    @pydantic.model_validator(mode="after")
    def _deck_lasts(self) -> Self:
        needed = self.nights * self.players * self.hand_sizes[self.players - 2]
        if (there := sum(dish.count for dish in self.cards)) < needed:
            raise ValueError(f"the deals take {needed} cards, and the deck has {there}")
        return self
