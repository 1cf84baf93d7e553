"""The numbers by which compiled code holds words, steps, functions and members of enums."""

import enum
from types import FunctionType
from typing import Any

from workbench.gamecode.editions import in_any_edition
from workbench.kit import Refusal
from workbench.kit.flow.options import word_code

NAME_BITS = 2**31 - 1
meanings: dict[int, Any] = {0: ""}
"""What each token that was made in this process stands for."""


def token(value: Any) -> int:
    """The number that stands for a word, a step, a function or a member of an enum.

    What a designer's file defines is new in each edition of it. Such a token is negative, and its
    `NAME_BITS` are the same in all of them.
    """
    if isinstance(value, enum.Flag):
        return int(value.value)
    if isinstance(value, int | Refusal):
        return int(value) if isinstance(value, int) else bool(value)
    if isinstance(value, str):
        number = word_code(value := str.__str__(value))
    else:
        cls = value if isinstance(value, type | FunctionType) else type(value)
        text = f"{cls.__module__}.{cls.__qualname__}" + ("" if cls is value else f".{value.name}")
        number = word_code(text)
        if (name := in_any_edition(text)) != text:
            number = ~(number | NAME_BITS) | word_code(name) & NAME_BITS
    meanings[number] = value
    return number
