"""Turns what a state, its players and its squares declare into the state's own flat fields.

A player's `coins` becomes the state's array `seats__coins`, and a property that reads it. So all
that the engine does with a record, from copying to compiling, serves these parts unchanged.
"""

import dataclasses
import enum
import inspect
import types
import typing
from typing import Any, ClassVar

from workbench.errors import suggestion

from ..lists import NONE, Pile
from ..records import Declaration, is_storable
from ..state import MAX_PLAYERS
from .cards import PlayingCard
from .figures import Figure, Figures, Muster
from .grids import Grid, Outline, Square
from .handles import Handle, handle
from .knowledge import MOST_CARDS
from .pieces import Pieces, Stock
from .players import Player, Seats
from .sites import Markets, Site, ZoneDetails, watchers
from .zones import Zone

MOST_ON_A_SQUARE = 16
"""Cards."""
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

    @property
    def field(self) -> str:
        """Of the state. A link's is not its own name, which its property takes."""
        return f"{self.where}{self.name}" + "__link" * bool(self.link or self.is_optional)

    @property
    def title(self) -> str:
        return _details(self).title or self.name.replace("_", " ").capitalize()

    @property
    def is_zone(self) -> bool:
        return typing.get_args(self.hint)[:1] == (Zone,) and hasattr(self.hint, "__metadata__")

    @property
    def is_optional(self) -> bool:
        """Whether it holds a number or None, as a bid does."""
        return bool(self.hint == int | None)

    @property
    def link(self) -> Any:
        """Player, PlayingCard, Square or Figure, if the field holds one of those or None."""
        union = typing.get_origin(self.hint) in (types.UnionType, typing.Union)
        held = [x for x in typing.get_args(self.hint) if x is not type(None)] if union else []
        bases = (Player, PlayingCard, Square, Figure)
        found = [x for x in bases if len(held) == 1 and _extends(held[0], x)]
        return found[0] if found else None


def _extends(hint: Any, base: type) -> bool:
    return isinstance(hint, type) and issubclass(hint, base)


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
    taken = {*dir(base), *typing.get_type_hints(base)} if cls is not base else set()
    for name in hints.keys() & taken - {"seats", "board"}:
        raise TypeError(f"{cls.__name__}.{name} is the kit's own. Choose another name.")
    for name, value in vars(cls).items():
        if isinstance(value, _DETAILS) and name not in hints:
            raise TypeError(f"{cls.__name__}.{name} needs its type, as in `{name}: Deck = ...`.")
    return [
        Declared(where, name, hint, vars(cls).get(name))
        for name, hint in hints.items()
        if typing.get_origin(hint) is not ClassVar and not (cls is base and name[0] == "_")
    ]


