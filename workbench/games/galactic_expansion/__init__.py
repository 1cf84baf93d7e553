"""Galactic Expansion, Jeffrey Field's variant of Cosmic Encounter, on a stand-in base game."""

from workbench.kit import Game, Presence, Search, Standing, Start

from .audit import audit
from .bots import STYLES
from .components import components
from .expansion import foreign_bases, steps_to_win
from .heatmaps import layers
from .layout import board
from .names import ACTIONS, ALIEN_NAMES, Rule
from .parameters import Rules
from .places import PLACES
from .position import GalacticPosition
from .prospects import DECISIVE_LEAD, prospects
from .setup import set_up
from .state import State
from .view import view


def alien_of(state: State, rules: Rules, player: int) -> int:
    return state.aliens[player]


def tokens_on(state: State, rules: Rules, player: int, cell: int) -> int:
    return state.races[player].tokens[cell] if cell < PLACES else 0


GAME = Game(
    "galactic-expansion",
    Rules,
    State,
    set_up,
    title="Galactic Expansion",
    credit="A variant of Cosmic Encounter by Jeffrey Field, credited to Space Gamer 66. "
    "The base game under it is our stand-in.",
    data="galactic-expansion",
    decision_cap=300_000,
    named_rules=Rule,
    score=foreign_bases,
    score_title="Foreign bases",
    standing=Standing("steps_to_win", "Steps to win", steps_to_win),
    bots=STYLES,
    search=Search(300, guided=True, horizon=2, prospects=prospects, decisive_lead=DECISIVE_LEAD),
    board=board,
    view=view,
    layers=layers,
    position=GalacticPosition,
    components=components,
    cards="cards",
    actions=ACTIONS,
    start=Start("Alien power", lambda rules: ALIEN_NAMES, alien_of),
    presence=Presence("Tokens", tokens_on),
    audit=audit,
)
