"""The parts of a game's view. The names in `__all__` are public; docs/kit.md explains them."""

from .board import Board, Cell, Point, outline, toward
from .palette import (
    EMPTY,
    GREY,
    HEAT,
    HIGHLIGHT,
    INK,
    PLAYER_COLORS,
    PLAYER_SHAPES,
    PLAYER_SIGNS,
    heat,
    ink_on,
    tint,
)
from .scene import Card, Component, Fact, Look, Scene, Stroke, Tray, centred

__all__ = [
    "EMPTY", "GREY", "HEAT", "HIGHLIGHT", "INK", "PLAYER_COLORS", "PLAYER_SHAPES", "PLAYER_SIGNS",
    "Board", "Card", "Cell", "Component", "Fact", "Look", "Point", "Scene", "Stroke", "Tray",
    "centred", "heat", "ink_on", "outline", "tint", "toward",
]  # fmt: skip
