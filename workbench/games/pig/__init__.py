"""Pig, the dice game that John Scarne described in 1945."""

from workbench.kit import Game, Search

from .bots import STYLES
from .position import Scores
from .rules import Rule, Rules, State, banked, play_game
from .view import board, components, view

GAME = Game(
    "pig", Rules, State, play_game,
    title="Pig", data="pig", position=Scores,
    credit="A folk dice game, first described in print by John Scarne in 1945.",
    named_rules=Rule, score=banked, bots=STYLES, board=board, view=view, actions=("Roll", "Hold"),
    search=Search(4000, guided=True), announces=(Rule.PIG, Rule.GOAL), components=components,
)  # fmt: skip
