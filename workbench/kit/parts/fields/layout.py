"""Turns what a state, its players and its squares declare into the state's own flat fields.

A player's `coins` becomes the state's array `seats__coins`, and a property that reads it. So all
that the engine does with a record, from copying to compiling, serves these parts unchanged.
"""

import dataclasses
import typing
from typing import Any

from workbench.errors import suggestion

from ...lists import NONE, Pile
from ...records import Declaration, Secrecy
from ...state import MAX_PLAYERS
from ..figures import Figure, Figures, Muster
from ..grids import Grid, Outline, Square
from ..handles import handle
from ..knowledge import MOST_CARDS
from ..pieces import Pieces
from ..players import Player, Seats
from ..sites import Markets, Site, watchers
from .declared import Declared, Where, declared_by, extends
from .faults import refuse_unusable
from .properties import pieces_property, room_property, value_property, zone_property
from .rooms import room_for

MOST_ON_A_SQUARE = 16
"""Cards."""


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
        refuse_unusable(self.fields)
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
        state._reshuffle_rules = tuple(
            field.details.rule for x in Where for field in self.zones[x] * self.copies[x]
        )
        state._seat_zones = len(self.zones[Where.SEAT])
        state._zone_starts = self._start(Where.SEAT), self._start(Where.SQUARE)
        self._store("_zones", Pile, Declaration(capacity=MOST_CARDS), self._start(Where.SQUARE))
        stacks = len(state._sites) - self._start(Where.SQUARE)
        self._store("_stacks", Pile, Declaration(capacity=MOST_ON_A_SQUARE), stacks)
        state._player_class, state._square_class = self.player, self.square
        state._outline, state._fields = self.outline, tuple(self.fields)
        self._lay_board()
        state._markets = self._markets()
        state._figure_class, state._most_figures = self.figure, self.copies[Where.FIGURE]
        if self.muster:
            setattr(state, self.muster.name, property(_figures_of))
            self._store("_figures", Pile, Declaration(capacity=state._most_figures))
            self._store("_figure_cells", Pile, Declaration(capacity=state._most_figures))
            self._store("_figure_on", int, Declaration(fill=NONE), self.outline.most)
        state.__annotations__ = self.stored

    def _lay_board(self) -> None:
        """A size written as a number is a constant to the compiler, which then need not divide."""
        outline = self.outline
        for name, size in {"_rows": outline.rows, "_columns": outline.columns}.items():
            if isinstance(size, int):
                setattr(self.state, name, size)
            else:
                self._store(name, int, Declaration())
        if outline.keep:
            self._store("_in_use", Pile, Declaration(capacity=outline.most))
        if outline.keep or isinstance(outline.rows, str) or isinstance(outline.columns, str):
            self._store("_exits", Pile, Declaration(capacity=outline.most))
        else:
            self.state._exits = tuple(outline.exits(None, outline.rows, outline.columns))

    def _member(self, field: Declared) -> property | None:
        """Give the field its room, and return the property that reads it, if it needs one."""
        where, copies = field.where, self.copies[field.where]
        if field.is_zone:
            return zone_property(where, self.zones[where].index(field), len(self.zones[where]))
        if field.hint is Pieces:
            self._store(field.field, int, Declaration(), copies, MAX_PLAYERS)
            return pieces_property(field)
        if not field.is_plain:
            room = room_for(field)
            self._store(field.field, room.item, room.declared, copies * room.width)
            return room_property(where, room)
        if where == Where.TABLE:
            self.stored[field.name] = field.hint
            return None
        given = field.given
        declared = given if isinstance(given, Declaration) else Declaration(fill=given)
        self._store(field.field, field.hint, declared, copies)
        return value_property(field.field)

    def _store(self, name: str, hint: Any, declared: Declaration, *lengths: int) -> None:
        for _ in lengths:
            hint = list[hint]
        if declared.secrecy and name.startswith((Where.SEAT, Where.SQUARE)):
            where = Where.SEAT if name.startswith(Where.SEAT) else Where.SQUARE
            width = max(1, lengths[0] // max(1, self.copies[where]))
            hiding = _only_in_use(declared.secrecy, where == Where.SEAT, width)
            declared = dataclasses.replace(declared, secrecy=hiding)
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
                details, (lay, sight) = field.details, field.hint.__metadata__
                seen = watchers(details.seen_by or sight, owner)
                source = self._source(field, copy) if details.refill else NONE
                sites.append(Site(field.name, field.title, lay, seen, owner, square, source))
        return sites

    def _source(self, field: Declared, copy: int) -> int:
        """The zone that refills another: its owner's of that name, or else the table's."""
        wanted = field.details.refill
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
                if size := field.details.size:
                    first = self._start(where) + place
                    zones = range(first, first + each * self.copies[where], each)
                    markets = Markets(zones, size, markets)
        return markets


def _only_in_use(secrecy: Secrecy, of_a_seat: bool, width: int) -> Secrecy:
    """An empty seat or a cell off the board holds no secret, so its blank never joins a pool."""
    unless = secrecy.unless

    def is_seen(state: Any, viewer: int, index: int) -> bool:
        holder = index // width  # A keyed field has several slots for each.
        in_use = holder < state.players if of_a_seat else state.board._has_cell(holder)
        return not in_use or (unless is not None and unless(state, viewer, index))

    return dataclasses.replace(secrecy, unless=is_seen)


def _item_class(field: Declared | None, container: type, base: type, example: str) -> Any:
    if field is None or field.hint is container:
        return base
    items = typing.get_args(field.hint)
    if typing.get_origin(field.hint) is not container or not extends(items[0], base):
        raise TypeError(f"Declare `{example}`, with a subclass of {base.__name__}.")
    return items[0]


def _figures_of(state: Any) -> Any:
    return handle(Figures, state, 0)
