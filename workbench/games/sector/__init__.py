"""Sector: roll a die, lay that many pieces in a line, and be the last player with room to."""

from workbench.kit import Game, Presence, Search, Standing

from .bots import STYLES
from .components import components
from .lines import highest_roll, room
from .parameters import Rules
from .position import SectorPosition
from .prospects import DECISIVE_LEAD, prospects
from .rules import ACTIONS, set_up
from .state import Rule, State, audit, owns
from .view import board, layers, view

GAME = Game(
    "sector", Rules, State, set_up,
    title="Sector",
    credit=(
        "From its author's own description, which gives no name or date. "
        "The layout of the special squares and the five patterns are our stand-ins."
    ),
    data="sector",
    named_rules=Rule,
    score=room,
    score_title="Room",
    standing=Standing("highest_roll", "Highest roll", highest_roll),
    bots=STYLES,
    search=Search(600, guided=True, horizon=2, prospects=prospects, decisive_lead=DECISIVE_LEAD),
    board=board,
    view=view,
    layers=layers,
    position=SectorPosition,
    components=components,
    cards="patterns",
    actions=ACTIONS,
    presence=Presence("Pieces", owns),
    audit=audit,
)  # fmt: skip
