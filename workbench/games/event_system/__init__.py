"""The Event System: event cards and a hostile Third Force, on a stand-in fleet battle."""

from workbench.kit import Game, Presence, Search, Standing

from .bots import STYLES, prospects
from .display.art import components
from .display.heatmaps import layers
from .display.view import view
from .measures import audit, firepower, hull_on
from .position import Battle
from .rules.orders import ACTIONS
from .rules.parameters import Rules
from .rules.state import Rule, State
from .rules.turn import play_game

ANNOUNCED = (
    Rule.DRAW, Rule.NEUTRAL, Rule.CANCELLED, Rule.DOTTED, Rule.METEORS, Rule.BLACK_HOLE,
    Rule.ARRIVAL, Rule.KILL, Rule.KILL_BY_VESSEL, Rule.KILL_BY_NATURE, Rule.BOUNTY, Rule.TURN_LIMIT,
    Rule.VICTORY,
)  # fmt: skip

GAME = Game(
    "event-system",
    Rules,
    State,
    play_game,
    title="The Event System",
    credit="A fan variant by Dorward for Red Alert: Space Fleet Warfare (Richard Borg, PSC Games, "
    "2019). The fleet battle beneath it and the event cards are our stand-ins.",
    data="event-system",
    named_rules=Rule,
    score=lambda state, rules, me: me.vp,
    score_title="VP",
    standing=Standing("firepower", "Dice on target", firepower),
    bots=STYLES,
    search=Search(simulations=200, guided=True, horizon=2, prospects=prospects, decisive_lead=250),
    view=view,
    layers=layers,
    position=Battle,
    components=components,
    cards="event_deck",
    actions=ACTIONS,
    presence=Presence("Hull left", hull_on),
    audit=audit,
    announces=ANNOUNCED,
)
