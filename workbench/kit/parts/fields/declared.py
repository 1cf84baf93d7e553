"""The fields as a designer wrote them, and what their types say."""

import dataclasses
import enum
import inspect
import types
import typing
from typing import Any, ClassVar, Literal

from ...records import Declaration
from ..cards import PlayingCard
from ..figures import Figure, Muster
from ..grids import Outline, Square
from ..pieces import Stock
from ..players import Player
from ..sites import ZoneDetails
from ..zones import Zone

LINKS = (Player, PlayingCard, Square, Figure)
UNTYPED = inspect.Parameter.empty
_DETAILS = ZoneDetails | Outline | Stock | Muster | Declaration


class Where(enum.StrEnum):
    """Whose a declared thing is. Each value begins the names of its fields in the state."""

    TABLE = ""
    SEAT = "seats__"
    SQUARE = "board__"
    FIGURE = "figures__"


@dataclasses.dataclass(frozen=True)
class Declared:
    """One field that a designer wrote: `hint` is its type, and `given` what follows its `=`."""

    where: Where
    name: str
    hint: Any
    given: Any
    written_in: str
    """The name of the class."""
    is_taken: bool
    """Whether the kit has something of that name."""

    @property
    def field(self) -> str:
        """Of the state. One that a property reads cannot have its own name."""
        return f"{self.where}{self.name}" + "__link" * (not self.is_plain)

    @property
    def details(self) -> ZoneDetails:
        return self.given if isinstance(self.given, ZoneDetails) else ZoneDetails()

    @property
    def title(self) -> str:
        return self.details.title or self.name.replace("_", " ").capitalize()

    @property
    def is_zone(self) -> bool:
        return is_zone(self.hint)

    @property
    def is_plain(self) -> bool:
        """Whether it is stored as it reads."""
        return not (may_be_none(self.hint) or keys_of(self.hint) or is_lineup(self.hint))

    @property
    def link(self) -> Any:
        return link_of(self.hint)


def extends(hint: Any, base: type | tuple[type, ...]) -> bool:
    return isinstance(hint, type) and issubclass(hint, base)


def is_zone(hint: Any) -> bool:
    return typing.get_args(hint)[:1] == (Zone,) and hasattr(hint, "__metadata__")


def is_union(hint: Any) -> bool:
    return typing.get_origin(hint) in (types.UnionType, typing.Union)


def besides_none(hint: Any) -> Any:
    """The X of `X | None`, or None for any other type."""
    held = [x for x in typing.get_args(hint) if x is not type(None)] if is_union(hint) else []
    return held[0] if len(held) == 1 else None


def link_of(hint: Any) -> Any:
    """Player, PlayingCard, Square or Figure, if the type is one of those or None."""
    return next((base for base in LINKS if extends(besides_none(hint), base)), None)


def may_be_none(hint: Any) -> bool:
    """Whether it is a link, or a number that may be missing, as a bid may."""
    return bool(link_of(hint)) or besides_none(hint) is int


def is_lineup(hint: Any) -> bool:
    return typing.get_origin(hint) is list and extends(item_of(hint), Player)


def item_of(hint: Any) -> Any:
    """The type of a list's items, or of a dict's values."""
    return (None, *typing.get_args(hint))[-1]


def kinds_in(hint: Any) -> tuple[Any, ...]:
    """The members of an enum, or the words of a Literal."""
    if isinstance(hint, enum.EnumType):
        return tuple(hint)
    return typing.get_args(hint) if typing.get_origin(hint) is Literal else ()


def keys_of(hint: Any) -> tuple[Any, ...]:
    """Those of a keyed field. Any other type has none."""
    parts = typing.get_args(hint)
    keys = kinds_in(parts[0]) if typing.get_origin(hint) is dict and len(parts) == 2 else ()
    return keys if all(isinstance(key, str | enum.Enum) for key in keys) else ()


def declared_by(cls: Any, where: Where, base: type) -> list[Declared]:
    """Each field of a class and of its bases, down to the kit's own `base`."""
    found: dict[str, Declared] = {}
    for each in reversed(cls.__mro__):
        if issubclass(each, base):
            if "_declared" not in vars(each):
                each._declared = _own_fields(each, where, base)
            found |= {field.name: field for field in each._declared}
    return list(found.values())


def _own_fields(cls: Any, where: Where, base: type) -> list[Declared]:
    """Read once, since properties then take the place of the defaults."""
    own = type(cls.__name__, (), {"__annotations__": inspect.get_annotations(cls)})
    own.__module__ = cls.__module__
    hints = typing.get_type_hints(own, localns={cls.__name__: cls}, include_extras=True)
    taken = {*dir(base), *typing.get_type_hints(base)} - {"seats", "board"}
    for name, value in vars(cls).items():
        if isinstance(value, _DETAILS):
            hints.setdefault(name, UNTYPED)
    return [
        Declared(where, x, hint, vars(cls).get(x), cls.__name__, x in taken and cls is not base)
        for x, hint in hints.items()
        if typing.get_origin(hint) is not ClassVar and not (cls is base and x[0] == "_")
    ]
