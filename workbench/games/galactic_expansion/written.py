"""Players, places and names as a position writes them."""

from collections.abc import Sequence
from typing import Annotated

import pydantic

from workbench.kit import WorkbenchError

from .parameters import Rules
from .places import code, each

Count = Annotated[int, pydantic.Field(ge=0, le=1_000_000)]


def seat(rules: Rules, number: int) -> int:
    if not 1 <= number <= rules.players:
        raise WorkbenchError(f"There is no player {number}: they run from 1 to {rules.players}.")
    return number - 1


def place_at(rules: Rules, at: str) -> int:
    places = {code(place): place for place in each(rules.galaxy)}
    if at.strip().lower() not in places:
        raise WorkbenchError(
            f'There is no planet or moon "{at}". They run from 1-1 to {list(places)[-1]}.'
        )
    return places[at.strip().lower()]


def row_named(name: str, names: Sequence[str], kind: str) -> int:
    if name in names:
        return names.index(name)
    for number, known in enumerate(names):
        if known.casefold() == name.strip().casefold():
            return number
    listed = ", ".join(names[:25]) + ", …" * (len(names) > 25)
    raise WorkbenchError(f'No {kind} is named "{name}". There are: {listed}.')
