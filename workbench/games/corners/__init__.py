"""Corners: cast cones of influence over Targets, which are scored three times and flip once."""

from workbench.kit import Game, Presence, Search, Standing

from .art import PLAYER_COLORS
from .audit import audit
from .bots import STYLES
from .components import components
from .outlook import WHOLE, prospects
from .parameters import Rules
from .position import CornersPosition
from .scoring import if_scored_now, influence_on, victory_points
from .state import Rule, State
from .turn import ACTIONS, set_up
from .view import board, layers, view

GAME = Game(
    "corners", Rules, State, set_up,
    title="Corners",
    credit="An unfinished design by an unknown author. The title, the map, the supply of Corners "
    "and the make-up of the deck are our stand-ins.",
    data="corners",
    named_rules=Rule, score=victory_points, score_title="VP",
    standing=Standing("vp", "If scored now", if_scored_now),
    bots=STYLES,
    search=Search(300, guided=True, horizon=3, prospects=prospects, decisive_lead=12 * WHOLE),
    board=board, view=view, layers=layers, player_colors=PLAYER_COLORS,
    position=CornersPosition, components=components,
    cards="card_counts", actions=ACTIONS,
    presence=Presence("Influence", influence_on), audit=audit,
)  # fmt: skip
