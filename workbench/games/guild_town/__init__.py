"""Guild Town: a deck-builder whose cards' effects are columns of the sheet."""

from workbench.kit import Game, Search

from .bots import STYLES
from .parameters import Rules
from .rules import Rule, State, play_game, score

GAME = Game(
    "guild-town", Rules, State, play_game,
    title="Guild Town", data="guild-town",
    credit="Our own game, with our names and texts. It is in the manner of Donald X. "
    "Vaccarino's Dominion.",
    named_rules=Rule, score=score, score_title="VP", bots=STYLES,
    search=Search(300, guided=True), announces=(Rule.ATTACK, Rule.GUARD, Rule.END),
)  # fmt: skip
