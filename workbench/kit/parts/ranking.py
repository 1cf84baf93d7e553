"""Who comes first, and what each place pays. `key` gives a number, or a tuple that breaks ties."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeVar

T = TypeVar("T")
Ties = Literal["share", "higher", "lower", "nothing"]


def leaders(among: Iterable[T], key: Callable[[T], Any]) -> list[T]:
    """All those with the most."""
    entrants = list(among)
    return [one for one in entrants if not any(key(one) < key(other) for other in entrants)]


def ranking(among: Iterable[T], key: Callable[[T], Any]) -> list[list[T]]:
    """The places from first to last, each with those who tie for it."""
    places, rest = [], list(among)
    while rest:
        places.append(best := leaders(rest, key))
        rest = [one for one in rest if one not in best]
    return places


def prize(
    me: T, among: Iterable[T], key: Callable[[T], Any], table: Sequence[int], ties: Ties = "share"
) -> int:
    """What a table of prizes for first, second and so on pays one of those `among`.

    Two who tie for first take up the first two places. They `share` those prizes, rounded down,
    or each gets the `higher`, the `lower` or `nothing`. One who is not among them gets 0.
    """
    if ties not in ("share", "higher", "lower", "nothing"):
        raise ValueError(f'`ties` is "share", "higher", "lower" or "nothing", not "{ties}".')
    entrants = list(among)
    if me not in entrants:
        return 0
    ahead = sum(key(me) < key(other) for other in entrants)
    tied = sum(key(me) == key(other) for other in entrants)
    prizes = [table[place] if place < len(table) else 0 for place in range(ahead, ahead + tied)]
    if ties == "share" or tied == 1:
        return sum(prizes) // tied
    return 0 if ties == "nothing" else prizes[0] if ties == "higher" else prizes[tied - 1]
