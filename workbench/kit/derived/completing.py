"""Fills in what a `Game` of a `Tabletop` leaves out, and has its functions take players."""

import dataclasses
import inspect
from typing import Any

from ..flow import playing
from ..narration import listening
from ..parameters import row_type
from ..parts.cards import PlayingCard
from ..parts.tabletop import Tabletop
from .audit import table_audit
from .positions import position_class
from .printing import table_components
from .view import table_view


def completed(game: Any) -> dict[str, Any]:
    """The fields to replace. A game that is made from a completed one comes out the same."""
    state, play = game.state, _as_given(game.setup)
    if not (isinstance(state, type) and issubclass(state, Tabletop)):
        if inspect.iscoroutinefunction(play):
            raise TypeError("Rules with `await` need a state of the form `class State(Tabletop)`.")
        if game.search.trusts:
            raise TypeError("A Search's `trusts` names decisions, which only a `Tabletop` has.")
        return {}
    setup = _setting_up(play, game.team)
    has_cards = "cards" in game.rules.model_fields
    _name_the_sheet(state, game.rules, game.cards)
    _check_sheet(state, game.rules, game.cards)
    found = {
        "setup": setup,
        "score": _for_players(game.score),
        "cards": game.cards or "cards" * has_cards,
        "view": game.view or table_view,
        "position": game.position or (None if state._most_figures else position_class(state)),
        "audit": _auditing(_as_given(game.audit)),
        "board": game.board or (state._outline.board if state._outline.most else None),
        "components": _as_given(game.components) or _printing(state, setup),
    }
    for name, member in (("standing", "value"), ("start", "kind"), ("search", "prospects")):
        if part := getattr(game, name):
            found[name] = dataclasses.replace(part, **{member: _for_players(getattr(part, member))})
    if game.give:
        found["give"] = _for_rows(_as_given(game.give), found["cards"])
    if game.presence:
        value = _for_squares(_as_given(game.presence.value))
        found["presence"] = dataclasses.replace(game.presence, value=value)
    return found


def _name_the_sheet(state: Any, rules: Any, key: str) -> None:
    """Zones read `rules.cards`, so a table of another key is given that name too."""
    if key in rules.model_fields and key != "cards" and any(x.is_zone for x in state._fields):
        rules.cards = getattr(rules, "cards", property(lambda values: getattr(values, key)))


def _check_sheet(state: Any, rules: Any, key: str) -> None:
    sheet = rules.model_fields.get(key if hasattr(rules, "cards") and key else "cards")
    if (row := sheet and row_type(sheet.annotation)) is None:
        if any(field.is_zone for field in state._fields):
            raise TypeError("A game with zones needs `cards: tuple[MyCard, ...]` in its rules.")
    elif taken := sorted(row.model_fields.keys() & set(dir(PlayingCard))):
        raise TypeError(f"Every card has its own `{taken[0]}`. Give that column another name.")


def _as_given(function: Any) -> Any:
    return getattr(function, "given", function)


def _standing_for(given: Any, made: Any) -> Any:
    made.given = given
    return made


def _setting_up(play: Any, team: Any) -> Any:
    def in_order(state: Any, rules: Any) -> None:
        state._set_table(rules, team)
        playing.begin(play, state)
        state._cards_set_up = len(state._faces)

    def by_steps(state: Any, rules: Any) -> None:
        state._set_table(rules, team)
        play(state, rules)
        state._cards_set_up = len(state._faces)

    made: Any = in_order if inspect.iscoroutinefunction(play) else by_steps
    made.__wrapped__ = play
    return _standing_for(play, made)


def _for_players(function: Any) -> Any:
    given = _as_given(function)

    def by_seat(state: Any, rules: Any, seat: int) -> Any:
        return given(state, rules, state._seat(seat))

    return given and _standing_for(given, by_seat)


def _for_rows(given: Any, sheet: str) -> Any:
    def by_number(state: Any, rules: Any, seat: int, card: int) -> None:
        given(state, rules, state._seat(seat), getattr(rules, sheet)[card])

    return _standing_for(given, by_number)


def _for_squares(given: Any) -> Any:
    def by_cell(state: Any, rules: Any, seat: int, cell: int) -> Any:
        if not state.board._has_cell(cell):
            return 0
        return given(state, rules, state._seat(seat), state.board[cell])

    return _standing_for(given, by_cell)


def _auditing(given: Any) -> Any:
    def audit(state: Any, rules: Any) -> list[str]:
        return [*table_audit(state, rules), *(given(state, rules) if given else ())]

    return _standing_for(given, audit)


def _printing(state: Any, setup: Any) -> Any:
    def components(rules: Any) -> Any:
        opening = state(players=rules.players)
        with listening():
            setup(opening, rules)
        return table_components(opening, rules)

    return _standing_for(None, components)
