"""What is wrong with each field that cannot be used, and what to write in its place."""

import enum
import typing
from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any, Literal

from workbench.errors import suggestion

from ...lists import Pile
from ...parameters import Row
from ...records import Declaration, Field, Record, fields, is_storable
from ..cards import PlayingCard
from ..figures import Figure, Figures
from ..grids import Grid, Square
from ..pieces import Pieces
from ..players import Player, Seats
from ..zones import Deck, FaceDown, FaceUp, Hand, Zone
from .declared import (
    LINKS,
    UNTYPED,
    Declared,
    Where,
    besides_none,
    extends,
    is_lineup,
    is_union,
    is_zone,
    item_of,
    keys_of,
    kinds_in,
    may_be_none,
)

_ZONES = {Deck: "Deck", Hand: "Hand", FaceUp: "FaceUp", FaceDown: "FaceDown"}
_IN_ITS_OWN_CLASS = "What each player or square has goes in its own class"
_PARTS: dict[type, str] = {
    Pieces: "Only a square has Pieces, each kind as a field of its own. Elsewhere, use an int.",
    Seats: "The players are declared once, on the table, as `seats: Seats[MyPlayer]`.",
    Grid: "There is one board, on the table: `board: Grid[MySquare] = square_grid(6, 7)`.",
    Figures: "Figures are declared once, on the table, with `= figures(most=40)`.",
    Zone: "Say which kind of zone: Deck, Hand, FaceUp, FaceDown or Market.",
    Row: "Hold a card, as `PlayingCard | None`, or the row's name, as `str`.",
    float: "Count in whole numbers, such as tenths, in an `int`.",
}


def refuse_unusable(declared: Iterable[Declared]) -> None:
    """One error for all of them, so that one round of edits mends them."""
    found = [fault for field in declared if (fault := _fault(field))]
    if len(found) > 1:
        raise TypeError("\n".join([f"{len(found)} fields cannot be used.", *found]))
    if found:
        raise TypeError(found[0])


def _fault(field: Declared) -> str:
    label = f"{field.written_in}.{field.name}"
    if field.is_taken:
        return f"{label} is the kit's own. Choose another name."
    if field.hint is UNTYPED:
        return f"{label} needs its type, as in `{field.name}: Deck = ...`."
    if field.is_zone:
        held = field.where == Where.FIGURE
        return f"{label} cannot be a zone. Give a figure a `PlayingCard | None`." * held
    if field.hint is Pieces and field.where == Where.SQUARE:
        return ""
    if advice := _advice(field.hint, field.name):
        return f"{label} cannot be {spelt(field.hint)}. {advice}"
    advice = _given_wrongly(field)
    return advice and f"{label} {advice}"


def _advice(hint: Any, name: str) -> str:
    """What to write in place of a type. Nothing if it will do."""
    outer = typing.get_origin(hint) or hint
    if extends(hint, Record):
        try:
            fields(hint)
        except TypeError as error:
            return str(error)
    if is_storable(hint) or may_be_none(hint) or is_lineup(hint):
        return ""
    if is_union(hint):
        return _for_union(hint, name)
    if extends(hint, LINKS):
        return f"It starts empty, so write `{name}: {spelt(hint)} | None`."
    if known := [advice for part, advice in _PARTS.items() if extends(outer, part)]:
        return known[0]
    if extends(outer, Mapping):
        return _for_dict(hint, name)
    if extends(outer, Collection):
        return _for_list(hint, name)
    return "Make it a class of fields with `Record` as its base, or an enum."


def _for_union(hint: Any, name: str) -> str:
    held = besides_none(hint)
    if held is None:
        return "Give each of those types a field of its own."
    if isinstance(held, enum.EnumType):
        return f"Write `{name}: {spelt(held)}`, and give it a first member that stands for none."
    if held is str or kinds_in(held):
        words = spelt(held).replace("[", '["", ', 1)
        return f'Write `{name}: {words}`, in which "" stands for none.'
    if held is bool:
        return f'Write `{name}: Literal["", "yes", "no"]`.'
    return _advice(held, name) or f"Write `{name}: {spelt(held)}`, which starts empty."


def _for_dict(hint: Any, name: str) -> str:
    key, value = (*typing.get_args(hint), int, int)[:2] if typing.get_args(hint) else (str, int)
    mended = spelt(value) + " | None" * extends(value, LINKS)
    if extends(key, (Player, Square, Figure)):
        return f"Declare `{name}: {mended}` in the class of each {spelt(key)}."
    if extends(key, (PlayingCard, Row)):
        return "Give the sheet a column, or keep the cards that differ in zones of their own."
    if key is int:
        return f"Key it by an enum or a Literal of words, or write `{name}: list[int] = array(6)`."
    if not keys_of(dict[key, value]):  # type: ignore[valid-type]
        example = f'{name}: dict[Literal["wood", "stone"], {mended}]'
        return f"Key it by a Literal of its words or by an enum, as in `{example}`."
    if extends(value, LINKS):
        return (
            f"Write `{name}: dict[{spelt(key)}, {mended}]`. Every key is always there, so test "
            f"`{name}[key] is not None`, and not `key in {name}`."
        )
    if is_zone(value):
        return "Give each zone a field of its own."
    if not keys_of(hint):
        return f"Write `{name}: dict[{spelt(key)}, {mended}]`."
    advice = _advice(value, name)
    return advice and f"Its values are fields like any other. {advice}"


