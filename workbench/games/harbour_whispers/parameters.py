"""The numbers and the card sheet. Their defaults are in defaults.toml."""

from typing import Literal, Self

import pydantic

from workbench.kit import Parameters, Row, param

Effect = Literal["guess", "peek", "compare", "protect", "redraw", "swap", "first", "fatal"]


class Informant(Row):
    value: int = param("Rank", 0, 20)
    """The higher rank wins a comparison, and the evening."""
    effect: Effect = param("Effect", names={"first": "Forced"})
    """What playing the card does."""
    count: int = param("Copies", 1, 12, default=1, new_game=True)
    """How many are in the deck."""
    text: str = param("Text", default="")
    """Printed on the card. It changes no rule."""


class Rules(Parameters):
    players: int = param("Players", 2, 4, new_game=True)
    """Each holds one card."""
    goal: int = param("Favours to win", 1, 10)
    """Each evening won earns one favour."""
    set_aside: int = param("Cards set aside unseen", 1, 3, help="At the start of each evening.")
    shown_for_two: int = param("Cards turned up in a game for two", 0, 4)
    """They lie face up beside the deck, out of play."""
    first_with: int = param("Rank that forces the Widow", 0, 20)
    """She must be played before a card of this rank, or of any higher one below her own."""
    cards: tuple[Informant, ...] = param("Cards", length=(2, 40))
    """The informants in the deck."""

    @pydantic.model_validator(mode="after")
    def _can_be_played(self) -> Self:
        turned_up = self.shown_for_two if self.players == 2 else 0
        needed = self.set_aside + turned_up + self.players + 1
        if (there := sum(card.count for card in self.cards)) < needed:
            raise ValueError(f"the deal and a turn take {needed} cards, and the deck has {there}")
        if all(card.effect == "guess" for card in self.cards):
            raise ValueError("a card that guesses cannot be named, so one needs another effect")
        return self
