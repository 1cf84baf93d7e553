"""How a seat takes in a game's fields, written out from their declarations so that it compiles."""

import dataclasses
import enum
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from workbench.kit import (
    NONE,
    Dice,
    Game,
    GameState,
    Pile,
    Player,
    PlayingCard,
    Record,
    Square,
    Tabletop,
)
from workbench.kit.flow.options import word_code
from workbench.kit.parameters import row_type
from workbench.kit.parts.fields.declared import (
    Declared,
    Where,
    extends,
    is_lineup,
    item_of,
    keys_of,
    link_of,
    may_be_none,
)
from workbench.kit.parts.knowledge import knows
from workbench.kit.parts.pieces import Pieces
from workbench.kit.records import Field, define, fields, is_word
from workbench.kit.state import MAX_PLAYERS

from ..seats import most_players
from .impressions import name_of, named, note

UNSEEN = word_code("unseen")
LENGTH, LAST, SEAT, VALUE = map(word_code, ("length", "last", "seat", "value"))
_SMALL = 16


@dataclasses.dataclass(frozen=True)
class Sight:
    """Each function notes what it finds in an impression, under a key."""

    table: Callable[..., None]
    """`(impression, key, state, rules, me, 0)`. The next three take their holder's number."""
    seat: Callable[..., None]
    square: Callable[..., None]
    figure: Callable[..., None]
    bearings: Callable[..., None]
    """For a cell: how far it is from each square that a field names, and who lists it."""
    face: Callable[..., None]
    """`(impression, key, row, copies)`: the columns of a row of the cards."""
    kind: Callable[[Any], int]
    """A row's first column of words, such as its suit."""
    owner: Callable[[Any, int], int]
    """`(state, figure)`: the seat that its first link to a player names, or NONE."""
    numbers: tuple[int, ...]
    """The names of a row's columns of numbers."""
    piles: tuple[int, ...]
    """The names of the piles that may hold rows of the cards, in a game without zones."""


def kin(game: Game, rules: Any, me: int, seat: int) -> int:
    """0 for oneself, 1 for a partner and 2 for a rival."""
    if seat == me:
        return 0
    return 1 if game.team is not None and game.team(rules, seat) == game.team(rules, me) else 2


def sight_of(game: Game) -> Sight:
    writer = _Scribe(game)
    sheet = game.rules.model_fields.get(game.cards)
    columns = _columns(row_type(sheet.annotation) if sheet else None)
    words = [name for name, is_number in columns.items() if not is_number]
    owners = [x.field for x in writer.declared if x.where == Where.FIGURE and x.link is Player]
    held = "impression, key, state, rules, me, holder"
    bodies = {
        **{f"{x.name.lower()}({held})": list(writer.fields_of(x)) for x in Where},
        f"bearings({held})": list(writer.bearings()),
        "face(impression, key, row, copies)": list(_face(columns)),
        "kind(row)": [f"return name_of(row.{words[0]})" if words else "return 0"],
        "owner(state, figure)": [f"return state.{owners[0]}[figure]" if owners else "return -1"],
    }
    source = "".join(
        f"def {head}:\n" + "".join(f"    {line}\n" for line in body or ["pass"])
        for head, body in bodies.items()
    )
    define(source, f"<sight {game.state.__name__} {id(game)}>", names := writer.names)
    made = [names[head.partition("(")[0]] for head in bodies]
    numbers = tuple(word_code(name) for name in columns if name not in words)
    return Sight(*made, numbers, tuple(writer.piles))  # type: ignore[call-arg]


def _columns(row: Any) -> dict[str, bool]:
    """Those that hold one number or one word, each with whether it is a number."""
    hints = {name: field.annotation for name, field in row.model_fields.items()} if row else {}
    return {
        name: hint in (int, bool)
        for name, hint in hints.items()
        if name not in ("name", "text", "count")
        if hint in (int, bool) or extends(hint, enum.Enum) or is_word(hint)
    }


