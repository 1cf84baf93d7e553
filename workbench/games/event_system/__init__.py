"""The Event System: event cards and a hostile Third Force, on a stand-in fleet battle."""

from workbench.kit import Game, Presence, Search, Standing

from .bots import STYLES, prospects
from .components import components
from .heatmaps import layers
from .measures import audit, firepower, hull_on, victory_points
from .orders import ACTIONS
from .parameters import Rules
from .position import Battle
from .state import Rule, State
from .turn import set_up
from .view import board, view

GAME = Game(
    "event-system",
    Rules,
    State,
    set_up,
    title="The Event System",
    credit=(
        "A fan variant by Dorward for Red Alert: Space Fleet Warfare (Richard Borg, PSC Games, "
        "2019). The fleet battle beneath it and the event cards are our stand-ins."
    ),
    data="event-system",
    named_rules=Rule,
    score=victory_points,
    score_title="VP",
    standing=Standing("firepower", "Dice on target", firepower),
    bots=STYLES,
    search=Search(simulations=200, guided=True, horizon=2, prospects=prospects, decisive_lead=250),
    board=board,
    view=view,
    layers=layers,
    position=Battle,
    components=components,
    cards="event_deck",
    actions=ACTIONS,
    presence=Presence("Hull left", hull_on),
    audit=audit,
)
