"""Corners: cast cones of influence over Targets, which are scored three times and flip once."""

from workbench.kit import Game, Presence, Search, Standing

from .bots.outlook import WHOLE, prospects
from .bots.strategist import STYLES
from .display.art import PLAYER_COLORS, components
from .display.view import layers, view
from .position import CornersPosition, audit
from .rules.parameters import Rules
from .rules.scoring import if_scored_now, influence
from .rules.state import Rule, State
from .rules.turn import ACTIONS, play_game

GAME = Game(
    "corners", Rules, State, play_game,
    title="Corners", data="corners",
    credit="An unfinished design by an unknown author. The title, the map, the supply of Corners "
    "and the make-up of the deck are our stand-ins.",
    named_rules=Rule, actions=ACTIONS, cards="card_counts",
    score=lambda state, rules, me: me.vp, score_title="VP",
    standing=Standing("vp", "If scored now", if_scored_now),
    presence=Presence("Influence", lambda state, rules, me, square: influence(me)[square.cell]),
    bots=STYLES,
    search=Search(300, guided=True, horizon=3, prospects=prospects, decisive_lead=12 * WHOLE),
    view=view, layers=layers, player_colors=PLAYER_COLORS,
    position=CornersPosition, audit=audit, components=components,
    announces=(
        Rule.TRACK, Rule.NO_PRIZE, Rule.FLIP, Rule.PRIVATE_SCORE, Rule.GENERAL_SCORE, Rule.WINNING,
    ),
)  # fmt: skip