class Floor:
    """The floor plan of one state class."""

    def __init__(self, state: Any, own: list[Declared]) -> None:
        self.state, self.stored = state, dict[str, Any]()
        parts = {field.name: field for field in own if field.name in ("seats", "board")}
        self.player = _item_class(parts.get("seats"), Seats, Player, "seats: Seats[MyPlayer]")
        self.square = _item_class(parts.get("board"), Grid, Square, "board: Grid[MySquare]")
        self.outline = parts["board"].given if "board" in parts else Outline(False, 0, 0, None, 0)
        if not isinstance(self.outline, Outline):
            raise TypeError("The board needs its size, as in `= square_grid(6, 7)`.")
        self.muster = next((x for x in own if isinstance(x.given, Muster)), None)
        self.figure = _item_class(self.muster, Figures, Figure, "units: Figures[MyFigure]")
        most_figures = self.muster.given.most if self.muster else 0
        self.copies = dict(zip(Where, (1, MAX_PLAYERS, self.outline.most, most_figures)))
        self.holders = dict(zip(Where, (state, self.player, self.square, self.figure)))
        self.fields = [
            *(field for field in own if field.name not in parts and field is not self.muster),
            *declared_by(self.player, Where.SEAT, Player),
            *declared_by(self.square, Where.SQUARE, Square),
            *declared_by(self.figure, Where.FIGURE, Figure),
        ]
        self.zones = {
            where: [x for x in self.fields if x.where == where and x.is_zone] for where in Where
        }

    def apply(self) -> None:
        state = self.state
        for field in self.fields:
            if member := self._member(field):
                setattr(self.holders[field.where], field.name, member)
        for name in ("seats", "board"):
            if name in vars(state):
                delattr(state, name)
        state._sites = tuple(site for where in Where for site in self._sites(where))
        state._seat_zones = len(self.zones[Where.SEAT])
        state._zone_starts = self._start(Where.SEAT), self._start(Where.SQUARE)
        self._store("_zones", Pile, Declaration(capacity=MOST_CARDS), self._start(Where.SQUARE))
        stacks = len(state._sites) - self._start(Where.SQUARE)
        self._store("_stacks", Pile, Declaration(capacity=MOST_ON_A_SQUARE), stacks)
        state._player_class, state._square_class = self.player, self.square
        state._outline, state._fields = self.outline, tuple(self.fields)
        state._markets = self._markets()
        state._figure_class, state._most_figures = self.figure, self.copies[Where.FIGURE]
        if self.muster:
            setattr(state, self.muster.name, property(_figures_of))
            self._store("_figures", Pile, Declaration(capacity=state._most_figures))
            self._store("_figure_cells", Pile, Declaration(capacity=state._most_figures))
            self._store("_figure_on", int, Declaration(fill=NONE), self.outline.most)
        state.__annotations__ = self.stored

    def _member(self, field: Declared) -> property | None:
        """Give the field its room, and return the property that reads it, if it needs one."""
        where, copies = field.where, self.copies[field.where]
        if field.is_zone and where != Where.FIGURE:
            return _zone_property(where, self.zones[where].index(field), len(self.zones[where]))
        if field.hint is Pieces and where == Where.SQUARE:
            self._store(field.field, int, Declaration(), copies, MAX_PLAYERS)
            return _pieces_property(field)
        if field.link or field.is_optional:
            hiding = field.given.secrecy if isinstance(field.given, Declaration) else None
            first = field.given if isinstance(field.given, int) else NONE
            lengths = [copies] * (where != Where.TABLE)
            self._store(field.field, int, Declaration(fill=first, secrecy=hiding), *lengths)
            return _link_property(field)
        self._refuse_misplaced(field)
        if where == Where.TABLE:
            self.stored[field.name] = field.hint
            return None
        given = field.given
        declared = given if isinstance(given, Declaration) else Declaration(fill=given)
        self._store(field.field, field.hint, declared, copies)
        return _value_property(field.field)

    def _refuse_misplaced(self, field: Declared) -> None:
        def mentions(hint: Any) -> bool:
            return _extends(hint, Handle) or any(map(mentions, typing.get_args(hint)))

        if mentions(field.hint) or mentions(typing.get_origin(field.hint)):
            raise TypeError(
                f"{self.holders[field.where].__name__}.{field.name} cannot be a field like this. "
                "Cards lie in a Deck, a Hand, FaceUp or FaceDown. One player, card or square is "
                "declared as `leader: Player | None`. What each player or square has goes in its "
                "own class, and only a square has Pieces. Figures are declared once, with "
                "`= figures(most=40)`, and hold no zone."
            )
        item = field.hint
        while typing.get_origin(item) is list:
            item = typing.get_args(item)[0]
        if not is_storable(item):
            raise TypeError(
                f"{self.holders[field.where].__name__}.{field.name} cannot be "
                f"{inspect.formatannotation(field.hint)}. A field is an int, an `int | None`, a "
                "bool, an enum, a Literal of words, a zone, a player, a square, a card, a Record, "
                "a Pile, or a list of fixed length, as in `levels: list[int] = array(6)`."
            )

    def _store(self, name: str, hint: Any, declared: Declaration, *lengths: int) -> None:
        for _ in lengths:
            hint = list[hint]
        self.stored[name] = hint
        setattr(self.state, name, dataclasses.replace(declared, lengths=lengths + declared.lengths))

    def _start(self, where: Where) -> int:
        """The number of the first zone of the seats, or of the squares."""
        earlier = list(Where)[: list(Where).index(where)]
        return sum(len(self.zones[each]) * self.copies[each] for each in earlier)

    def _sites(self, where: Where) -> list[Site]:
        sites = []
        for copy in range(self.copies[where]):
            owner, square = (copy if where == x else NONE for x in (Where.SEAT, Where.SQUARE))
            for field in self.zones[where]:
                details, (lay, sight) = _details(field), field.hint.__metadata__
                seen = watchers(details.seen_by or sight, owner)
                source = self._source(field, copy) if details.refill else NONE
                sites.append(Site(field.name, field.title, lay, seen, owner, square, source))
        return sites

    def _source(self, field: Declared, copy: int) -> int:
        """The zone that refills another: its owner's of that name, or else the table's."""
        wanted = _details(field).refill
        for where, number in ((field.where, copy), (Where.TABLE, 0)):
            names = [each.name for each in self.zones[where]]
            if wanted in names and (where, wanted) != (field.where, field.name):
                return self._start(where) + number * len(names) + names.index(wanted)
        known = [x.name for x in self.fields if x.is_zone and x is not field]
        raise TypeError(f'{field.name} is refilled from "{wanted}". {suggestion(wanted, known)}')

    def _markets(self) -> Markets | None:
        markets = None
        for where in Where:
            each = len(self.zones[where])
            for place, field in enumerate(self.zones[where]):
                if size := _details(field).size:
                    first = self._start(where) + place
                    zones = range(first, first + each * self.copies[where], each)
                    markets = Markets(zones, size, markets)
        return markets


