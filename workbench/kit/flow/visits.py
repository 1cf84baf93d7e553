"""One call into the paused rules: what it is for, and how far it has got."""

import dataclasses
import enum
from typing import Any, Protocol

from ..dice import Dice
from ..lists import NONE, Pile
from ..records import Record, pile


class Errand(enum.IntEnum):
    PLAY = 0
    """Answer the open decision, and run on to the next."""
    LIST = 1
    INSPECT = 2
    """Find one choice's square and action."""
    ADVISE = 3
    DESCRIBE = 4
    DECIDE = 5
    """LIST, ADVISE and PLAY in one, for as many decisions as its `Steward` allows."""


class Steward(Protocol):
    """Whoever runs a simulated game, or imagines one, as the rules see it."""

    def mind(self) -> Any:
        """The bot that answers the open decision, or None if the dice do."""

    def dice(self) -> Dice: ...

    def wants_details(self) -> bool:
        """Whether `note` needs a choice's square and action."""

    def note(self, choice: int, square: int, action: str) -> None:
        """The choice is about to be played."""

    def goes_on(self, has_method: bool) -> bool:
        """The next decision has been posed. If it is answered at once, the rules need not pause."""


class Trail(Record):
    _is_scratch = True

    errand: Errand
    choice: int = NONE
    """The one to play or to inspect."""
    resuming: bool = True
    """Whether the visit is still on its way down to the open decision."""
    paused: bool
    depth: int
    cursor: int
    """In compiled code, the next word of the frames to read."""
    words_read: int
    lists: Pile = pile(256)
    """In compiled code, those that have been kept or taken back."""
    square: int = NONE
    action: str
    advised: bool
    advice: int


@dataclasses.dataclass(slots=True)
class Paused:
    """One paused rule."""

    rule: str
    stop: int
    name: str
    needs: tuple[str, ...]
    variables: dict[str, Any]


@dataclasses.dataclass
class Luggage:
    """What a visit carries in plain Python."""

    ahead: list[Paused]
    """The rules still to enter, innermost first."""
    seeking: bool = False
    """Whether they come from a position, which need not give every variable."""
    rule: str = ""
    """The one that is being entered, whose variables are `present`."""
    present: dict[str, Any] = dataclasses.field(default_factory=dict)
    lacking: set[str] = dataclasses.field(default_factory=set)
    left: list[Paused] = dataclasses.field(default_factory=list)
    question: Any = None
    wants_offer: bool = False
    offer: Any = None
    """Of the choice that is played, if that is wanted and can be had cheaply."""


@dataclasses.dataclass(frozen=True)
class Visit:
    state: Any
    choices: Pile
    guide: Any
    """The `Steward` of DECIDE, the bot of ADVISE, or None."""
    trail: Trail
    luggage: Luggage


def steward_of(visit: Visit) -> Steward:
    """The compiler narrows the guide to a steward here, and to a bot below."""
    steward: Steward = visit.guide
    return steward


def bot_of(visit: Visit) -> Any:
    return visit.guide


def has_method(*names: str) -> bool:
    """Whether the game's bots have one of these. Only compiled code knows, and needs to."""
    return False


def is_shallow() -> bool:
    """Whether few rules have called themselves. Only a pause notices that too many wait."""
    return False


def nothing() -> Any:
    """The result of a rule that has not ended, which nothing reads."""
