"""Night Market: pick a card, and pass the rest."""

from workbench.kit import Game, Search

from .bots import STYLES, prospects
from .parameters import Rules
from .rules import Rule, State, play_game, score
from .view import view

GAME = Game(
    "night-market", Rules, State, play_game,
    title="Night Market", data="night-market",
    credit="Our own game, with our names and texts. It follows the pattern of Phil "
    "Walker-Harding's Sushi Go.",
    named_rules=Rule, score=score, score_title="Points", bots=STYLES,
    search=Search(500, guided=True, horizon=10, prospects=prospects, decisive_lead=8),
    view=view, announces=(Rule.NIGHT, Rule.DESSERT),
)  # fmt: skip
