"""Flood Watch: one to four wardens against the weather."""

from workbench.kit import Game, Search, together

from .bots import STYLES
from .parameters import Rules
from .rules import Rule, State, districts_left, play_game
from .view import view

GAME = Game(
    "flood-watch", Rules, State, play_game,
    title="Flood Watch", data="flood-watch",
    credit="Our own game, with our names and texts. It is in the manner of Matt Leacock's "
    "Forbidden Island.",
    named_rules=Rule, team=together, score=districts_left, score_title="Districts standing",
    bots=STYLES, search=Search(500, guided=True),
    view=view, announces=(Rule.STORM, Rule.DROWN, Rule.END),
)  # fmt: skip