def _face(columns: dict[str, bool]) -> Iterator[str]:
    for name, is_number in columns.items():
        key = f"named(key, {word_code(name)})"
        if is_number:
            yield f"note(impression, {key}, copies * row.{name})"
        else:
            yield f"note(impression, named({key}, name_of(row.{name})), copies)"


class _Scribe:
    def __init__(self, game: Game) -> None:
        self.state, self.seats = game.state, (most_players(game), MAX_PLAYERS)
        self.in_parts = issubclass(game.state, Tabletop)
        self.declared: list[Declared] = [
            x for x in getattr(game.state, "_fields", ()) if not x.is_zone and x.name != "team"
        ]
        self.piles: list[int] = []
        self.names: dict[str, Any] = {
            "game": game, "kin": kin, "knows": knows, "named": named, "note": note,
            "name_of": name_of,
        }  # fmt: skip

    def fields_of(self, where: Where) -> Iterator[str]:
        stored = fields(self.state)
        if self.in_parts:
            for each in (x for x in self.declared if x.where == where):
                yield from self._field(each.field, stored[each.field], each)
        elif where == Where.TABLE:
            for name in (x for x in stored if x not in fields(GameState)):
                yield from self._field(name, stored[name], None)

    def bearings(self) -> Iterator[str]:
        for each in self.declared:
            if each.where not in (Where.TABLE, Where.SEAT) or keys_of(each.hint):
                continue
            key, value = f"named(key, {word_code(each.field)})", f"state.{each.field}[seat]"
            if each.link is Square:
                steps = f"state.board[holder].distance_to(state.board[{value}])"
                lines = [f"if {value} >= 0:", f"    note(impression, named(own, {steps}))"]
            elif each.hint is Pile and each.where == Where.SEAT:
                lines = [f"note(impression, own, holder in {value})"]
            else:
                continue
            of_seats = each.where == Where.SEAT
            yield f"for seat in range({'state.players' if of_seats else 1}):"
            yield f"    own = named({key}, {'kin(game, rules, me, seat)' if of_seats else 0})"
            yield from _indented(lines)

    def _field(self, name: str, field: Field, declared: Declared | None) -> Iterator[str]:
        key, place = f"named(key, {word_code(name)})", f"state.{name}"
        lengths, head, index = field.declared.lengths, [], "0"
        if declared and (declared.where != Where.TABLE or not declared.is_plain):
            width = _width(declared.hint)
            index = f"holder * {width} + part" if width > 1 else "holder"
            head = [f"for part in range({width}):"] * (width > 1)
            key, place = f"named({key}, part)" if width > 1 else key, f"{place}[{index}]"
            lengths = lengths[1:]
        elif lengths:
            index = "index1"
        if declared and declared.hint is Pieces:
            note_one = f"note(impression, named({key}, kin(game, rules, me, seat)), {place}[seat])"
            yield from ["for seat in range(state.players):", f"    {note_one}"]
            return
        seen = "True"
        if secrecy := field.declared.secrecy:
            self.names[f"sees_{name}"] = secrecy.unless
            seen = f"sees_{name}(state, me, {index})" if secrecy.unless else "False"
        if field.item is Pile and not self.in_parts:
            self.piles.append(word_code(name))
        yield from head
        yield from _indented(self._items(place, key, field, lengths, seen, declared, 1), len(head))

    def _items(
        self, place: str, key: str, field: Field, lengths: tuple[int, ...], seen: str,
        declared: Declared | None, depth: int,
    ) -> Iterator[str]:  # fmt: skip
        """Without parts, a list as long as the most players is taken to be by seat."""
        if not lengths:
            yield from self._item(place, key, field, seen, declared, depth)
            return
        index = named_as = f"index{depth}"
        if lengths[0] in self.seats and not self.in_parts:
            named_as = f"{_from_me(index)} if {index} < state.players else {index}"
        yield f"for {index} in range({lengths[0]}):"
        yield f"    key{depth} = named({key}, {named_as})"
        place, key = f"{place}[{index}]", f"key{depth}"
        yield from _indented(self._items(place, key, field, lengths[1:], seen, declared, depth + 1))

    def _item(
        self, place: str, key: str, field: Field, seen: str, declared: Declared | None, depth: int
    ) -> Iterator[str]:
        if extends(field.item, Record):
            for name, inner in fields(field.item).items() if field.item is not Dice else ():
                yield from self._items(
                    f"{place}.{name}", f"named({key}, {word_code(name)})", inner,
                    inner.declared.lengths, "True", None, depth,
                )  # fmt: skip
            yield "pass"
            return
        shown, unseen = list(self._shown(place, key, field, declared)), ["pass"]
        if field.item is Pile:
            yield f"note(impression, named({key}, {LENGTH}), len({place}))"
            if (secrecy := field.declared.secrecy) and secrecy.pool:
                pool = f"named(named(key, {UNSEEN}), item)"
                unseen = [f"for item in {place}:", f"    note(impression, {pool})"]
        elif field.item is int:
            unseen = [f"note(impression, named({key}, {UNSEEN}), {place} == {NONE})"]
        if seen in ("True", "False"):
            yield from shown if seen == "True" else unseen
        else:
            yield from [f"if {seen}:", *_indented(shown), "else:", *_indented(unseen)]

    def _shown(
        self, value: str, key: str, field: Field, declared: Declared | None
    ) -> Iterator[str]:
        def mark(part: str, under: str = key) -> str:
            return f"note(impression, named({under}, {part}))"

        hint = declared and _innermost(declared.hint)
        link = link_of(hint)
        if is_lineup(hint):
            yield f"for place, seat in enumerate({value}):"
            yield f"    {mark(_from_me('seat'), f'named({key}, place)')}"
        elif field.item is Pile:
            yield from [f"for item in {value}:", f"    {mark('item')}"]
            yield from [f"if {value}:", f"    {mark(f'{value}[-1]', f'named({key}, {LAST})')}"]
        elif link is Player:
            yield mark(f"kin(game, rules, me, {value}) if {value} >= 0 else {NONE}")
        elif link is PlayingCard:
            yield f"if {value} >= 0 and knows(state, me, {value}):"
            yield f"    {mark(f'name_of(rules.cards[state._faces[{value}]].name)')}"
        elif link:
            yield f"note(impression, {key}, {value} >= 0)"
            if link is Square and declared and declared.where in (Where.TABLE, Where.SEAT):
                yield mark(value)
        elif may_be_none(hint):
            yield f"note(impression, {key}, {value} + 1)"
        elif field.item not in (int, bool):
            yield mark(f"name_of({value})")
        elif field.declared.fill == NONE:
            # It names something, which may be a player.
            yield from [f"if {value} != {NONE}:", f"    {mark(value)}"]
            if not self.in_parts:
                yield f"if 0 <= {value} < state.players:"
                yield f"    {mark(_from_me(value), f'named({key}, {SEAT})')}"
        else:
            yield f"note(impression, {key}, {value})"
            if field.item is int and declared and declared.where in (Where.SQUARE, Where.FIGURE):
                # Squares and figures are added up, and a sum hides what each one holds.
                yield from [f"if 0 < {value} < {_SMALL}:", f"    {mark(value)}"]


def _from_me(seat: str) -> str:
    return f"({seat} - me) % state.players"


def _width(hint: Any) -> int:
    return len(keys) * _width(item_of(hint)) if (keys := keys_of(hint)) else 1


def _innermost(hint: Any) -> Any:
    return _innermost(item_of(hint)) if keys_of(hint) else hint


def _indented(lines: Iterable[str], depth: int = 1) -> list[str]:
    return ["    " * depth + line for line in lines]
