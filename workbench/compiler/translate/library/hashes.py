"""`hash` of numbers and tuples, as CPython works it out on a machine of 64 bits."""

import math
from typing import Any

from .primitives import finished, mixed

START = 2870177450012600261
"""Of the hash of a tuple."""
_BITS = 61
_MODULUS = 2**_BITS - 1


def of_whole(number: int) -> int:
    if -_MODULUS < number < _MODULUS:
        return as_returned(number)
    return as_returned(number % _MODULUS if number > 0 else number % -_MODULUS)


def as_returned(code: int) -> int:
    return -2 if code == -1 else code | 0


def of_fraction(number: float) -> int:
    """It is a whole number over a power of two, and to halve a hash is to rotate its bits."""
    size, halvings = abs(number), 0
    while size != math.floor(size):
        size, halvings = size * 2, (halvings + 1) % _BITS
    top = int(size) % _MODULUS
    code = top >> halvings | (top & ((1 << halvings) - 1)) << (_BITS - halvings)
    return as_returned(-code if number < 0 else code)


def of_items(items: Any) -> Any:
    total = START
    for item in items:
        total = mixed(total, hash(item))
    return finished(total, len(items))
