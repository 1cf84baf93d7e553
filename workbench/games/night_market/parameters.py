"""The numbers and the card sheet. Their defaults are in defaults.toml."""

from typing import Literal, Self

import pydantic

from workbench.kit import Parameters, Row, param, plural


class Dish(Row):
    kind: Literal["snack", "set", "ladder", "lantern", "sauce", "dessert"] = param("Kind")
    """How the dish scores."""
    value: int = param("Value", 0, 30, default=0)
    """A snack's or a full set's points, a sauce's multiplier, or so many lanterns or desserts."""
    size: int = param("Set size", 0, 5, default=0, help="For a set dish. 0 counts as 1.")
    count: int = param("Copies", 0, 30, default=1, new_game=True)
    """How many are in the deck."""
    text: str = param("Text", default="")
    """Printed on the card, with its value in place of {value}. It changes no rule."""


class Rules(Parameters):
    players: int = param("Players", 2, 5, new_game=True)
    """More players get smaller hands."""
    nights: int = param("Nights", 1, 5, help="Each has a deal and a scoring.")
    hand_sizes: tuple[int, ...] = param(
        "Cards in a hand", 1, 15, length=(4, 4), new_game=True,
        places=[f"{count} players" for count in range(2, 6)],
    )  # fmt: skip
    """Dealt to each player every night, for 2, 3, 4 and 5 players."""
    ladder: tuple[int, ...] = param(
        "Points for a ladder dish",
        0,
        50,
        length=(1, 10),
        places=[plural(n, "card") for n in range(1, 11)],
    )
    """What one, two, three and so on of the same ladder dish pay together."""
    lanterns: tuple[int, ...] = param("Prizes for the most lanterns", 0, 20, length=(1, 5))
    """Paid each night, from the brightest table down."""
    dessert_prize: int = param("Prize for the most desserts", 0, 20)
    """Won after the last night. Players who tie share it."""
    dessert_fine: int = param("Fine for the fewest desserts", 0, 20)
    """Lost after the last night. Players who tie share it."""
    cards: tuple[Dish, ...] = param("Cards", length=(1, 16))
    """The dishes in the deck, which lasts for the whole game."""

    @pydantic.model_validator(mode="after")
    def _deck_lasts(self) -> Self:
        needed = self.nights * self.players * self.hand_sizes[self.players - 2]
        if (there := sum(dish.count for dish in self.cards)) < needed:
            raise ValueError(f"the deals take {needed} cards, and the deck has {there}")
        return self
