"""Sector: roll a die, lay that many pieces in a line, and be the last player with room to."""

from workbench.kit import Game, Presence, Search, Standing

from .bots.planner import DECISIVE_LEAD, STYLES, prospects
from .display.art import components
from .display.view import layers, view
from .position import SectorPosition, audit
from .rules.lines import highest_roll, room
from .rules.parameters import Rules
from .rules.state import Rule, State
from .rules.turn import play_game

GAME = Game(
    "sector", Rules, State, play_game,
    title="Sector",
    credit="From its author's own description, which gives no name or date. "
    "The layout of the special squares and the five patterns are our stand-ins.",
    data="sector",
    named_rules=Rule,
    score=room,
    score_title="Room",
    standing=Standing("highest_roll", "Highest roll", highest_roll),
    bots=STYLES,
    search=Search(600, guided=True, horizon=2, prospects=prospects, decisive_lead=DECISIVE_LEAD),
    view=view,
    layers=layers,
    position=SectorPosition,
    components=components,
    cards="patterns",
    actions=("Convert", "Extra piece"),
    presence=Presence("Pieces", lambda state, rules, me, square: square.owner == me),
    audit=audit,
    announces=(Rule.CONVERT, Rule.OUT, Rule.WIN),
)  # fmt: skip
