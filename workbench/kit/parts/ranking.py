"""Who comes first, and what each place pays. `key` gives a number, or a tuple that breaks ties."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeVar

from ..narration import lines_so_far, unsay

T = TypeVar("T")
Ties = Literal["share", "higher", "lower", "nothing"]


def leaders(among: Iterable[T], key: Callable[[T], Any]) -> list[T]:
    """All those with the most."""
    entrants = list(among)
    keys = _keys(entrants, key)
    return [one for one, own in zip(entrants, keys) if not any(own < other for other in keys)]


def ranking(among: Iterable[T], key: Callable[[T], Any]) -> list[list[T]]:
    """The places from first to last, each with those who tie for it."""
    entrants = list(among)
    keys, places, rest = _keys(entrants, key), [], list(range(len(entrants)))
    while rest:
        best = [one for one in rest if not any(keys[one] < keys[other] for other in rest)]
        places.append([entrants[one] for one in best])
        rest = [one for one in rest if one not in best]
    return places


def _keys(entrants: list[T], key: Callable[[T], Any]) -> list[Any]:
    """Each is worked out once, and silently, since to compare points is not to pay them."""
    start = lines_so_far()
    keys = [key(one) for one in entrants]
    unsay(start)
    return keys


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
    keys = _keys(entrants, key)
    own = keys[entrants.index(me)]
    ahead, tied = sum(own < other for other in keys), sum(own == other for other in keys)
    prizes = [table[place] if place < len(table) else 0 for place in range(ahead, ahead + tied)]
    if ties == "share" or tied == 1:
        return sum(prizes) // tied
    return 0 if ties == "nothing" else prizes[0] if ties == "higher" else prizes[tied - 1]
