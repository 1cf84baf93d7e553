"""What the rules under way take for the variables that a position leaves out."""

import contextlib
from collections.abc import Iterator
from typing import Any

from ..flow.running import assumed
from . import writing


@contextlib.contextmanager
def noting_loops() -> Iterator[dict[str, Any]]:
    """Collect the item that each loop is entered at, while a position is laid out."""
    notes: dict[str, Any] = {}
    token = assumed.set(notes)
    try:
        yield notes
    finally:
        assumed.reset(token)


def left_out(typed: Any, whole: Any, loops: dict[str, Any]) -> dict[str, Any]:
    """`whole` is the position as the game writes it, which omits an item that is not read again."""
    found = {}
    for key, item in loops.items():
        with contextlib.suppress(writing.UnwritableError):
            found[key] = writing.written(item)
    found |= {key: x for key, x in getattr(whole, "variables", {}).items() if "(" not in key}
    given = {key.split(".")[-1] for key in getattr(typed, "variables", ())}
    return {key: data for key, data in found.items() if key.split(".")[-1] not in given}
