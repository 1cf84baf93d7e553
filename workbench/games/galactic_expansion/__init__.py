"""Galactic Expansion, Jeffrey Field's variant of Cosmic Encounter, on a stand-in base game."""

from workbench.kit import Game, Presence, Search, Standing, Start

from .bots.prospects import DECISIVE_LEAD, prospects
from .bots.strategist import STYLES
from .display.art import board, components
from .display.heatmaps import painters
from .display.view import view
from .positions.position import GalacticPosition, audit
from .rules.expansion import steps_to_win
from .rules.names import ACTIONS, ALIEN_NAMES, Rule
from .rules.parameters import Rules
from .rules.state import State
from .rules.turn import play_game

GAME = Game(
    "galactic-expansion",
    Rules,
    State,
    play_game,
    title="Galactic Expansion",
    credit="A variant of Cosmic Encounter by Jeffrey Field, credited to Space Gamer 66. "
    "The base game under it is our stand-in.",
    data="galactic-expansion",
    decision_cap=300_000,
    named_rules=Rule,
    score=lambda state, rules, me: me.foreign_bases,
    score_title="Foreign bases",
    standing=Standing("steps_to_win", "Steps to win", steps_to_win),
    bots=STYLES,
    search=Search(300, guided=True, horizon=2, prospects=prospects, decisive_lead=DECISIVE_LEAD),
    board=board,
    view=view,
    layers=lambda rules: list(painters(rules)),
    position=GalacticPosition,
    components=components,
    actions=ACTIONS,
    start=Start("Alien power", lambda rules: ALIEN_NAMES, lambda state, rules, me: me.alien),
    presence=Presence("Tokens", lambda state, rules, me, place: place.tokens[me]),
    audit=audit,
    announces=(Rule.OUTCOME, Rule.MOONS, Rule.DEAL, Rule.NO_DEAL, Rule.ESTABLISHMENT, Rule.VICTORY),
)
