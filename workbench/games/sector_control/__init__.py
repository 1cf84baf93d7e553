"""Sector Control, a Warpspawn game of space conquest."""

from workbench.kit import Game, Presence, Search, Standing, Start

from .attributes import NAMES, Tile
from .audit import audit
from .bots import STYLES
from .bots.outlook import prospects
from .components import components
from .names import ACTIONS, Rule
from .parameters import Rules
from .position import SectorControlPosition
from .setup import home_tile, set_up
from .state import State, colonies_at
from .turn import control_income
from .victory import victory_points
from .view import board, layers, view

GAME = Game(
    "sector-control",
    Rules,
    State,
    set_up,
    title="Sector Control",
    credit="A Warpspawn game whose text names no author. Warpspawn was mostly the work of "
    "Lloyd Krassner, but we could not confirm that he designed this one.",
    data="sector-control",
    named_rules=Rule,
    score=victory_points,
    score_title="VP",
    standing=Standing("vp", "VP a turn", control_income),
    bots=STYLES,
    search=Search(2000, guided=True, horizon=6, prospects=prospects, decisive_lead=340),
    board=board,
    view=view,
    layers=layers,
    position=SectorControlPosition,
    components=components,
    cards="cards",
    actions=ACTIONS,
    start=Start("Corner tile", lambda rules: NAMES[: Tile.HAZARD], home_tile),
    presence=Presence("Colonies", colonies_at),
    audit=audit,
)
