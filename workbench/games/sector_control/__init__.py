"""Sector Control, a Warpspawn game of space conquest."""

from workbench.kit import Game, Presence, Search, Standing, Start

from .bots import STYLES
from .bots.outlook import prospects
from .display.art import components
from .display.heatmaps import layers
from .display.view import view
from .position.whole import SectorControlPosition
from .rules.names import ACTIONS, Rule, Tile
from .rules.parameters import Rules
from .rules.sectors import income
from .rules.state import State
from .rules.turn import play_game

CORNER_TILES = [str(tile) for tile in Tile if tile != Tile.HAZARD]
ANNOUNCED = (
    Rule.TRADE, Rule.REFUSAL, Rule.ATTACK, Rule.TAKEOVER, Rule.DEFENCE, Rule.INFILTRATION,
    Rule.COMPROMISE, Rule.NEUTRALIZE, Rule.INSURRECTION, Rule.SABOTAGE, Rule.WIPEOUT, Rule.VICTORY,
)  # fmt: skip

GAME = Game(
    "sector-control", Rules, State, play_game,
    title="Sector Control", data="sector-control",
    credit="A Warpspawn game whose text names no author. Warpspawn was mostly the work of "
    "Lloyd Krassner, but we could not confirm that he designed this one.",
    named_rules=Rule, actions=ACTIONS, score=lambda state, rules, me: me.vp, score_title="VP",
    standing=Standing("vp", "VP a turn", lambda state, rules, me: income(me, me.sectors)),
    search=Search(2000, guided=True, horizon=6, prospects=prospects, decisive_lead=340),
    bots=STYLES, view=view, layers=layers, position=SectorControlPosition, components=components,
    start=Start("Corner tile", lambda rules: CORNER_TILES, lambda state, rules, me: me.home.tile),
    presence=Presence("Colonies", lambda state, rules, me, sector: sector.colonies[me]),
    announces=ANNOUNCED,
)  # fmt: skip
