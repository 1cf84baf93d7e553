"""Connect Four, by Howard Wexler and Ned Strongin."""

from workbench.kit import Game, Presence

from .bots import STYLES
from .position import Discs
from .rules import Rule, Rules, State, play_game
from .view import view

GAME = Game(
    "connect-four", Rules, State, play_game,
    title="Connect Four", data="connect-four", position=Discs,
    credit="By Howard Wexler and Ned Strongin, published by Milton Bradley in 1974.",
    named_rules=Rule, bots=STYLES, view=view, announces=(Rule.LINE, Rule.FULL),
    presence=Presence("Discs", lambda state, rules, me, hole: hole.disc == me),
)  # fmt: skip
