"""The numbers and the card sheet. Their defaults are in defaults.toml."""

import functools
from typing import Literal, Self

import pydantic

from workbench.kit import Parameters, Row, param

Effect = Literal["", "levy", "hex", "guard", "encore"]
MOST_CARDS = 1024


class Guild(Row):
    type: Literal["action", "money", "land", "blight"] = param("Type")
    """Actions and money are played. Land and blight only count at the end."""
    cost: int = param("Cost", 0, 12)
    """The coins that it takes to buy."""
    draws: int = param("Draw", 0, 5, default=0, aliases=("+Cards",))
    """The cards that you draw when you play it."""
    actions: int = param("Actions", 0, 5, default=0, aliases=("+Actions",))
    """The extra actions that playing it gives."""
    buys: int = param("Buys", 0, 5, default=0, aliases=("+Buys",))
    """The extra buys that playing it gives."""
    coins: int = param("Coins", 0, 9, default=0, aliases=("+Coins",))
    """The coins that playing it gives."""
    vp: int = param("VP", -5, 12, default=0)
    """What it is worth to its owner at the end."""
    effect: Effect = param("Effect", default="")
    """What else it does, if anything."""
    power: int = param("Power", 0, 9, default=0, help="The number in the effect's text.")
    count: int = param("Supply", 0, 60, default=8, new_game=True)
    """The copies in its pile of the supply."""
    start: int = param("Starting copies", 0, 10, default=0, new_game=True, aliases=("Start",))
    """The copies in each player's first deck."""
    text: str = param("Text", default="")
    """Printed on the card, with its power in place of {power}. It changes no rule."""


class Rules(Parameters):
    players: int = param("Players", 2, 4, new_game=True)
    """Each has a deck of their own."""
    hand_size: int = param("Cards in a hand", 3, 8)
    """Drawn at the start, and after each turn."""
    actions: int = param("Actions a turn", 1, 3)
    """Each plays one action card."""
    buys: int = param("Buys a turn", 1, 3)
    """Each buys one card."""
    empty_piles: int = param("Empty piles that end the game", 1, 6)
    """With so many piles of the supply empty, the round is the last."""
    most_rounds: int = param("Most rounds", 5, 100, help="The game then ends as it stands.")
    cards: tuple[Guild, ...] = param("Cards", length=(2, 30))
    """The piles of the supply, and the starting decks."""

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
