"""Memory that the engine's own code may ask for. Each function has a compiled twin."""

from typing import Any


def fractions(length: int) -> list[float]:
    """As `scratch`, with a constant length. A loop over it can work on several items at once."""
    return [0.0] * length


def lend(holder: Any, value: Any) -> None:
    """Let any function read it. Compiled code has it from `Call`, in `Program`'s `lent` kind."""
    vars(holder)["_lent"] = value


def lent(holder: Any) -> Any:
    return vars(holder).get("_lent")
