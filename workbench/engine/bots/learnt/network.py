"""From impressions to how much a bot likes each choice, through one layer of hidden units.

Each key has a row of weights. The rows for the table add up to its units, and those for a choice
to as many more. The bot's liking is the sum of their products.
"""

import math
from typing import Any

from workbench.compiler import fractions
from workbench.kit import NONE, Pile

from .impressions import Impression, named

UNITS = 32
PLAIN_UNITS = 16
"""So many of a choice's units may be negative. The others, like the table's, stop at 0."""
_SIZES = 4096
_STEPS = 64
"""In each doubling of a total."""


def row_of(net: Any, key: int) -> int:
    """NONE for a key that the bot has never met."""
    slots = net.slots
    last = len(slots) // 2 - 1
    slot = key & last
    while slots[2 * slot] != key and slots[2 * slot] != 0:
        slot = slot + 1 & last
    return int(slots[2 * slot + 1])


def list_inputs(
    net: Any, whose: int, impression: Impression, inputs: Pile, strangers: Pile
) -> None:
    """Add how many inputs there are, and then each as one word. Unknown keys go to `strangers`.

    A total counts by its logarithm, and also by the quarter of a doubling that it lies in.
    """
    start = len(inputs)
    inputs.add(0)
    for slot in impression.used:
        key, amount = impression.keys[slot], impression.totals[slot]
        if amount != 0:
            size = _logarithm(abs(amount) + 1) * (1 if amount > 0 else -1)
            add_input(net, key ^ whose, size, inputs, strangers)
            if amount != 1:
                add_input(
                    net, named(key, ~(size // (_STEPS // 4))) ^ whose, _STEPS, inputs, strangers
                )
    inputs[start] = len(inputs) - start - 1


def add_input(net: Any, key: int, size: int, inputs: Pile, strangers: Pile) -> None:
    if (row := row_of(net, key)) != NONE:
        inputs.add(row * 2 * _SIZES + _SIZES + size)
    elif len(strangers) < strangers.capacity:
        strangers.add(key)


def _logarithm(number: int) -> int:
    doublings = number.bit_length() - 1
    return doublings * _STEPS + ((number - (1 << doublings)) * _STEPS >> doublings)


def row_and_size(word: int) -> tuple[int, float]:
    size = (word & 2 * _SIZES - 1) - _SIZES
    return word // (2 * _SIZES), (size + (_STEPS // 2 if size > 0 else -_STEPS // 2)) * (1 / 96)


def add_up(weights: Any, inputs: Pile, at: int, units: list[float], plain: int) -> int:
    """Make the units of the inputs that are listed at a place. Returns where those end."""
    end = at + 1 + inputs[at]
    sums = fractions(UNITS)
    for place in range(at + 1, end):
        row, size = row_and_size(inputs[place])
        own = weights[row]
        for unit in range(UNITS):
            sums[unit] += size * own[unit]
    for unit in range(UNITS):
        units[unit] = sums[unit] if unit < plain or sums[unit] > 0 else 0.0
    return end


def product(one: Any, other: Any) -> float:
    """In four parts, which the processor works on at once."""
    a = b = c = d = 0.0
    for unit in range(0, UNITS, 4):
        a += one[unit] * other[unit]
        b += one[unit + 1] * other[unit + 1]
        c += one[unit + 2] * other[unit + 2]
        d += one[unit + 3] * other[unit + 3]
    return a + b + c + d


def into_odds(likings: list[float], sharpness: float) -> None:
    best, whole = max(likings), 0.0
    for place in range(len(likings)):
        likings[place] = math.exp((likings[place] - best) * sharpness)
        whole += likings[place]
    for place in range(len(likings)):
        likings[place] /= whole
