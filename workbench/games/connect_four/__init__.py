"""Connect Four, by Howard Wexler and Ned Strongin."""

from workbench.kit import Game, Presence

from .bots import STYLES
from .position import Grid
from .rules import Rule, Rules, State, set_up
from .view import board, owns, view

GAME = Game(
    "connect-four", Rules, State, set_up,
    title="Connect Four", data="connect-four", position=Grid,
    credit="By Howard Wexler and Ned Strongin, published by Milton Bradley in 1974.",
    named_rules=Rule, bots=STYLES, board=board, view=view, presence=Presence("Discs", owns),
)  # fmt: skip
