"""The properties through which a rule reads and sets the declared fields."""

from typing import Any

from ..handles import handle
from ..pieces import Pieces, Stock
from ..zones import Zone
from .declared import Declared, Where
from .rooms import Room


def room_property(where: Where, room: Room) -> property:
    read, write = room.read, room.write

    def of_table(self: Any) -> Any:
        return read(self, 0)

    def set_on_table(self: Any, value: Any) -> None:
        write(self, 0, value)

    def of_part(self: Any) -> Any:
        return read(self._state, self._index)

    def set_on_part(self: Any, value: Any) -> None:
        write(self._state, self._index, value)

    if where == Where.TABLE:
        return property(of_table, set_on_table)
    return property(of_part, set_on_part)


def value_property(field: str) -> property:
    def read(self: Any) -> Any:
        return getattr(self._state, field)[self._index]

    def write(self: Any, value: Any) -> None:
        getattr(self._state, field)[self._index] = value

    return property(read, write)


def zone_property(where: Where, place: int, each: int) -> property:
    part = list(Where).index(where) - 1

    def of_table(self: Any) -> Zone:
        return handle(Zone, self, place)

    def of_part(self: Any) -> Zone:
        first = self._state._zone_starts[part]
        return handle(Zone, self._state, first + self._index * each + place)

    def refuse(self: Any, value: Any) -> None:
        raise TypeError("A zone is not set with =. Use `move_to`, `move_all_to` or `swap_with`.")

    return property(of_table if where == Where.TABLE else of_part, refuse)


def pieces_property(field: Declared) -> property:
    members = {"__slots__": (), "_field": field.field, "_stock": field.given or Stock()}
    cls = type(f"Pieces of {field.name}", (Pieces,), members)

    def read(self: Any) -> Any:
        return handle(cls, self._state, self._index)

    return property(read)
