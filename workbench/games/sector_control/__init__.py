"""Sector Control, a Warpspawn game of space conquest."""

from workbench.kit import Game, Presence, Standing, Start

from .attributes import NAMES, Tile
from .audit import audit
from .names import ACTIONS, Rule
from .parameters import Rules
from .setup import home_tile, set_up
from .state import State, colonies_at
from .turn import control_income, victory_points

GAME = Game(
    "sector-control",
    Rules,
    State,
    set_up,
    title="Sector Control",
    credit="A Warpspawn game. Its text names no author; Warpspawn was chiefly Lloyd Krassner's work.",
    data="sector-control",
    named_rules=Rule,
    score=victory_points,
    score_title="VP",
    standing=Standing("vp", "VP a turn", control_income),
    cards="cards",
    actions=ACTIONS,
    start=Start("Corner tile", lambda rules: NAMES[: Tile.HAZARD], home_tile),
    presence=Presence("Colonies", colonies_at),
    audit=audit,
)
