"""How each declared field is typed in a position. A player is a number from 1, and 0 is nobody."""

import enum
import typing
from typing import Annotated, Any, Literal

import pydantic

from workbench.errors import WorkbenchError

from ..lists import Pile
from ..parts.cards import PlayingCard
from ..parts.fields.declared import (
    Declared,
    Where,
    is_lineup,
    item_of,
    keys_of,
    link_of,
    may_be_none,
)
from ..parts.grids import Square
from ..parts.pieces import Pieces
from ..parts.players import Player
from ..parts.sites import Lay
from ..parts.zones import Zone
from ..position import Piece
from ..records import Record, fields
from . import writing

Whole = Annotated[int, pydantic.Field(ge=-(10**15), le=10**15)]


def model_field(field: Declared) -> tuple[Any, Any]:
    hint: Any = list[str] if field.is_zone else _typed(field.hint)
    hint = list[hint] if field.where == Where.SEAT else hint
    deck = field.is_zone and field.hint.__metadata__[0] == Lay.DECK
    remark = "Its top cards, first card first." * deck
    extra: Any = {"shared": True} if field.where == Where.TABLE and is_lineup(field.hint) else None
    return hint | None, pydantic.Field(
        None, title=field.title, description=remark, json_schema_extra=extra
    )


def _typed(hint: Any) -> Any:
    if link := link_of(hint):
        return {Player: int, Square: str, PlayingCard: dict[str, Any]}[link]
    if may_be_none(hint):
        return Annotated[Whole, pydantic.Field(ge=0)] | Literal[""]
    if keys := keys_of(hint):
        return dict[Literal[tuple(map(word, keys))], _typed(item_of(hint))]  # type: ignore[misc]
    if hint in (Pile, Pieces) or is_lineup(hint):
        return list[Whole]
    if typing.get_origin(hint) is list:
        return list[_typed(typing.get_args(hint)[0])]  # type: ignore[misc]
    if isinstance(hint, enum.EnumType):
        return Literal[tuple(map(word, hint))]
    if isinstance(hint, type) and issubclass(hint, Record):
        hints = typing.get_type_hints(hint)
        members: dict[str, Any] = {x: (_typed(hints[x]) | None, None) for x in fields(hint)}
        return pydantic.create_model(hint.__name__, __base__=Piece, **members)
    return Whole if hint is int else hint


def word(value: Any) -> Any:
    return value.name.lower() if isinstance(value, enum.Enum) else value


def as_listed(zone: Zone) -> list[PlayingCard]:
    return list(zone)[:: -1 if zone._site.lay == Lay.DECK else 1]


def value_of(state: Any, field: Declared) -> Any:
    if field.where == Where.SEAT:
        return [taken(player, field) for player in state.seats]
    return taken(state, field)


def taken(holder: Any, field: Declared) -> Any:
    value = getattr(holder, field.name)
    if isinstance(value, Zone):
        return [card.name for card in as_listed(value)]
    if isinstance(value, Pieces):
        return [value[player] for player in holder.state.seats]
    return _written(value, field.hint)


def _written(value: Any, hint: Any) -> Any:
    if keys_of(hint):
        return {word(key): _written(part, item_of(hint)) for key, part in value.items()}
    if is_lineup(hint):
        return [player.seat + 1 for player in value]
    if (link := link_of(hint)) is Player:
        return 0 if value is None else value.seat + 1
    if link is PlayingCard:
        return {} if value is None else writing.written(value)
    if value is None:
        return ""
    return str(value) if link is Square else _as_data(value)


def _as_data(value: Any) -> Any:
    if isinstance(value, Record):
        return {name: _as_data(part) for name, part in vars(value).items()}
    return [_as_data(item) for item in value] if isinstance(value, list) else word(value)


def with_holders(state: Any, field: Declared, given: Any, key: str) -> list[tuple[Any, Any]]:
    if field.where != Where.SEAT:
        return [(state, given)]
    return list(writing.by_seat(state, given, key).items())


def put(state: Any, holder: Any, field: Declared, data: Any) -> None:
    old = getattr(holder, field.name)
    if isinstance(old, Pieces):
        for player, count in writing.by_seat(state, data, field.name).items():
            try:
                old[player] = count
            except ValueError as error:
                raise WorkbenchError(f"{field.name} on {holder}: {error}") from None
    elif (value := _read(state, old, field.hint, data, field.name)) is not old:
        setattr(holder, field.name, value)


def _read(state: Any, old: Any, hint: Any, data: Any, name: str) -> Any:
    """The value to assign, or the old one if that has been filled where it is."""
    if keys := keys_of(hint):
        for key in (x for x in keys if word(x) in data):
            new = _read(state, old[key], item_of(hint), data[word(key)], name)
            if new is not old[key]:
                old[key] = new
        return old
    if is_lineup(hint):
        _filled(old._seats, [writing.seated(state, number).seat for number in data], name)
        return old
    if link := link_of(hint):
        as_variable = {Player: {"player": data}, Square: {"square": data}}.get(link, data)
        return writing.read(as_variable, state, {}) if data else None
    return None if may_be_none(hint) and data == "" else _filled(old, data, name)


def _filled(old: Any, data: Any, name: str) -> Any:
    """A list or a record is filled where it is. Anything else is returned, to be assigned."""
    if isinstance(old, Record):
        for key, part in data:
            if part is not None and (new := _filled(getattr(old, key), part, key)) is not getattr(
                old, key
            ):
                setattr(old, key, new)
    elif isinstance(old, list):
        if len(data) > (room := getattr(old, "capacity", len(old))):
            raise WorkbenchError(f"{name} lists {len(data)} items, and holds at most {room}.")
        if isinstance(old, Pile):
            old.clear()
            old.extend(data)
        for place, part in enumerate(data):
            if (new := _filled(old[place], part, name)) is not old[place]:
                old[place] = new
    else:
        return next(x for x in type(old) if word(x) == data) if isinstance(old, enum.Enum) else data
    return old
