"""What a bot takes in: named totals, such as how many of its own cards are money."""

from typing import Any

from workbench.compiler.values.tokens import NAME_BITS, token
from workbench.kit import Pile, Record, array, pile
from workbench.kit.dice import scramble

_SLOTS = 2048
MOST_NOTES = 1024
"""Any beyond these are not taken in."""


class Impression(Record):
    """A key is the digest of a name, so it means the same after a tweak."""

    keys: list[int] = array(_SLOTS)
    totals: list[int] = array(_SLOTS)
    used: Pile = pile(MOST_NOTES)


def named(key: int, part: int) -> int:
    """The key of a name that goes on with one more part."""
    return scramble(key ^ part)


def name_of(value: Any) -> int:
    """That of a word, a step or a member of an enum. It is the same wherever the game is kept."""
    number = token(value)
    return number & NAME_BITS if number < 0 else number


def note(impression: Impression, key: int, amount: int = 1) -> None:
    if amount == 0 or len(impression.used) == MOST_NOTES:
        return
    slot = _slot_of(impression, key)
    if impression.keys[slot] == 0:
        impression.keys[slot] = key
        impression.used.add(slot)
    impression.totals[slot] += max(-(2**32), min(amount, 2**32))


def total(impression: Impression, key: int) -> int:
    return impression.totals[_slot_of(impression, key)]


def forget(impression: Impression) -> None:
    for slot in impression.used:
        impression.keys[slot] = impression.totals[slot] = 0
    impression.used.clear()


def _slot_of(impression: Impression, key: int) -> int:
    slot = key & _SLOTS - 1
    while impression.keys[slot] != key and impression.keys[slot] != 0:
        slot = slot + 1 & _SLOTS - 1
    return slot
