"""The values that fit in one machine word."""

from __future__ import annotations

import dataclasses
import functools
from typing import Any

_made: dict[tuple[Any, ...], Scalar] = {}


@dataclasses.dataclass(frozen=True, eq=False)
class Scalar:
    """One machine word. `choices` is its enum, if it is sure to have one.

    Equal scalars are one object, as the compiler compares them all the time.
    """

    title: str
    ir: str
    choices: Any = None
    among: Any = None
    """For a field: the words of its `Literal`, or the class that its steps must extend."""

    def __new__(cls, title: str, ir: str, choices: Any = None, among: Any = None) -> Scalar:
        return _made.setdefault((title, ir, choices, repr(among), among), super().__new__(cls))

    @functools.cached_property
    def plain(self) -> Scalar:
        return Scalar(self.title, self.ir)


BOOL = Scalar("a bool", "i1")
INT = Scalar("a whole number", "i64")
"""Python may hold it as an int, a bool or a member of an IntEnum, so `is` cannot be answered."""
MIXED = Scalar("a number that is only sometimes whole", "double")
"""Python may hold it as an int, so it is kept small enough for a float to be exact."""
FLOAT = Scalar("a fraction", "double")
WORD = Scalar("a word", "i64")
TEXT = Scalar("a text that is built in play", "i64")
"""It can be passed on, as a prompt is, but compiled code does not know what it says."""
MEMBER = Scalar("a member of an enum", "i64")
FLAGS = Scalar("a flag", "i64")
STEP = Scalar("a step", "i64")
STEP_OBJECT = Scalar("an instance of a step", "i64")
REFUSAL = Scalar("a refusal", "i1")
TRUTH = Scalar("a value that is only sometimes a refusal", "i1")
"""Nothing is known of it but whether it counts as true."""
SALTED = Scalar("a hash that differs from run to run", "i64")
"""It can find a key, and cannot say in which order Python goes through a set."""
NUMBERS = (BOOL, INT, MIXED, FLOAT)
FRACTIONS = (MIXED, FLOAT)
EXACT_IN_A_FLOAT = 2**53


def shared_scalar(one: Scalar, other: Scalar) -> Scalar | None:
    """The one word that holds values of both kinds, if there is one."""
    kinds, same_enum = {one.plain, other.plain}, one.choices is other.choices
    if len(kinds) == 1 and (same_enum or not kinds & {MEMBER, FLAGS}):
        return dataclasses.replace(one.plain, choices=one.choices if same_enum else None)
    if kinds <= {*NUMBERS}:
        return INT if kinds == {BOOL, INT} else MIXED
    return None
