"""The one object that tells the workbench about a game."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from workbench.draw import PLAYER_COLORS, Board, Component, Look, Scene
from workbench.errors import WorkbenchError

from .bots import Bot
from .derived.completing import completed
from .narration import RuleNames
from .parameters import Parameters
from .position import Position
from .state import GameState

PerPlayer = Callable[[Any, Any, Any], int]
"""Of the state, the rules and a player: a `Player` of a `Tabletop`, and otherwise a seat from 0."""


def together(rules: Any, seat: int) -> int:
    """For `Game(team=together)`: a co-operative game, in which the table is one team."""
    return 0


@dataclasses.dataclass(frozen=True)
class Standing:
    """How a position stands for each player: `value(state, rules, player)`, with `award` lines."""

    key: str
    title: str
    value: PerPlayer


@dataclasses.dataclass(frozen=True)
class Start:
    """What a player is dealt at set-up: `kind(state, rules, player)` is a place in `names`."""

    title: str
    names: Callable[[Any], Sequence[str]]
    kind: PerPlayer


@dataclasses.dataclass(frozen=True)
class Presence:
    """What a player holds on a cell when a game ends: `value(state, rules, player, cell)`."""

    title: str
    value: Callable[[Any, Any, Any, Any], int]


@dataclasses.dataclass(frozen=True)
class Search:
    """How the `search` bot looks ahead in this game."""

    simulations: int = 1000
    """For each decision, unless the bot is named as `search:N`."""
    guided: bool = False
    """Whether the heuristic plays the rollouts, and not random choice."""
    horizon: int = 0
    """A rollout is judged after the present turn and so many more. 0 plays to the end."""
    prospects: PerPlayer | None = None
    """Judges a player's chances when a rollout stops. By default, the score."""
    decisive_lead: int = 10
    """The lead in `prospects` that wins about three games in four."""
    trusts: tuple[str, ...] = ()
    """The names of decisions at which the search keeps to the heuristic's choice."""

    def __post_init__(self) -> None:
        if not (isinstance(self.trusts, tuple) and all(isinstance(x, str) for x in self.trusts)):
            raise WorkbenchError(f"A Search's trusts is a tuple of names, not {self.trusts!r}.")
        for name, least in (("simulations", 1), ("horizon", 0), ("decisive_lead", 1)):
            value = getattr(self, name)
            if not isinstance(value, int) or value < least:
                raise WorkbenchError(
                    f"A Search's {name} is a whole number of at least {least}, not {value!r}."
                )


@dataclasses.dataclass(frozen=True, eq=False)
class Game:
    """A rule module ends with `GAME = Game(...)`. Only the first four fields are required."""

    name: str
    rules: type[Parameters]
    state: type[GameState]
    setup: Callable[[Any, Any], object]
    """The `async def` that plays the whole game. With Steps: a function that lays out a blank
    state, begins the first turn and asks the first decision."""

    title: str = ""
    credit: str = ""
    version: int = 1
    """Rises when the same choices and dice would lead to another result."""
    data: str = ""
    """Its folder under data/, or beside the module, which holds `defaults.toml`."""
    decision_cap: int = 20_000
    """A game this long is stopped and counted as unfinished."""

    named_rules: type[RuleNames] | None = None
    """The rules that the log cites, so that simulations can count how often each applies."""
    score: PerPlayer | None = None
    score_title: str = "Score"
    standing: Standing | None = None
    bots: Mapping[str, Bot] = dataclasses.field(default_factory=dict)
    """`heuristic` and the named styles, all of one class."""
    search: Search = dataclasses.field(default_factory=Search)

    board: Callable[[Any], Board] | None = None
    view: Callable[[Any, Any, Look], Scene] | None = None
    layers: Callable[[Any], Sequence[str]] | None = None
    """The names of the heatmaps that `view` can draw."""
    position: type[Position] | None = None
    components: Callable[[Any], Sequence[Component]] | None = None

    cards: str = ""
    """The key of the table that `--cards` replaces and `used` counts."""
    actions: Sequence[str] = ()
    """The kinds of move, as `Step.action` names them."""
    start: Start | None = None
    presence: Presence | None = None
    audit: Callable[[Any, Any], Sequence[str]] | None = None
    """Lists what is wrong with a state, such as a lost card. The conformance suite calls it."""
    player_colors: Sequence[str] = PLAYER_COLORS
    """One for each seat, as "#rrggbb", if the usual ones would clash with the game's own pieces."""
    team: Callable[[Any, int], int] | None = None
    """`team(rules, seat)` numbers each seat's team from 0. By default each seat plays alone."""

    sheet: str = ""
    """A spreadsheet of the default cards, beside the module or in its `data` folder."""
    announces: Sequence[str] = ()
    """The rules whose lines of the log are also announced, such as a scoring round."""
    give: Callable[[Any, Any, Any, Any], object] | None = None
    """`give(state, rules, player, card)` hands a player a card, so that its worth can be measured.
    `card` is a row of the sheet for a `Tabletop`, and otherwise its number."""
    sheet_answers: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The answers to any questions about how `sheet` is read."""

    def __post_init__(self) -> None:
        for name, value in completed(self).items():
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"
