"""What must hold of any table after every decision."""

import collections
from typing import Any

from ..lists import NONE
from ..parts.fields.declared import Where
from ..parts.knowledge import knows
from ..parts.moving import cards_in, watches
from ..parts.pieces import Pieces


def table_audit(state: Any, rules: Any) -> list[str]:
    """Each card lies in one zone, where those who look at it know it. No piece is one too many."""
    problems, found = [], collections.Counter[int]()
    for zone in range(len(state._sites)):
        for card in cards_in(state, zone):
            found[card] += 1
            watchers = (seat for seat in range(state.players) if watches(state, seat, zone))
            if state._places[card] != zone or not all(knows(state, x, card) for x in watchers):
                problems.append(f"{_name(state, rules, card)} is astray in {state._zone(zone)!r}.")
    problems += [
        f"{_name(state, rules, card)} lies in {found[card]} zones."
        for card in range(len(state._faces))
        if found[card] != 1
    ]
    for field in state._fields:
        limited = field.hint is Pieces and getattr(field.given, "each", NONE) != NONE
        for square in list(state.board)[:1] if field.where == Where.SQUARE and limited else ():
            problems += [
                f"Player {player.seat + 1} has more {field.name} on the board than there are."
                for player in state.seats
                if getattr(square, field.name).in_supply(player) < 0
            ]
    return problems


def _name(state: Any, rules: Any, card: int) -> str:
    return str(rules.cards[state._faces[card]].name)
