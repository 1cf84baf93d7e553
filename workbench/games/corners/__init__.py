"""Corners: cast cones of influence over Targets, which are scored three times and flip once."""

from workbench.kit import Game, Presence, Standing

from .audit import audit
from .parameters import Rules
from .scoring import if_scored_now, influence_on, victory_points
from .state import Rule, State
from .turn import ACTIONS, set_up

GAME = Game(
    "corners", Rules, State, set_up,
    title="Corners",
    credit="An unfinished design by an unknown author. The title, the map, the supply of Corners "
    "and the make-up of the deck are our stand-ins.",
    data="corners",
    named_rules=Rule, score=victory_points, score_title="VP",
    standing=Standing("vp", "If scored now", if_scored_now),
    cards="card_counts", actions=ACTIONS,
    presence=Presence("Influence", influence_on), audit=audit,
)  # fmt: skip
