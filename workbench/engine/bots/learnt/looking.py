"""What a seat takes in of the table."""

from typing import Any

from workbench.kit import NONE, Game, Tabletop, scratch
from workbench.kit.flow.options import word_code
from workbench.kit.parts.knowledge import KNOWN, MOST_CARDS
from workbench.kit.parts.moving import cards_in

from .impressions import Impression, name_of, named, note
from .sight import LAST, LENGTH, SEAT, UNSEEN, kin

TABLE, BOARD, CELL, FIGURES, KIND, OWNED = map(
    word_code, ("table", "board", "cell", "figures", "kind", "owned")
)
ASKED, ROUND, ACTIVE, SCORE, STANDING, LEAD = map(
    word_code, ("asked", "round", "active", "score", "standing", "lead")
)
_SMALL_BOARD = 49
"""Up to so many cells, a bot takes in each one. Of a larger board it takes in only the totals."""
_SHARED = -2


def decision_key(state: Any) -> int:
    key = named(ASKED, name_of(state.step))
    return named(key, name_of(state.asked)) if isinstance(state, Tabletop) else key


def look(table: Any, seen: Impression, state: Any, rules: Any, me: int) -> None:
    sight = table.sight
    note(seen, decision_key(state))
    note(seen, named(SEAT, me))
    note(seen, named(ACTIVE, (state.active - me) % state.players))
    note(seen, ROUND, state.rounds)
    sight.table(seen, TABLE, state, rules, me, 0)
    _see_standing(points_of, table.game, seen, named(TABLE, SCORE), state, rules, me)
    _see_standing(standing_of, table.game, seen, named(TABLE, STANDING), state, rules, me)
    if isinstance(state, Tabletop):
        for seat in range(state.players):
            sight.seat(seen, named(SEAT, ~((seat - me) % state.players)), state, rules, me, seat)
        _see_board(table, seen, state, rules, me)
        if table.has_zones:
            _see_cards(table, seen, state, rules, me)


def points_of(game: Game, state: Any, rules: Any, seat: int) -> int:
    return 0 if game.score is None else int(game.score(state, rules, seat))


def standing_of(game: Game, state: Any, rules: Any, seat: int) -> int:
    return 0 if game.standing is None else int(game.standing.value(state, rules, seat))


def _see_standing(
    value: Any, game: Game, seen: Impression, key: int, state: Any, rules: Any, me: int
) -> None:
    own, best, has_rival = value(game, state, rules, me), 0, False
    for seat in range(state.players):
        if seat != me:
            figure, relation = value(game, state, rules, seat), kin(game, rules, me, seat)
            note(seen, named(key, relation), figure)
            if relation == 2:
                best, has_rival = max(best, figure) if has_rival else figure, True
    note(seen, key, own)
    note(seen, named(key, LEAD), (own - best) * has_rival)


def _see_board(table: Any, seen: Impression, state: Any, rules: Any, me: int) -> None:
    is_small = len(state.board) <= _SMALL_BOARD
    for square in state.board:
        table.sight.square(seen, BOARD, state, rules, me, square._index)
        if is_small:
            table.sight.square(seen, named(CELL, square._index), state, rules, me, square._index)
    if state._most_figures:
        for figure in state._figures:
            key = figure_key(table, BOARD, state, rules, me, figure)
            table.sight.figure(seen, key, state, rules, me, figure)


def figure_key(table: Any, key: int, state: Any, rules: Any, me: int, figure: int) -> int:
    """Figures are told apart by whose they are."""
    owner = table.sight.owner(state, figure)
    return named(named(key, FIGURES), NONE if owner == NONE else kin(table.game, rules, me, owner))


def zone_key(state: Any, me: int, zone: int) -> int:
    site = state._sites[zone]
    return named(
        name_of(site.name), NONE if site.owner == NONE else (site.owner - me) % state.players
    )


def _see_cards(table: Any, seen: Impression, state: Any, rules: Any, me: int) -> None:
    """Of a card that it has not seen, a seat knows at most whose it is, as with its own deck."""
    groups, owners = state._groups[me], _owners_of_groups(state, me)
    for zone in range(len(state._sites)):
        cards = cards_in(state, zone)
        if not cards:
            continue
        key, holder = zone_key(state, me, zone), state._sites[zone].owner
        note(seen, named(key, LENGTH), len(cards))
        for card in cards:
            row = rules.cards[state._faces[card]]
            if groups[card] == KNOWN:
                note(seen, named(key, name_of(row.name)))
                if holder == me:
                    kind = named(named(key, KIND), table.sight.kind(row))
                    note(seen, kind)
                    table.sight.face(seen, kind, row, 1)
            elif holder == NONE or owners[groups[card] % MOST_CARDS] != holder + 1:
                note(seen, named(UNSEEN, name_of(row.name)))
                continue
            if holder != NONE:
                note(seen, named(named(OWNED, (holder - me) % state.players), name_of(row.name)))
        if groups[cards[-1]] == KNOWN:
            note(seen, named(named(key, LAST), name_of(rules.cards[state._faces[cards[-1]]].name)))


def _owners_of_groups(state: Any, me: int) -> list[int]:
    """For each group of cards that a seat cannot tell apart: 1 more than who holds them all."""
    owners = scratch(MOST_CARDS)
    for card, group in enumerate(state._groups[me]):
        if group != KNOWN:
            holder, at = state._sites[state._places[card]].owner + 1, group % MOST_CARDS
            owners[at] = holder if holder and owners[at] in (0, holder) else _SHARED
    return owners
