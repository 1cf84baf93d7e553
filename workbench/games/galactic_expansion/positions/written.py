"""Places and names as a position writes them."""

from collections.abc import Sequence
from typing import Annotated

import pydantic

from workbench.kit import WorkbenchError

from ..rules.state import Place, State, code

Count = Annotated[int, pydantic.Field(ge=0, le=1_000_000)]


def place_at(state: State, at: str) -> Place:
    places = {code(place.cell): place for place in state.board}
    if at.strip().lower() not in places:
        raise WorkbenchError(
            f'There is no planet or moon "{at}". They run from 1-1 to {list(places)[-1]}.'
        )
    return places[at.strip().lower()]


def spelt(name: str, names: Sequence[str], kind: str) -> str:
    """One of the names, which may be typed in any case."""
    for known in sorted(names, key=lambda known: known != name):
        if known.casefold() == name.strip().casefold():
            return known
    listed = ", ".join(names[:25]) + ", …" * (len(names) > 25)
    raise WorkbenchError(f'No {kind} is named "{name}". There are: {listed}.')
