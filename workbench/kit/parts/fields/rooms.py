"""How a field's values lie in one flat array of the state, and are read and written there.

The array has a slot for each holder, such as a seat, or for each key of each holder.
"""

import dataclasses
from collections.abc import Callable
from typing import Any

from ...lists import NONE, Pile
from ...records import Declaration, Field, Record, Secrecy
from ..cards import PlayingCard
from ..figures import Figure
from ..handles import handle
from ..players import Player
from .declared import Declared, extends, is_lineup, item_of, keys_of, link_of, may_be_none
from .keyed import Keyed
from .lineups import MOST_IN_A_LINEUP, Lineup


@dataclasses.dataclass(frozen=True)
class Room:
    item: Any
    """The type of one slot."""
    declared: Declaration
    width: int
    """The slots of one holder."""
    read: Callable[[Any, int], Any]
    write: Callable[[Any, int, Any], None]
    blank: Any
    """What a key that an assignment leaves out is set to."""


def room_for(field: Declared) -> Room:
    """For a field that is not stored as it reads."""
    declared = field.given if isinstance(field.given, Declaration) else Declaration()
    start = declared.fill if declared is field.given else field.given
    if declared.secrecy and type(start) is int and start == 0:
        start = None  # `hidden()` gives 0 where no starting value was written.
    room = _room(field, field.hint, dataclasses.replace(declared, fill=None), [start])
    if declared.secrecy and room.width > 1:
        secrecy = _by_holder(declared.secrecy, room.width)
        return dataclasses.replace(
            room, declared=dataclasses.replace(room.declared, secrecy=secrecy)
        )
    return room


def _by_holder(secrecy: Secrecy, width: int) -> Secrecy:
    """`unless` is told the holder, as it is for any other field, and not the slot."""
    if (unless := secrecy.unless) is None:
        return secrecy
    return dataclasses.replace(
        secrecy, unless=lambda state, viewer, slot: unless(state, viewer, slot // width)
    )


def _room(field: Declared, hint: Any, declared: Declaration, starts: list[Any]) -> Room:
    """`starts` has the starting value of each of one holder's values of this type, or None."""
    if keys := keys_of(hint):
        starts = [x.get(key) if isinstance(x, dict) else x for x in starts for key in keys]
        inner = _room(field, item_of(hint), declared, starts)
        members = {
            "_keys": keys, "_blank": inner.blank,
            "_read": staticmethod(inner.read), "_write": staticmethod(inner.write),
        }  # fmt: skip
        read, write = _handled(Keyed, field, len(starts), members)
        return dataclasses.replace(inner, read=read, write=write, blank=())
    if is_lineup(hint):
        declared = Declaration(capacity=declared.capacity or MOST_IN_A_LINEUP)
        read, write = _handled(Lineup, field, len(starts), {"_field": field.field})
        return Room(Pile, declared, len(starts), read, write, ())
    if may_be_none(hint):
        declared = _starting(declared, [NONE if x is None else x for x in starts])
        return Room(int, declared, len(starts), *_linked(field, link_of(hint)), None)
    # A list or a record refuses whatever is assigned to it, so its blank is never stored.
    is_whole = declared.lengths or extends(hint, (Pile, Record))
    blank = () if is_whole else Field(hint, Declaration()).new()
    return Room(hint, _starting(declared, starts), len(starts), *_plain(field.field), blank)


def _starting(declared: Declaration, starts: list[Any]) -> Declaration:
    if all(start == starts[0] for start in starts):
        return dataclasses.replace(declared, fill=starts[0])
    return dataclasses.replace(declared, fills=tuple(starts))


def _handled(base: Any, field: Declared, width: int, members: dict[str, Any]) -> tuple[Any, Any]:
    members = {"__slots__": (), "_name": field.name, **members}
    cls: Any = type(f"{base.__name__} {width} of {field.where}{field.name}", (base,), members)

    def read(state: Any, slot: int) -> Any:
        return handle(cls, state, slot)

    def write(state: Any, slot: int, value: Any) -> None:
        handle(cls, state, slot)._become(value)

    return read, write


def _plain(field: str) -> tuple[Any, Any]:
    def read(state: Any, slot: int) -> Any:
        return getattr(state, field)[slot]

    def write(state: Any, slot: int, value: Any) -> None:
        getattr(state, field)[slot] = value

    return read, write


def _linked(declared: Declared, base: Any) -> tuple[Any, Any]:
    """A slot holds the number of a player, a card, a square or a figure, or with no base itself."""
    field, name = declared.field, declared.name

    def read(state: Any, slot: int) -> Any:
        index = getattr(state, field)[slot]
        if index == NONE:
            return None
        if base is None:
            return index
        if base is PlayingCard:
            return handle(PlayingCard, state, index)
        if base is Figure:
            return handle(state._figure_class, state, index)
        return state._seat(index) if base is Player else handle(state._square_class, state, index)

    def write(state: Any, slot: int, value: Any) -> None:
        if value is None:
            index = NONE
        elif base is None:
            if (index := value) < 0:
                raise ValueError(f"{name} holds a number from 0 or None, and not {value}.")
        elif isinstance(value, base):
            index = value._index
        else:
            raise TypeError(f"{name} holds a {base.__name__} or None, and {value!r} is neither.")
        getattr(state, field)[slot] = index

    return read, write
