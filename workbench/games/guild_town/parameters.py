"""The numbers and the card sheet. Their defaults are in defaults.toml."""

import functools
from typing import Literal, Self

import pydantic

from workbench.kit import Parameters, Row, param

Effect = Literal["", "levy", "hex", "guard", "encore"]
MOST_CARDS = 1024


class Guild(Row):
    type: Literal["action", "money", "land", "blight"] = param("Type")
    cost: int = param("Cost", 0, 12)
    draws: int = param("Draw", 0, 5, default=0, aliases=("+Cards",))
    actions: int = param("Actions", 0, 5, default=0, aliases=("+Actions",))
    buys: int = param("Buys", 0, 5, default=0, aliases=("+Buys",))
    coins: int = param("Coins", 0, 9, default=0, aliases=("+Coins",))
    vp: int = param("VP", -5, 12, default=0)
    effect: Effect = param("Effect", default="")
    power: int = param("Power", 0, 9, default=0, help="The number in the effect's text.")
    count: int = param("Supply", 0, 60, default=8, new_game=True)
    start: int = param("Starting copies", 0, 10, default=0, new_game=True, aliases=("Start",))
    text: str = param("Text", default="")


class Rules(Parameters):
    players: int = param("Players", 2, 4, new_game=True)
    hand_size: int = param("Cards in a hand", 3, 8)
    actions: int = param("Actions a turn", 1, 3)
    buys: int = param("Buys a turn", 1, 3)
    empty_piles: int = param("Empty piles that end the game", 1, 6)
    most_rounds: int = param("Most rounds", 5, 100, help="The game then ends as it stands.")
    cards: tuple[Guild, ...] = param("Cards", length=(2, 30))

    @functools.cached_property
    def best_vp(self) -> int:
        """The game ends when a pile of this VP runs out. Only a card that scores can end it."""
        return max([1, *(row.vp for row in self.cards if row.count)])

    @pydantic.model_validator(mode="after")
    def _cards_fit(self) -> Self:
        total = sum(row.count + self.players * row.start for row in self.cards)
        if total > MOST_CARDS:
            raise ValueError(f"there are {total} cards, and a game takes {MOST_CARDS} at most")
        return self
