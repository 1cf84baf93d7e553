"""Harbour Whispers: deduction with sixteen cards."""

from workbench.kit import Game, Search

from .bots import STYLES
from .parameters import Rules
from .rules import Rule, State, play_game
from .view import view

GAME = Game(
    "harbour-whispers", Rules, State, play_game,
    title="Harbour Whispers", data="harbour-whispers",
    credit="Our own game, with our names and texts. It follows the pattern of Seiji Kanai's "
    "Love Letter.",
    named_rules=Rule, score=lambda state, rules, me: me.favours, score_title="Favours",
    bots=STYLES, search=Search(1000, guided=True, horizon=12, decisive_lead=2, trusts=("guess",)),
    view=view, announces=(Rule.OUT, Rule.FAVOUR),
)  # fmt: skip