def _details(field: Declared) -> ZoneDetails:
    return field.given if isinstance(field.given, ZoneDetails) else ZoneDetails()


def _item_class(field: Declared | None, container: type, base: type, example: str) -> Any:
    if field is None or field.hint is container:
        return base
    items = typing.get_args(field.hint)
    if typing.get_origin(field.hint) is not container or not _extends(items[0], base):
        raise TypeError(f"Declare `{example}`, with a subclass of {base.__name__}.")
    return items[0]


def _figures_of(state: Any) -> Any:
    return handle(Figures, state, 0)


def _value_property(field: str) -> property:
    def read(self: Any) -> Any:
        return getattr(self._state, field)[self._index]

    def write(self: Any, value: Any) -> None:
        getattr(self._state, field)[self._index] = value

    return property(read, write)


def _zone_property(where: Where, place: int, each: int) -> property:
    part = list(Where).index(where) - 1

    def of_table(self: Any) -> Zone:
        return handle(Zone, self, place)

    def of_part(self: Any) -> Zone:
        first = self._state._zone_starts[part]
        return handle(Zone, self._state, first + self._index * each + place)

    def refuse(self: Any, value: Any) -> None:
        raise TypeError("A zone is not set with =. Use `move_to`, `move_all_to` or `swap_with`.")

    return property(of_table if where == Where.TABLE else of_part, refuse)


def _pieces_property(field: Declared) -> property:
    members = {"__slots__": (), "_field": field.field, "_stock": field.given or Stock()}
    cls = type(f"Pieces of {field.name}", (Pieces,), members)

    def read(self: Any) -> Any:
        return handle(cls, self._state, self._index)

    return property(read)


def _link_property(declared: Declared) -> property:
    field, base, name = declared.field, declared.link, declared.name
    of_table = declared.where == Where.TABLE

    def read(self: Any) -> Any:
        state = self if of_table else self._state
        index = getattr(state, field) if of_table else getattr(state, field)[self._index]
        if index == NONE:
            return None
        if base is None:
            return index
        if base is PlayingCard:
            return handle(PlayingCard, state, index)
        if base is Figure:
            return handle(state._figure_class, state, index)
        return state._seat(index) if base is Player else handle(state._square_class, state, index)

    def write(self: Any, value: Any) -> None:
        if value is None:
            index = NONE
        elif base is None:
            if (index := value) < 0:
                raise ValueError(f"{name} holds a number from 0 or None, and not {value}.")
        elif isinstance(value, base):
            index = value._index
        else:
            raise TypeError(f"{name} holds a {base.__name__} or None, and {value!r} is neither.")
        if of_table:
            setattr(self, field, index)
        else:
            getattr(self._state, field)[self._index] = index

    return property(read, write)
