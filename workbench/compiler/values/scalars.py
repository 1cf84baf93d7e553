"""The values that fit in one machine word."""

from __future__ import annotations

import dataclasses
from typing import Any


@dataclasses.dataclass(frozen=True)
class Scalar:
    """One machine word. `choices` is its enum, if it is sure to have one."""

    title: str
    ir: str
    choices: Any = None
    among: Any = None
    """For a field: the words of its `Literal`, or the class that its steps must extend."""

    @property
    def plain(self) -> Scalar:
        return Scalar(self.title, self.ir)


BOOL = Scalar("a bool", "i1")
INT = Scalar("a whole number", "i64")
"""Python may hold it as an int, a bool or a member of an IntEnum, so `is` cannot be answered."""
MIXED = Scalar("a number that is only sometimes whole", "double")
"""Python may hold it as an int, so it is kept small enough for a float to be exact."""
FLOAT = Scalar("a fraction", "double")
WORD = Scalar("a word", "i64")
MEMBER = Scalar("a member of an enum", "i64")
FLAGS = Scalar("a flag", "i64")
STEP = Scalar("a step", "i64")
STEP_OBJECT = Scalar("an instance of a step", "i64")
REFUSAL = Scalar("a refusal", "i1")
TRUTH = Scalar("a value that is only sometimes a refusal", "i1")
"""Nothing is known of it but whether it counts as true."""
NUMBERS = (BOOL, INT, MIXED, FLOAT)
FRACTIONS = (MIXED, FLOAT)
EXACT_IN_A_FLOAT = 2**53
