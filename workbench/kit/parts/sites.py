"""The kinds of zone, as a state declares them."""

import dataclasses
import enum
from typing import Any, Literal, NamedTuple

from ..lists import NONE
from ..state import MAX_PLAYERS

EVERYONE = (1 << MAX_PLAYERS) - 1
Sight = Literal["nobody", "owner", "others", "everyone"]


class Lay(enum.IntEnum):
    """How a zone's cards lie, which says what those who cannot see them can still follow."""

    DECK = 0
    """In a stack. Only its top card can be followed."""
    HAND = 1
    """In any order that the holder likes, so no one card can be followed."""
    ROW = 2
    """Side by side, so that each can be followed."""


@dataclasses.dataclass(frozen=True)
class ZoneDetails:
    title: str = ""
    refill: str = ""
    size: int | str = 0
    seen_by: Sight | None = None
    rule: str = ""


def zone(
    title: str = "",
    *,
    refill: str = "",
    size: int | str = 0,
    seen_by: Sight | None = None,
    rule: str = "",
) -> Any:
    """Say more of a zone: `deck: Deck = zone("Draw pile", refill="discards")`.

    `refill` names the zone that an empty deck is reshuffled from, or the deck that a market is
    dealt from. `size` is a market's, as a number or the key of a parameter. A deck's
    reshuffles are logged under `rule`.
    """
    return ZoneDetails(title, refill, size, seen_by, str(rule))


class Site(NamedTuple):
    """One zone of a state. A seat's zone, or a square's, is one of many with the same `name`."""

    name: str
    title: str
    lay: Lay
    watchers: int
    """A bit for each seat that sees whatever lies here."""
    owner: int = NONE
    square: int = NONE
    refill: int = NONE


@dataclasses.dataclass(frozen=True)
class Markets:
    """The zones of one declared market, its size, and the other markets.

    It is a chain and no list, so that each size is a constant to the compiler.
    """

    zones: range
    size: int | str
    others: "Markets | None"


def watchers(sight: Sight, owner: int) -> int:
    own = 0 if owner == NONE else 1 << owner
    return {"nobody": 0, "owner": own, "others": EVERYONE ^ own, "everyone": EVERYONE}[sight]
