"""The parts of a game's view. The names in `__all__` are public; docs/kit.md explains them."""

from .board import Board, Cell
from .palette import EMPTY, GREY, HEAT, INK, PLAYER_COLORS, heat, tint
from .scene import Card, Component, Fact, Look, Scene, Tray

__all__ = [
    "EMPTY",
    "GREY",
    "HEAT",
    "INK",
    "PLAYER_COLORS",
    "Board",
    "Card",
    "Cell",
    "Component",
    "Fact",
    "Look",
    "Scene",
    "Tray",
    "heat",
    "tint",
]
