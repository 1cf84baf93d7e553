"""What a seat takes in of a choice: the attributes of its card, its seat or its square."""

from typing import Any

from workbench.kit import NONE, Pile, Tabletop
from workbench.kit.flow.options import word_code
from workbench.kit.flow.sketches import SORTS, Ingredient, short_code
from workbench.kit.parts.knowledge import knows
from workbench.kit.parts.moving import cards_in
from workbench.kit.steps import action_of, square_of

from .impressions import Impression, name_of, named, note, total
from .looking import CELL, KIND, OWNED, SCORE, TABLE, figure_key, points_of, zone_key
from .sight import LENGTH, SEAT, UNSEEN, VALUE, kin

NEAR, ACTION, MEMORY, MEANT = map(word_code, ("near", "action", "memory", "meant"))
_FARTHEST = 6


def see_parts(
    table: Any, noted: Impression, key: int, sketch: Pile, at: int, state: Any, rules: Any
) -> int:
    """Take in the parts of a sketch as far as its next option, and return where that begins.

    A word or a number colours what follows: a square to attack is not a square to settle.
    """
    me = state.player
    while at < len(sketch) and sketch[at] != Ingredient.OPTION:
        number, sort = divmod(sketch[at], SORTS)
        key, at = named(key, sort), at + 1
        if sort == Ingredient.WORD:
            key = named(key, number)
            note(noted, key)
        elif sort == Ingredient.NUMBER:
            note(noted, named(key, VALUE), number)
            note(noted, key := named(key, number))
        elif sort == Ingredient.PLAYER:
            _see_player(table, noted, key, state, rules, number)
        elif sort == Ingredient.SQUARE:
            _see_square(table, noted, key, state, rules, number)
        elif sort == Ingredient.FIGURE and state._most_figures:
            table.sight.figure(noted, key, state, rules, me, number)
            _see_square(table, noted, key, state, rules, state._figure_cells[number])
        elif sort == Ingredient.ZONE and table.has_zones:
            note(noted, named(key, zone_key(state, me, number)))
            note(noted, named(key, LENGTH), len(cards_in(state, number)))
        elif sort == Ingredient.CARD and table.has_zones:
            note(noted, named(key, zone_key(state, me, state._places[number])))
            if knows(state, me, number):
                _see_face(table, noted, key, state, rules.cards[state._faces[number]])
        elif sort == Ingredient.ROW:
            note(noted, named(key, number))
            if table.game.cards:
                for row in getattr(rules, table.game.cards):
                    if short_code(row.name) == number:
                        _see_face(table, noted, key, state, row)
    return at


def see_number(
    table: Any, noted: Impression, key: int, state: Any, rules: Any, mind: Any, choice: int
) -> None:
    """A Step's choice does not say what it is, so it is taken as all that it might be."""
    game, me = table.game, state.player
    note(noted, named(key, choice))
    note(noted, named(key, MEMORY), mind._chosen.count(named(key, choice)))
    if action := action_of(state, rules, choice):
        note(noted, named(named(key, ACTION), name_of(action)))
    if (cell := square_of(state, rules, choice)) != NONE:
        note(noted, named(named(key, CELL), cell))
        if isinstance(state, Tabletop) and state.board._has_cell(cell):
            _see_square(table, noted, key, state, rules, cell)
        table.cell_meant = cell
    if 0 <= choice < state.players:
        note(noted, named(named(key, SEAT), (choice - me) % state.players))
    if game.cards and 0 <= choice < len(getattr(rules, game.cards)):
        table.sight.face(noted, key, getattr(rules, game.cards)[choice], 1)
        _echo(table, noted, key, named(TABLE, UNSEEN), choice)
        for name in table.sight.piles:
            _echo(table, noted, key, named(TABLE, name), choice)
            for seat in range(state.players):
                _echo(table, noted, key, named(named(TABLE, name), seat), choice)


def _echo(table: Any, noted: Impression, key: int, where: int, what: int) -> None:
    """How many like this one the seat has seen in some place."""
    note(noted, named(key, where), total(table.seen, named(where, what)))


def _see_face(table: Any, noted: Impression, key: int, state: Any, row: Any) -> None:
    name, kind, me = name_of(row.name), table.sight.kind(row), state.player
    note(noted, named(key, name))
    table.sight.face(noted, key, row, 1)
    _echo(table, noted, key, UNSEEN, name)
    for seat in range(state.players):
        _echo(table, noted, key, named(OWNED, seat), name)
    if table.player_meant != NONE:
        theirs = named(named(OWNED, (table.player_meant - me) % state.players), name)
        note(noted, named(key, MEANT), total(table.seen, theirs))
    if not table.has_zones:
        return
    first = state._zone_starts[0] + me * state._seat_zones
    for zone in range(first, first + state._seat_zones):
        where = zone_key(state, me, zone)
        _echo(table, noted, key, where, name)
        _echo(table, noted, key, named(where, KIND), kind)
        for column in table.sight.numbers:
            alike = total(table.seen, named(named(named(where, KIND), kind), column))
            note(noted, named(named(key, where), column), alike)


def _see_player(table: Any, noted: Impression, key: int, state: Any, rules: Any, seat: int) -> None:
    game, me, table.player_meant = table.game, state.player, seat
    note(noted, named(key, (seat - me) % state.players))
    key = named(named(key, SEAT), kin(game, rules, me, seat))
    table.sight.seat(noted, key, state, rules, me, seat)
    ahead = points_of(game, state, rules, seat) - points_of(game, state, rules, me)
    note(noted, named(key, SCORE), ahead)
    if not table.has_zones:
        return
    first = state._zone_starts[0] + seat * state._seat_zones
    for zone in range(first, first + state._seat_zones):
        where = named(key, name_of(state._sites[zone].name))
        note(noted, where, len(cards_in(state, zone)))
        for card in cards_in(state, zone):
            if knows(state, me, card):
                table.sight.face(noted, where, rules.cards[state._faces[card]], 1)


def _see_square(table: Any, noted: Impression, key: int, state: Any, rules: Any, cell: int) -> None:
    sight, me, square = table.sight, state.player, state.board[cell]
    note(noted, named(named(key, CELL), cell))
    if table.cell_meant != NONE:
        note(noted, named(named(key, MEANT), square.distance_to(state.board[table.cell_meant])))
    table.cell_meant = cell
    sight.square(noted, key, state, rules, me, cell)
    sight.bearings(noted, key, state, rules, me, cell)
    for way in state.board.directions:
        if (beside := square.step(way)) is not None:
            sight.square(noted, named(key, NEAR), state, rules, me, beside._index)
    if state._most_figures:
        for figure in state._figures:
            steps = min(square.distance_to(state.board[state._figure_cells[figure]]), _FARTHEST)
            note(noted, named(figure_key(table, key, state, rules, me, figure), steps))
