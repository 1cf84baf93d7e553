"""The numbers and the card sheet. Their defaults are in defaults.toml."""

from typing import Literal

from workbench.kit import Parameters, Row, param

Effect = Literal["guess", "peek", "compare", "protect", "redraw", "swap", "first", "fatal"]


class Informant(Row):
    value: int = param("Rank", 0, 20)
    effect: Effect = param("Effect")
    count: int = param("Copies", 1, 12, default=1, new_game=True)
    text: str = param("Text", default="")


class Rules(Parameters):
    players: int = param("Players", 2, 4, new_game=True)
    goal: int = param("Favours to win", 1, 10)
    set_aside: int = param("Cards set aside unseen", 1, 3, help="At the start of each round.")
    shown_for_two: int = param("Cards turned up in a game for two", 0, 4)
    first_with: int = param("Rank that forces the Widow", 0, 20, help="Or any rank up to hers.")
    cards: tuple[Informant, ...] = param("Cards", length=(2, 40))
