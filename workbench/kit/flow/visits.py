"""One call into the paused rules: what it is for, and how far it has got."""

import dataclasses
import enum
from typing import Any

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
    """LIST, ADVISE and PLAY in one. With no bot, the dice choose. Only this and PLAY play."""


class Trail(Record):
    resuming: bool
    """Whether the visit is still on its way down to the open decision."""
    paused: bool
    real: bool
    """Whether DECIDE makes a move of a simulated game itself, and not one that a bot imagines."""
    detailed: bool
    """Whether it also finds the square and the action."""
    traced: bool
    """Whether it counts the rules that then apply."""
    choice: int
    """What DECIDE has played."""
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


@dataclasses.dataclass(frozen=True)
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


@dataclasses.dataclass(frozen=True)
class Visit:
    state: Any
    errand: Errand
    choice: int
    choices: Pile
    bot: Any
    dice: Dice
    trail: Trail
    luggage: Luggage


def nothing() -> Any:
    """The result of a rule that has not ended, which nothing reads."""