def _for_list(hint: Any, name: str) -> str:
    outer, written = typing.get_origin(hint) or hint, (*typing.get_args(hint), int)[0]
    item = besides_none(written) or written
    if is_zone(item):
        return f"Give each zone a field of its own. {_IN_ITS_OWN_CLASS}."
    if extends(item, (PlayingCard, Row)):
        return f"Cards lie in a zone: `{name}: FaceUp`, or a Deck, a Hand or FaceDown."
    if extends(item, (Square, Figure)):
        return f"Mark each one with a field of {spelt(item)}, such as `{name}: bool`."
    if item is not written:
        return f"Name its places with an enum, as in `{name}: dict[Place, {spelt(written)}]`."
    if extends(item, Player):
        return f"Write `{name}: list[{spelt(item)}]`."
    if extends(outer, Set) and (item is str or kinds_in(item)):
        key = 'Literal["wood", "stone"]' if item is str else spelt(item)
        return f"Write `{name}: dict[{key}, bool]`."
    if is_lineup(item) or keys_of(item):
        return f"Name its places with an enum, as in `{name}: dict[Place, {spelt(item)}]`."
    if outer is list and typing.get_args(hint):
        return _advice(item, name)
    return _advice(item, name) or _lists_for(name, item)


def _lists_for(name: str, item: Any) -> str:
    if item is int:
        grows = f"`{name}: Pile = pile(20)`"
    else:
        grows = f"count each kind in a `dict[{spelt(item)}, int]`" * bool(kinds_in(item))
    fixed = f"Write `{name}: list[{spelt(item)}] = array(6)` for a fixed length"
    return fixed + f", or if it grows, {grows}" * bool(grows) + "."


def _given_wrongly(field: Declared) -> str:
    """What is wrong with that which follows the `=`."""
    given, hint, name = field.given, field.hint, field.name
    declared = given if isinstance(given, Declaration) else Declaration(fill=given)
    starts, depth = [declared.fill], 0
    while keys := keys_of(hint):
        for key in (key for x in starts if isinstance(x, dict) for key in x if key not in keys):
            return f"has no key {key!r}. {suggestion(str(key), map(str, keys))}".strip()
        starts = [y for x in starts for y in (x.values() if isinstance(x, dict) else [x])]
        hint = item_of(hint)
    if is_lineup(hint):
        if declared.secrecy or declared.lengths or any(starts):
            return "lists players, so it starts empty and is seen by all. Leave out its `=`."
        return ""
    while typing.get_origin(hint) is list:
        hint, depth = item_of(hint), depth + 1
    if depth != len(declared.lengths):
        if depth == 1 and not keys_of(field.hint):
            return f"needs a length. {_lists_for(name, hint)}"
        sizes = ", ".join("6" * depth)
        return f"needs a length for each list: `= array({sizes})`." if depth else "is no array."
    if (hint is Pile) != bool(declared.capacity):
        return "needs its most items: `= pile(20)`." if hint is Pile else "needs the type `Pile`."
    unset = (None, 0) if declared.secrecy and not field.is_plain else (None,)
    for start in (x for x in starts if x not in unset and not _fits(hint, x)):
        return f"cannot start at {start!r}. Give it a value of {spelt(hint)}, or set it in a rule."
    return ""


def _fits(hint: Any, start: Any) -> bool:
    if may_be_none(hint):
        return isinstance(start, int)
    try:
        Field(hint, Declaration(fill=start)).new()
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def spelt(hint: Any) -> str:
    """A type as a designer writes it, without the names of modules."""
    outer, parts = typing.get_origin(hint), typing.get_args(hint)
    if is_zone(hint):
        return _ZONES.get(hint, "Zone")
    if is_union(hint):
        return " | ".join(map(spelt, parts))
    if outer is Literal:
        return f"Literal[{', '.join(map(repr, parts))}]".replace("'", '"')
    if outer and parts:
        return f"{spelt(outer)}[{', '.join(map(spelt, parts))}]"
    words: dict[Any, str] = {type(None): "None", ...: "..."}
    return next((y for x, y in words.items() if x is hint), getattr(hint, "__name__", str(hint)))
