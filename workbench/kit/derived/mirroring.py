"""Keys of a game's own position that stand for a field, in both directions."""

from collections.abc import Iterator, Mapping
from typing import Any

import pydantic

from ..parts.cards import PlayingCard
from ..parts.fields.declared import Declared, Where
from ..parts.figures import Figure
from ..parts.grids import Square
from ..parts.players import Player
from ..parts.sites import Lay
from ..parts.zones import Zone
from .arranging import arrange
from .writing import by_seat, once, seated, square_at

_HOLDERS = {Player: Where.SEAT, Square: Where.SQUARE, Figure: Where.FIGURE}


def mirror(default: Any, field: str = "", **details: Any) -> Any:
    """Declare a key that stands for a field, by default that of its own name.

    `details` are those of a pydantic `Field`: `scores: list[Count] = mirror([], "vp", title="VP")`.
    """
    return pydantic.Field(default, json_schema_extra={"mirrors": field}, **details)


def mirrors(piece: type[pydantic.BaseModel]) -> dict[str, str]:
    """The field for each key that has one."""
    marks = {key: info.json_schema_extra for key, info in piece.model_fields.items()}
    return {
        key: str(mark["mirrors"] or key)
        for key, mark in marks.items()
        if isinstance(mark, dict) and "mirrors" in mark
    }


def as_typed(value: Any) -> Any:
    """With each player as a number, each square as its row and column, each card as its name."""
    match value:
        case Player():
            return value.seat + 1
        case Square():
            return value.row, value.column
        case PlayingCard():
            return value.name
        case dict():
            return {key: as_typed(item) for key, item in value.items()}
        case list() | tuple() | Zone() | Iterator():
            return [as_typed(item) for item in value]
    return value


def read(holder: Any, fields: Mapping[str, str]) -> dict[str, Any]:
    """A deck is left out, since its order is secret."""
    data = {}
    for key, name in fields.items():
        if not (field := _of_each_player(holder, name)):
            data[key] = getattr(holder, name)
        elif field.hint is bool:
            data[key] = [me for me in holder.seats if getattr(me, name)]
        elif field.link is Square:
            data[key] = [{"player": x, "at": at} for x in holder.seats if (at := getattr(x, name))]
        else:
            data[key] = [getattr(me, name) for me in holder.seats]
    return {key: value for key, value in data.items() if not _is_deck(holder, fields[key])}


def write(piece: Any, holder: Any) -> None:
    """All zones are laid out at once, so that no card can be named twice."""
    state, zones = getattr(holder, "state", holder), {}
    for key, name in mirrors(type(piece)).items():
        for owner, value in _shares(holder, name, key, getattr(piece, key)):
            link = (field := _declared(owner, name)) and field.link
            if name == "current" and owner is state:
                state.active = state.player = seated(state, value).seat
            elif field and field.is_zone:
                zones[getattr(owner, name)] = value
            elif link in (Player, Square) and value is not None:
                setattr(owner, name, (seated if link is Player else square_at)(state, value))
            else:
                setattr(owner, name, value)
    if zones:
        arrange(state, zones)


def _shares(holder: Any, name: str, key: str, given: Any) -> list[tuple[Any, Any]]:
    """Whose field a key sets, and to what."""
    if not (field := _of_each_player(holder, name)):
        return [(holder, given)]
    if field.hint is bool:
        return [(seated(holder, number), True) for number in given]
    if field.link is Square:
        once((f"player {each.player}" for each in given), key)
        return [(seated(holder, each.player), each.at) for each in given]
    nothing: Any = [] if field.is_zone else None if field.link else 0
    return list((dict.fromkeys(holder.seats, nothing) | by_seat(holder, given, key)).items())


def _declared(holder: Any, name: str, where: Where | None = None) -> Declared | None:
    """None for a property, a count that every game has, or a field of a `Record`."""
    where = where or next(
        (x for cls, x in _HOLDERS.items() if isinstance(holder, cls)), Where.TABLE
    )
    fields = getattr(getattr(holder, "state", holder), "_fields", ())
    return next((x for x in fields if (x.where, x.name) == (where, name)), None)


def _of_each_player(holder: Any, name: str) -> Declared | None:
    return None if hasattr(holder, name) else _declared(holder, name, Where.SEAT)


def _is_deck(holder: Any, name: str) -> bool:
    field = _of_each_player(holder, name) or _declared(holder, name)
    return bool(field and field.is_zone and field.hint.__metadata__[0] == Lay.DECK)
